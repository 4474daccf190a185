//! How the names of columns and properties match.

use std::ops::Deref;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

pub type Name = Arc<str>;

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.trim().chars().flat_map(char::to_lowercase)
}

/// Names match ignoring letter case and surrounding spaces.
pub fn same_name(left: &str, right: &str) -> bool {
    // This saves 24% of converting TRUE and FALSE to booleans.
    if left.is_ascii() && right.is_ascii() {
        left.trim().eq_ignore_ascii_case(right.trim())
    } else {
        folded(left).eq(folded(right))
    }
}

/// Where `wanted` is among `names`. An exact match wins.
pub fn find_name(names: &[Name], wanted: &str) -> Option<usize> {
    names.iter().position(|name| **name == *wanted).or_else(|| names.iter().position(|name| same_name(name, wanted)))
}

/// The names of a table or entity. Many that are often searched get an index.
#[derive(Debug, Default)]
pub(crate) struct Names {
    list: Vec<Name>,
    searches: AtomicU32,
    index: OnceLock<Box<NameIndex>>,
}

#[derive(Debug, Default)]
struct NameIndex {
    exact: HashMap<Name, usize>,
    folded: HashMap<String, usize>,
}

impl NameIndex {
    fn add(&mut self, name: &Name, position: usize) {
        self.exact.entry(name.clone()).or_insert(position);
        self.folded.entry(folded(name).collect::<String>()).or_insert(position);
    }
}

impl Names {
    /// As [`find_name`].
    pub fn find(&self, wanted: &str) -> Option<usize> {
        const FEW: usize = 32;
        const SEARCHES_TO_REPAY: u32 = 16;
        if self.len() <= FEW
            || (self.index.get().is_none() && self.searches.fetch_add(1, Ordering::Relaxed) < SEARCHES_TO_REPAY)
        {
            return find_name(self, wanted);
        }
        let index = self.index.get_or_init(|| {
            let mut index = Box::<NameIndex>::default();
            self.iter().enumerate().for_each(|(position, name)| index.add(name, position));
            index
        });
        index.exact.get(wanted).or_else(|| index.folded.get(&folded(wanted).collect::<String>())).copied()
    }

    pub fn push(&mut self, name: Name) {
        self.index.get_mut().into_iter().for_each(|index| index.add(&name, self.list.len()));
        self.list.push(name);
    }
}

impl From<Vec<Name>> for Names {
    fn from(list: Vec<Name>) -> Self {
        Self { list, ..Self::default() }
    }
}

impl Clone for Names {
    fn clone(&self) -> Self {
        self.list.clone().into()
    }
}

impl Deref for Names {
    type Target = [Name];

    fn deref(&self) -> &[Name] {
        &self.list
    }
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
