//! Renaming and removing a column.

use super::action::Result;
use super::pipeline::{Pipeline, entry, renamed_by};
use crate::assist::editor::{Edit, quote_names};
use crate::syntax::quote;

impl Pipeline<'_> {
    pub(super) fn rename(&self, new: &str) -> Result<Vec<Edit>> {
        if new == self.name {
            return Err("type a new name".into());
        }
        Self::check_new_name(&self.table.without(self.table.find(self.name).as_slice()), new)?;
        // No step after the last one uses the names that it gives, so it can be rewritten.
        let last = self.before.last().copied();
        let earlier_name = last.and_then(renamed_by).and_then(|names| match names[..] {
            [(renamed, old)] if renamed == self.name => Some(old),
            _ => None,
        });
        let call = |old: &str| format!("RenameColumns ({})", entry(new, &quote(old)));
        let edit = match last.zip(earlier_name) {
            Some((stage, old)) if old == new => self.script.remove_call(stage.span())?,
            Some((stage, old)) => self.put(Some(stage), call(old)),
            None => self.put(None, call(self.name)),
        };
        let formats =
            self.follow_columns(&|stage, name| Some(if self.is_named(stage, name) { new } else { name }.into()))?;
        Ok([vec![edit], formats].concat())
    }

    pub(super) fn remove(&self) -> Result<Vec<Edit>> {
        let last = self.before.last().copied().filter(|stage| stage.name() == "RemoveColumns");
        let (old, removed) = last.and_then(|stage| Some((stage, stage.names("Columns")?))).unzip();
        let names: Vec<&str> = removed.into_iter().flatten().chain([self.name]).collect();
        let formats = self.follow_columns(&|stage, name| (!self.is_named(stage, name)).then(|| name.into()))?;
        Ok([vec![self.put(old, format!("RemoveColumns {}", quote_names(&names)))], formats].concat())
    }
}
