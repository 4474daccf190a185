//! Tells when two names, or a name and a redirection, are one file.

use std::fs;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::input::is_standard_input;
use crate::report::wrong_usage;

#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    Planned(PathBuf),
}

/// Pipes, terminals and devices have none, as sharing one loses nothing.
fn identity(path: &Path) -> Option<Identity> {
    match fs::metadata(path) {
        Ok(found) => found.is_file().then(|| Handle::from_path(path).ok()).flatten().map(Identity::Existing),
        Err(_) => {
            let whole = std::path::absolute(path).ok()?;
            Some(Identity::Planned(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?)))
        }
    }
}

fn redirected(stream: std::io::Result<Handle>) -> Option<Identity> {
    stream.ok().filter(|stream| stream.as_file().metadata().is_ok_and(|it| it.is_file())).map(Identity::Existing)
}

/// The files that a command writes, each with how it was named.
#[derive(Default)]
pub struct Outputs(Vec<(&'static str, Identity)>);

impl Outputs {
    /// Standard output and the `named` files. Ends the program if two are one, or one is among the `inputs`.
    pub fn new(named: &[(&'static str, Option<&Path>)], inputs: &[&Path]) -> Self {
        let mut outputs = Self(Vec::from_iter(redirected(Handle::stdout()).map(|it| ("standard output", it))));
        for (flag, file) in named.iter().filter_map(|(flag, path)| Some((*flag, identity((*path)?)?))) {
            if let Some(other) = outputs.find(&file) {
                wrong_usage(&format!("{flag} and {other} are one file, so one would overwrite the other"));
            }
            outputs.0.push((flag, file));
        }
        for path in inputs {
            let (name, file) = match is_standard_input(path) {
                true => ("standard input".into(), redirected(Handle::stdin())),
                false => (path.display().to_string(), identity(path)),
            };
            match file.and_then(|file| outputs.find(&file)) {
                Some("standard output") => wrong_usage(&format!(
                    "standard output goes to the input, {name}, which > has emptied if you used that; write to another file"
                )),
                Some(flag) => wrong_usage(&format!("{flag} names the input, {name}, which it would overwrite")),
                None => {}
            }
        }
        outputs
    }

    fn find(&self, file: &Identity) -> Option<&'static str> {
        self.0.iter().find(|(_, other)| other == file).map(|(name, _)| *name)
    }

    /// An error if a script is about to read or write one of these.
    pub fn refuse(&self, path: &Path) -> Result<(), String> {
        identity(path)
            .and_then(|file| self.find(&file))
            .map_or(Ok(()), |name| Err(format!("it is also where {name} goes")))
    }
}
