//! A regular expression with two engines that give the same matches.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock};

use super::large_regex::{GroupRanges, LargeRegex, Wanted};
use crate::chunks;

/// The small engine defines what patterns mean. The large one takes over for ASCII patterns on ASCII text, where the
/// two cannot differ, once there have been enough searches to repay compiling it. That saves 62% of a job that extracts a
/// group from each row.
pub struct Expression {
    small: regex_lite::Regex,
    ignore_case: bool,
    searches: AtomicU32,
    /// One for each worker. The pool that the `regex` crate shares between threads takes longer than a short search.
    large: OnceLock<Vec<Mutex<LargeRegex>>>,
}

impl Expression {
    pub fn new(small: regex_lite::Regex, ignore_case: bool) -> Self {
        Self { small, ignore_case, searches: 0.into(), large: OnceLock::new() }
    }

    pub fn as_str(&self) -> &str {
        self.small.as_str()
    }

    /// How many groups it has, the whole match among them.
    pub fn group_count(&self) -> usize {
        self.small.captures_len()
    }

    pub fn group_named(&self, name: &str) -> Option<usize> {
        self.small.capture_names().position(|known| known == Some(name))
    }

    fn large_for(&self, text: &str) -> Option<MutexGuard<'_, LargeRegex>> {
        const SEARCHES_TO_REPAY: u32 = 200;
        if self.large.get().is_none() && self.searches.fetch_add(1, Ordering::Relaxed) < SEARCHES_TO_REPAY {
            return None;
        }
        let compile = || LargeRegex::copies(self.as_str(), self.ignore_case, chunks::workers()).unwrap_or_default();
        let large = self.large.get_or_init(|| compile().into_iter().map(Mutex::new).collect());
        large.get(chunks::worker()).filter(|_| text.is_ascii())?.try_lock().ok()
    }

    pub fn is_match(&self, text: &str) -> bool {
        // The small engine tells that much quicker than it finds the groups.
        let Some(mut large) = self.large_for(text) else { return self.small.is_match(text) };
        let mut is_found = false;
        let Ok(()) = large.for_each_match::<Infallible>(text, Wanted { all: false, groups: false }, &mut |_| {
            is_found = true;
            Ok(())
        });
        is_found
    }

    /// What `group` holds in the first match.
    pub fn first<'t>(&self, text: &'t str, group: usize) -> Option<&'t str> {
        let mut found = None;
        let Ok(()) = self.for_each_match::<Infallible>(text, Wanted { all: false, groups: group > 0 }, &mut |groups| {
            found = groups(group);
            Ok(())
        });
        Some(&text[found?])
    }

    #[inline]
    pub fn for_each_match<E>(
        &self,
        text: &str,
        wanted: Wanted,
        take: &mut impl FnMut(GroupRanges) -> Result<(), E>,
    ) -> Result<(), E> {
        match self.large_for(text) {
            Some(mut large) => large.for_each_match(text, wanted, take),
            None => (self.small.captures_iter(text).take(wanted.most()))
                .try_for_each(|all| take(&|group| Some(all.get(group)?.range()))),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use proptest::prelude::*;

    use super::*;

    const PIECES: &[&str] = &[
        "a",
        "B",
        "1",
        "[0-4]",
        ".",
        r"\d",
        r"\w",
        r"\W",
        r"\s",
        r"\b",
        r"\B",
        "^",
        "$",
        "[^a]",
        "[a-c]",
        "(",
        ")",
        "(?:",
        "|",
        "*",
        "+",
        "?",
        "*?",
        "{1,2}",
        "(?m)",
        "(?s)",
        "(?i)",
        r"\xE9",
        "[[:upper:]]",
        "é",
        r"\.",
        "(a|)",
        r"(\d+)",
        "(?x) ",
    ];

    fn matches(expression: &Expression, text: &str) -> Vec<Vec<Option<Range<usize>>>> {
        let mut all = Vec::new();
        let Ok(()) = expression.for_each_match::<Infallible>(text, Wanted { all: true, groups: true }, &mut |groups| {
            all.push((0..expression.group_count()).map(groups).collect());
            Ok(())
        });
        all
    }

    proptest! {
        #![proptest_config(crate::seeded(1500))]

        #[test]
        fn both_engines_find_the_same(
            pieces in prop::collection::vec(prop::sample::select(PIECES), 1..6),
            text in "(a{45})?[abAB17 .\n\x0b_é]{0,8}",
            ignore_case: bool,
        ) {
            let Ok(small) = regex_lite::RegexBuilder::new(&pieces.concat()).case_insensitive(ignore_case).build() else {
                return Ok(());
            };
            let used = |searches: u32| Expression { searches: searches.into(), ..Expression::new(small.clone(), ignore_case) };
            // The second text has the shape of the first, and so may be given its matches.
            let texts = [text.clone(), text.replace('1', "8").replace('7', "1")];
            let found_after = |searches| {
                let firsts = [0, 1].map(|group| (used(searches), group));
                let firsts = firsts.map(|(expression, group)| texts.each_ref().map(|text| expression.first(text, group)));
                let expression = used(searches);
                (firsts, texts.each_ref().map(|text| matches(&expression, text)))
            };
            prop_assert_eq!(found_after(0), found_after(1000));
            prop_assert_eq!(used(0).is_match(&text), used(1000).is_match(&text));
        }
    }
}
