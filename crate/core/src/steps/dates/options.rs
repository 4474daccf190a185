//! The options of the steps that read dates, made from the reader's own list of them.

use crate::pattern::{Dialect, PatternError, Slip};
use crate::read::{DateReader, Naming, OptionError, OptionKind, READ_OPTIONS, ReadOption, ReadOptions};
use crate::steps::prelude::*;
use crate::table::same_name;
use crate::time::{Locale, Zone};

choices!(pub Dialects = "Dialect" as Dialect {
    "dotnet" => Dialect::Dotnet,
    "strftime" => Dialect::Strftime,
    "java" => Dialect::Java,
    "moment" => Dialect::Moment,
    "postgres" => Dialect::Postgres,
    "go" => Dialect::Go,
    "datamapper" => Dialect::Datamapper,
});

pub const DIALECT: Arg<Dialects> = arg("Dialect", "Whose letters the pattern is written in.").or("'dotnet'").named();
pub const LOCALE: Arg<Option<Locale>> =
    arg("Locale/Culture", "The language of month and weekday names.").optional().named();
pub const ZONE: Arg<Option<Zone>> = arg("Zone", "The zone to show instants in.").optional().named();
pub const FORMATS_HELP: &str = READ_OPTIONS[0].help;

/// Every option after the formats and their dialect, which steps declare under names of their own.
const OPTIONS: &[ReadOption] = READ_OPTIONS.split_at(2).1;
const COUNT: usize = OPTIONS.len();

/// Makes an array with an item for each of [`OPTIONS`], at compile time.
macro_rules! for_each_option {
    ($blank:expr, |$index:ident| $item:expr) => {{
        let (mut items, mut $index) = ([const { $blank }; COUNT], 0);
        while $index < COUNT {
            items[$index] = $item;
            $index += 1;
        }
        items
    }};
}

const ENUMS: &[Choices; COUNT] = &for_each_option!(Choices { name: "", values: &[] }, |index| Choices {
    name: OPTIONS[index].name(Naming::Script),
    values: if let OptionKind::Choice(values) = OPTIONS[index].kind { values } else { &[] },
});

const TYPES: &[Type; COUNT] = &for_each_option!(Type::Any, |index| match OPTIONS[index].kind {
    OptionKind::Bool => Type::Bool,
    OptionKind::Int => Type::Int,
    OptionKind::Ints => Type::Several(&Type::Int),
    OptionKind::Texts => Type::Several(&Type::Text),
    OptionKind::Date => Type::Date,
    OptionKind::Dates => Type::Several(&Type::Date),
    OptionKind::Zone => Type::Zone,
    OptionKind::Locale => Type::Locale,
    OptionKind::Choice(_) => Type::Choice(&ENUMS[index]),
});

const fn param_for(index: usize, kind: Type) -> Param {
    let option = &OPTIONS[index];
    // SCL calls a locale a culture.
    let names = if matches!(option.kind, OptionKind::Locale) { "Locale/Culture" } else { option.name(Naming::Script) };
    Param::new(names, kind, option.help).optional().named()
}

const BY_COLUMN: &[Param; COUNT] =
    &for_each_option!(DIALECT.param, |index| param_for(index, Type::ByColumn(&TYPES[index])));
const FOR_ONE: &[Param; COUNT] = &for_each_option!(DIALECT.param, |index| param_for(index, TYPES[index]));

/// For a step that reads columns. Each may be given for all, or by column.
pub const COLUMN_OPTIONS: ArgGroup = ArgGroup(BY_COLUMN);
/// For StringToDate, which takes the first of them, the locale, by position too.
pub const TEXT_OPTIONS: ArgGroup = ArgGroup(FOR_ONE.split_at(1).1);

pub type FormatsArgument<'a> = Located<Option<ByColumn<Vec<&'a str>>>>;

/// How a call reads each column.
pub struct Readers {
    usual: DateReader,
    /// For the columns that an option is given for, with that option.
    by_column: Vec<(Name, ParamName, DateReader)>,
}

