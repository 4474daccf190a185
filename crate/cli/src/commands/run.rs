use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::execute::Delivery;
use crate::files::disk::Disk;
use crate::files::input::{Input, is_standard_input, read_script};
use crate::files::output::format_of;
use crate::flags::settings::RunSettings;
use crate::report::{self, Result, wrong_usage};
use crate::script::WholeScript;

#[derive(Args)]
pub struct Options {
    /// The script's file, or - for standard input. Left out with -e
    #[arg(required_unless_present = "expression")]
    script: Option<PathBuf>,
    /// The script's <data>: a file, or - for standard input
    data: Option<PathBuf>,
    /// The script itself
    #[arg(short, long, value_name = "SCRIPT", allow_hyphen_values = true)]
    expression: Option<String>,
    /// Give the script's variable <NAME> this text. Repeat it for several
    #[arg(long = "var", value_name = "NAME=VALUE")]
    variables: Vec<String>,
    #[command(flatten)]
    delivery: Delivery,
    #[command(flatten)]
    settings: RunSettings,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let inputs: Vec<&Path> = options.script.iter().chain(&options.data).map(PathBuf::as_path).collect();
    if inputs.iter().filter(|path| is_standard_input(path)).count() > 1 {
        wrong_usage("the script and the data cannot both come from standard input");
    }
    let outputs = options.delivery.outputs(&inputs);
    let settings = options.settings.resolve(&Disk::new(&outputs, None));
    let (name, own, data) = match (&options.expression, &inputs[..]) {
        (Some(script), [] | [_]) => ("-e".into(), script.as_str().into(), inputs.first()),
        (None, [script, data @ ..]) => (script.to_string_lossy(), read_script(script)?, data.first()),
        _ => wrong_usage("with -e, name only the data's file"),
    };
    let script = WholeScript::new(&own, &options.variables, options.delivery.path().and_then(format_of));
    let input = data.map(|path| Input::read(path)).transpose()?;
    let report = |found: &[_]| report::diagnostics(&script.in_own_text(found), &own, &name);
    options.delivery.execute(&script.text, input, settings, &outputs, &report)
}
