//! The engine of the `regex` crate, for one thread and ASCII text.
//!
//! A pattern that treats all digits alike matches at the same places in all texts of one shape. So in a column of ids,
//! file names or dates, only the first of each shape is searched, which saves 54% of the time of a job on them.

use std::ops::Range;

use regex_automata::nfa::thompson;
use regex_automata::util::captures::Captures;
use regex_automata::util::iter::Searcher;
use regex_automata::util::syntax;
use regex_automata::{Input, meta};

use crate::read::shape::cache::Shapes;
use crate::read::shape::text::MAX_TEXT;
use crate::read::shape::window::Window;

/// Free text has a new shape in every cell, and keeping more would only slow it down.
const MOST_SHAPES: usize = 2000;

/// Where each group of one match is.
pub type GroupRanges<'g> = &'g dyn Fn(usize) -> Option<Range<usize>>;

#[derive(Clone, Copy, PartialEq)]
pub struct Wanted {
    /// Every match, and not just the first.
    pub all: bool,
    /// More than the whole match, which takes another pass over it.
    pub groups: bool,
}

impl Wanted {
    pub fn most(self) -> usize {
        if self.all { usize::MAX } else { 1 }
    }
}

/// The groups of one match after another.
type Matches = Vec<Option<Range<usize>>>;

/// Aligned so that no two threads' share a cache line.
#[repr(align(128))]
pub struct LargeRegex {
    regex: meta::Regex,
    cache: meta::Cache,
    captures: Captures,
    /// `None` if the pattern tells some digits from others.
    shapes: Option<Shapes<(Wanted, Matches)>>,
}

impl LargeRegex {
    pub fn copies(pattern: &str, ignore_case: bool, count: usize) -> Option<Vec<Self>> {
        let syntax = syntax::Config::new().unicode(false).utf8(false).case_insensitive(ignore_case);
        let parsed = syntax::parse_with(Some(pattern).filter(|it| it.is_ascii())?, &syntax).ok()?;
        let config = meta::Config::new().utf8_empty(false).auto_prefilter(false);
        let regex = meta::Builder::new().configure(config).build_from_hir(&parsed).ok()?;
        // A class is a range of bytes that the pattern cannot tell apart.
        let classes = *thompson::Compiler::new().build_from_hir(&parsed).ok()?.byte_classes();
        let copy = |_| Self {
            regex: regex.clone(),
            cache: regex.create_cache(),
            captures: regex.create_captures(),
            shapes: (classes.get(b'0') == classes.get(b'9')).then(Shapes::default),
        };
        Some((0..count).map(copy).collect())
    }

    #[inline]
    pub fn for_each_match<E>(
        &mut self,
        text: &str,
        wanted: Wanted,
        take: &mut impl FnMut(GroupRanges) -> Result<(), E>,
    ) -> Result<(), E> {
        let (bytes, width) = (text.as_bytes(), if wanted.groups { self.regex.captures_len() } else { 1 });
        let mut is_to_be_kept = false;
        if let Some(shapes) = self.shapes.as_ref().filter(|_| text.len() <= MAX_TEXT) {
            match shapes.find(bytes, &Window::of(bytes)).map(|place| &shapes.get(place).plan) {
                Some((kept, matches)) if *kept == wanted => {
                    return matches
                        .chunks_exact(width)
                        .try_for_each(|groups| take(&|group| groups.get(group)?.clone()));
                }
                known => is_to_be_kept = known.is_none() && shapes.len() < MOST_SHAPES,
            }
        }
        let mut matches = Matches::new();
        self.search(text, wanted, &mut |groups| {
            matches.extend((0..if is_to_be_kept { width } else { 0 }).map(groups));
            take(groups)
        })?;
        if let Some(shapes) = self.shapes.as_mut().filter(|_| is_to_be_kept) {
            shapes.insert(bytes, (wanted, matches));
        }
        Ok(())
    }

    #[inline(never)]
    fn search<E>(
        &mut self,
        text: &str,
        wanted: Wanted,
        take: &mut dyn FnMut(GroupRanges) -> Result<(), E>,
    ) -> Result<(), E> {
        let (Self { regex, cache, captures, .. }, mut searcher) = (self, Searcher::new(Input::new(text)));
        for _ in 0..wanted.most() {
            let found = searcher.advance(|input| {
                if !wanted.groups {
                    return Ok(regex.search_with(cache, input));
                }
                regex.search_captures_with(cache, input, captures);
                Ok(captures.get_match())
            });
            let Some(found) = found else { break };
            take(&|group| if group == 0 { Some(found.range()) } else { Some(captures.get_group(group)?.range()) })?;
        }
        Ok(())
    }
}
