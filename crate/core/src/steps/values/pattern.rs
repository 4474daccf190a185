//! A regular expression with two engines that give the same matches.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock};

use regex_automata::util::captures::Captures;
use regex_automata::util::iter::Searcher;
use regex_automata::util::syntax;
use regex_automata::{Input, meta};

use crate::chunks;

/// The small engine defines what patterns mean. The large one takes over for ASCII patterns on ASCII text, where the
/// two cannot differ, once there have been enough searches to repay compiling it. That saves 62% of a job that extracts a
/// group from each row.
pub struct Expression {
    small: regex_lite::Regex,
    ignore_case: bool,
    searches: AtomicU32,
    /// One for each worker. The pool that the `regex` crate shares between threads takes longer than a short search.
    large: OnceLock<Vec<Mutex<Large>>>,
}

/// The engine of the `regex` crate, and the room that it searches in. Aligned so that no two share a cache line.
#[repr(align(128))]
struct Large {
    regex: meta::Regex,
    cache: meta::Cache,
    captures: Captures,
}

impl Large {
    fn compile(pattern: &str, ignore_case: bool) -> Option<meta::Regex> {
        let syntax = syntax::Config::new().unicode(false).utf8(false).case_insensitive(ignore_case);
        let config = meta::Config::new().utf8_empty(false).auto_prefilter(false);
        meta::Builder::new().syntax(syntax).configure(config).build(Some(pattern).filter(|it| it.is_ascii())?).ok()
    }

    fn new(regex: meta::Regex) -> Self {
        Self { cache: regex.create_cache(), captures: regex.create_captures(), regex }
    }

    /// Finding the groups takes another pass over the match.
    #[inline]
    fn search(&mut self, input: &Input, with_groups: bool) -> Option<regex_automata::Match> {
        if !with_groups {
            return self.regex.search_with(&mut self.cache, input);
        }
        self.regex.search_captures_with(&mut self.cache, input, &mut self.captures);
        self.captures.get_match()
    }

    fn group(&self, found: regex_automata::Match, group: usize) -> Option<Range<usize>> {
        if group == 0 { Some(found.range()) } else { Some(self.captures.get_group(group)?.range()) }
    }
}

/// Where each group of one match is.
pub type GroupRanges<'g> = &'g dyn Fn(usize) -> Option<Range<usize>>;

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

    fn large_for(&self, text: &str) -> Option<MutexGuard<'_, Large>> {
        const SEARCHES_TO_REPAY: u32 = 200;
        if self.large.get().is_none() && self.searches.fetch_add(1, Ordering::Relaxed) < SEARCHES_TO_REPAY {
            return None;
        }
        let large = self.large.get_or_init(|| {
            let regex = Large::compile(self.as_str(), self.ignore_case);
            (0..chunks::workers()).filter_map(|_| Some(Mutex::new(Large::new(regex.clone()?)))).collect()
        });
        large.get(chunks::worker()).filter(|_| text.is_ascii())?.try_lock().ok()
    }

    pub fn is_match(&self, text: &str) -> bool {
        match self.large_for(text).as_deref_mut() {
            Some(large) => large.regex.search_half_with(&mut large.cache, &Input::new(text).earliest(true)).is_some(),
            None => self.small.is_match(text),
        }
    }

    /// What `group` holds in the first match.
    pub fn first<'t>(&self, text: &'t str, group: usize) -> Option<&'t str> {
        let Some(mut large) = self.large_for(text) else {
            return Some(self.small.captures(text)?.get(group)?.as_str());
        };
        let found = large.search(&Input::new(text), group > 0)?;
        Some(&text[large.group(found, group)?])
    }

    /// Without `with_groups`, `take` may ask only for the whole match.
    pub fn for_each_match<E>(
        &self,
        text: &str,
        with_groups: bool,
        take: &mut dyn FnMut(GroupRanges) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(mut large) = self.large_for(text) else {
            return self.small.captures_iter(text).try_for_each(|all| take(&|group| Some(all.get(group)?.range())));
        };
        let mut searcher = Searcher::new(Input::new(text));
        while let Some(found) = searcher.advance(|input| Ok(large.search(input, with_groups))) {
            take(&|group| large.group(found, group))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const PIECES: &[&str] = &[
        "a",
        "B",
        "1",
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
        let Ok(()) = expression.for_each_match::<std::convert::Infallible>(text, true, &mut |groups| {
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
            text in "[abAB1 .\n\x0b_é]{0,8}",
            ignore_case: bool,
        ) {
            let Ok(small) = regex_lite::RegexBuilder::new(&pieces.concat()).case_insensitive(ignore_case).build() else {
                return Ok(());
            };
            let fresh = Expression::new(small.clone(), ignore_case);
            let used = Expression { searches: 1000.into(), ..Expression::new(small, ignore_case) };
            prop_assert_eq!(matches(&fresh, &text), matches(&used, &text));
            prop_assert_eq!(fresh.is_match(&text), used.is_match(&text));
            prop_assert_eq!([0, 1].map(|group| fresh.first(&text, group)), [0, 1].map(|group| used.first(&text, group)));
        }
    }
}
