//! How the names of columns and properties match.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

pub type Name = Arc<str>;

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.trim().chars().flat_map(char::to_lowercase)
}

/// Names match ignoring letter case and surrounding spaces.
pub fn same_name(left: &str, right: &str) -> bool {
    folded(left).eq(folded(right))
}

/// Where `wanted` is among `names`. An exact match wins.
pub fn find_name(names: &[Name], wanted: &str) -> Option<usize> {
    names.iter().position(|name| **name == *wanted).or_else(|| names.iter().position(|name| same_name(name, wanted)))
}

/// Names a blank after its position and numbers a repeat, never taking a name that is already there.
pub fn unique_names<S: AsRef<str>>(names: &[S]) -> Vec<Name> {
    let given: HashSet<&str> = names.iter().map(AsRef::as_ref).collect();
    let mut taken = HashSet::<Name>::new();
    let mut last_number = HashMap::<String, usize>::new();
    let mut unique = Vec::with_capacity(names.len());
    for (position, name) in names.iter().map(AsRef::as_ref).enumerate() {
        let stem = if name.trim().is_empty() { format!("Column{}", position + 1) } else { name.to_owned() };
        let mut candidate = stem.clone();
        while taken.contains(candidate.as_str()) || (candidate != name && given.contains(candidate.as_str())) {
            let number = last_number.entry(stem.clone()).or_insert(1);
            *number += 1;
            candidate = format!("{stem}_{number}");
        }
        let name = Name::from(candidate);
        taken.insert(name.clone());
        unique.push(name);
    }
    unique
}
