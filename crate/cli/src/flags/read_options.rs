//! A flag for each of the options that dates are read with.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use datewright_core::pattern::NamedFormat;
use datewright_core::read::{Naming, OptionKind, READ_OPTIONS, ReadOption};
use datewright_core::syntax::quote;

/// Each given option's name in a script, and its value as a script spells it.
pub struct ReadFlags(pub Vec<(String, String)>);

/// `source-zone` for SourceZone.
pub fn flag_of(option: &ReadOption) -> String {
    option.name(Naming::Python).replace("formats", "format").replace('_', "-")
}

/// A name such as `excel` reads one kind of cell, so the others are still detected. A pattern, or `iso`, stands alone.
pub fn falls_back_on_auto(format: &str) -> bool {
    NamedFormat::find(format).is_some() && !["auto", "iso"].contains(&format)
}

/// The locale is one of the run's settings.
fn options() -> impl Iterator<Item = &'static ReadOption> {
    READ_OPTIONS.iter().filter(|option| !matches!(option.kind, OptionKind::Locale))
}

fn flag(option: &ReadOption) -> Arg {
    let flag = Arg::new(option.name(Naming::Script)).long(flag_of(option)).help(option.help.trim_end_matches('.'));
    let whole = |text: &str| text.parse::<i64>().map(|number| number.to_string());
    match option.kind {
        OptionKind::Bool => flag.value_name("BOOL").value_parser(["true", "false"]),
        OptionKind::Int => flag.value_name("N").value_parser(whole),
        OptionKind::Ints => flag.value_name("N,N").value_parser(whole).value_delimiter(',').action(ArgAction::Append),
        OptionKind::Texts => flag.value_name("PATTERN").action(ArgAction::Append),
        OptionKind::Date => flag.value_name("DATE"),
        OptionKind::Dates => flag.value_name("DATE").action(ArgAction::Append),
        OptionKind::Zone | OptionKind::Locale => flag.value_name("IANA").allow_hyphen_values(true),
        OptionKind::Choice(values) => {
            flag.value_name("WHICH").ignore_case(true).value_parser(PossibleValuesParser::new(values))
        }
    }
}

fn literal(kind: OptionKind, values: &[&str]) -> String {
    let quoted = || values.iter().map(|value| quote(value)).collect::<Vec<_>>().join(", ");
    match (kind, values) {
        (OptionKind::Bool | OptionKind::Int, _) => values.concat(),
        (OptionKind::Ints, _) => format!("[{}]", values.join(", ")),
        (OptionKind::Texts, [name]) if falls_back_on_auto(name) => format!("[{}, 'auto']", quoted()),
        (_, [_]) => quoted(),
        _ => format!("[{}]", quoted()),
    }
}

impl Args for ReadFlags {
    fn augment_args(command: Command) -> Command {
        command.next_help_heading("Reading the dates").args(options().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for ReadFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |option: &ReadOption| {
            let name = option.name(Naming::Script);
            let values: Vec<&str> = matches.get_many::<String>(name)?.map(String::as_str).collect();
            Some((name.to_owned(), literal(option.kind, &values)))
        };
        Ok(Self(options().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