impl Readers {
    /// `options` are the arguments for [`COLUMN_OPTIONS`].
    pub fn new(args: &Args, formats: FormatsArgument, dialect: Dialect, options: &[Cell]) -> Result<Self> {
        let for_column = |column: &str| {
            let patterns =
                formats.value.as_ref().and_then(|formats| formats.get(column)).map_or(&[][..], Vec::as_slice);
            let part = |&cell| {
                if let Cell::Entity(by_column) = cell { by_column.get(column).unwrap_or(Cell::Nothing) } else { cell }
            };
            let patterns = Located { value: patterns, parameter: formats.parameter };
            reader(args, patterns, dialect, &options.iter().map(part).collect::<Vec<_>>())
        };
        let mut named: Vec<(Name, ParamName)> = Vec::new();
        if let Some(ByColumn::Each(formats_by_column)) = &formats.value {
            named.extend(formats_by_column.iter().map(|(name, _)| (name.clone(), formats.parameter)));
        }
        for (cell, param) in options.iter().zip(BY_COLUMN) {
            if let Cell::Entity(by_column) = cell {
                named.extend(by_column.names().iter().map(|name| (name.clone(), param.into())));
            }
        }
        let by_column = named.into_iter().map(|(name, parameter)| Ok((name.clone(), parameter, for_column(&name)?)));
        Ok(Self { by_column: by_column.collect::<Result<_>>()?, usual: for_column("")? })
    }

    pub fn for_column(&self, column: &str) -> &DateReader {
        self.by_column.iter().find(|(name, ..)| same_name(name, column)).map_or(&self.usual, |(.., reader)| reader)
    }

    /// The columns that an option is given for.
    pub fn named_columns(&self) -> Vec<ColumnName<'_>> {
        self.by_column.iter().map(|(text, parameter, _)| ColumnName { text, parameter: *parameter }).collect()
    }
}

/// A reader with its patterns checked. `given` has an argument for each of [`OPTIONS`].
pub fn reader(args: &Args, formats: Located<&[&str]>, dialect: Dialect, given: &[Cell]) -> Result<DateReader> {
    let patterns = formats.value.iter().map(|&format| format.to_owned()).collect();
    let mut options = ReadOptions { formats: patterns, dialect, ..args.context.settings.read_options() };
    for ((option, param), cell) in OPTIONS.iter().zip(FOR_ONE).zip(given).filter(|(_, cell)| !cell.is_null()) {
        // Values inside an entity or array have been checked, but are still as they were written.
        let text = |item: Cell| match (option.kind, item) {
            (OptionKind::Date | OptionKind::Dates, Cell::Text(text)) => Ok(args.context.read_date(text)?.to_string()),
            (_, Cell::Choice(choice)) => Ok(choice.name().to_owned()),
            _ => Ok(item.to_string()),
        };
        let items = cell.one_or_many().into_iter().map(text).collect::<Result<Vec<_>>>()?;
        (option.set)(&mut options, &items).map_err(|error| option_fault(option, &error, &items).about(param))?;
    }
    let reader = DateReader::new(&options).map_err(|error| pattern_fault(&error).about(formats.parameter))?;
    reader.warnings().iter().for_each(|slip| args.warn(slip_warning(slip).about(formats.parameter)));
    Ok(reader)
}

fn option_fault(option: &ReadOption, error: &OptionError, items: &[String]) -> Fault {
    match error {
        OptionError::Unknown(error) => Fault::unknown(&items.concat(), error),
        OptionError::Expected(_) => Fault::new(error.message(option.name(Naming::Script))),
    }
}

pub fn pattern_fault(error: &PatternError) -> Fault {
    error.hint.iter().fold(Fault::new(error.message.clone()), Fault::hint)
}

pub fn slip_warning(slip: &Slip) -> Fault {
    Fault::new(slip.message.clone()).suggest(&slip.pattern, &slip.fixed)
}
