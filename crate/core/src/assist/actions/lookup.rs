//! Bringing in columns from another file.

use serde::Serialize;

use super::action::Result;
use super::pipeline::{Pipeline, Stage, entry, text_of};
use crate::assist::editor::{Edit, Script, quote_names};
use crate::assist::suggest::suggest;
use crate::compact::require_full_build;
use crate::run::{Host, Job, Settings};
use crate::steps::LIBRARY;
use crate::syntax::{ExprKind, quote};
use crate::table::Value;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct OtherFile {
    /// The steps that make a table of the file's text.
    pub reader: String,
    pub columns: Vec<String>,
}

/// How to read the host's file `name`, which is as a suggested script would.
pub fn other_file(name: &str, settings: Settings, host: &dyn Host) -> Result<OtherFile> {
    require_full_build();
    let data = Value::from_bytes(host.read_file(name)?);
    let script = Script::new(&suggest(&data, settings, host).first().ok_or("the file holds no table")?.script);
    let sites = script.sites().into_iter().filter(|site| site.is_piped);
    let reads =
        |name: &str| name.starts_with("From") || ["ArrayFirst", "ArrayMap", "Clone", "EntityGetValue"].contains(&name);
    let calls: Vec<&str> =
        sites.take_while(|site| reads(site.step.name())).map(|site| script.source(site.call.span)).collect();
    let reader = calls.join(" | ");
    // A variable takes the table, which would otherwise be printed.
    let job = Job { script: &format!("<rows> = <data> | {reader}"), data: Some(data), settings, keep_tables: true };
    let outcome = LIBRARY.run(job, host);
    if let Some(error) = outcome.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
        return Err(error.message.clone());
    }
    let table = outcome.steps.iter().rev().find_map(|step| step.table.as_ref()).ok_or("the file holds no table")?;
    Ok(OtherFile { reader, columns: table.names().iter().map(|name| name.to_string()).collect() })
}

impl Pipeline<'_> {
    pub(super) fn look_up(&self, file: &str, reader: &str, key: &str, columns: &[String]) -> Edit {
        let is_old = |stage: &Stage| {
            let Some(other) = stage.argument("Other").filter(|_| stage.name() == "Join") else { return false };
            let mut reads_file = false;
            other.walk(&mut |inner| reads_file |= text_of(inner) == Some(file));
            let is_on_this = match stage.argument("On").map(|on| &on.kind) {
                Some(ExprKind::Entity(pairs)) => {
                    matches!(&pairs[..], [only] if self.is_named(*stage, &only.path[0].text))
                }
                _ => self.is_only(*stage, "On"),
            };
            reads_file && is_on_this
        };
        let on = if key == self.name { quote(key) } else { format!("({})", entry(self.name, &quote(key))) };
        let call = format!("Join (FileRead {} | {reader}) On: {on} Columns: {}", quote(file), quote_names(columns));
        self.put(self.earlier().find(is_old), call)
    }
}
