//! The fast path for CSV that is regular: every row as wide as the header, and quotes only around whole fields.
//!
//! It finds separators 64 bytes at a time without following the quotes one by one. Anything else is left to the
//! [`Scanner`](super::scanner::Scanner), which a property test holds it to. This saves 16% of the instructions of
//! reading, parsing and writing eight short columns.

use super::masks::{BLOCK, BlockMasks, Carry, odd_bytes, write_offsets};
use super::scanner::{FIRST_BYTE_ATTRIBUTES, IN_QUOTES_ATTRIBUTES};
use crate::table::columns::grid::Syntax;
use crate::table::columns::grid::attribute::{MAY_BE_BLANK, NEEDS_REWRITING, NEEDS_UNESCAPING, QUOTED};
use crate::vectors::accelerated;

/// Where the fields of some rows end, and which of them hold a byte that needs its quotes.
struct Separators {
    fields: usize,
    lines: usize,
    /// For each column, how many fields need their quotes.
    needing_quotes: Vec<usize>,
    /// For each column, false if every field starts with a byte that gives it no attribute.
    has_odd_starts: Vec<bool>,
}

/// Fills `starts` and `ends` for the rows in `bytes`, which is at `base` in the text, and gives how many there are.
pub(crate) fn scan(
    bytes: &[u8],
    base: usize,
    syntax: &Syntax,
    starts: &mut [u32],
    ends: &mut [u32],
    attributes: &mut [u8],
) -> Option<usize> {
    let (&[delimiter], Some(quote), None) = (syntax.delimiter.as_bytes(), syntax.quote, syntax.comment) else {
        return None;
    };
    u32::try_from(bytes.len()).ok()?;
    let width = attributes.len();
    let Separators { fields, lines, needing_quotes, has_odd_starts } = accelerated(
        #[inline(always)]
        || find_separators(bytes, base, [delimiter, quote], ends, attributes),
    )?;
    if fields != lines * width {
        return None;
    }
    let (starts, rows) = (starts.get_mut(..lines)?, ends[..fields].chunks_exact(width));
    let within = |offset: u32| offset.wrapping_sub(base as u32) as usize;
    let mut next = 0;
    for (start, ends) in starts.iter_mut().zip(rows.clone()) {
        *start = (base + next) as u32;
        // With as many line ends as rows, one after each row leaves none inside any.
        let end = within(ends[width - 1]);
        next = match bytes.get(end) {
            Some(b'\n') | None => end + 1,
            Some(b'\r') => end + 1 + usize::from(bytes.get(end + 1) == Some(&b'\n')),
            _ => return None,
        };
    }

    // A field's first byte tells its other attributes. In quotes, that is the byte after the quote.
    let mut by_byte = [FIRST_BYTE_ATTRIBUTES, IN_QUOTES_ATTRIBUTES];
    for mark in [delimiter, quote] {
        by_byte.iter_mut().for_each(|table| table[usize::from(mark)] |= MAY_BE_BLANK);
    }
    by_byte[0][usize::from(quote)] = QUOTED;
    let byte_at = |at: usize| usize::from(bytes.get(at).copied().unwrap_or(b'\n'));
    let of_field = |at: usize| match by_byte[0][byte_at(at)] {
        QUOTED => by_byte[1][byte_at(at + 1)],
        attributes => attributes,
    };
    for (column, (attributes, needing_quotes)) in attributes.iter_mut().zip(needing_quotes).enumerate() {
        let add = |(all, quoted): (u8, usize), field: u8| (all | field, quoted + usize::from(field & QUOTED));
        let (all, quoted) = match column.checked_sub(1) {
            // In a table of 19 short columns, passing over the plain ones saves 15% of a summary's time.
            _ if !has_odd_starts[column] => (0, 0),
            None => starts.iter().map(|start| of_field(within(*start))).fold((0, 0), add),
            Some(before) => rows.clone().map(|ends| of_field(within(ends[before]) + 1)).fold((0, 0), add),
        };
        // `"a"` has quotes that it does not need, and is written without them.
        *attributes |= all | if quoted == needing_quotes { 0 } else { NEEDS_REWRITING };
    }
    // A row of nothing but blanks is to be left out, which only the scanner does.
    let may_be_blank = |(start, ends): (&u32, &[u32])| {
        let later = ends[..width - 1].iter().map(|end| within(*end) + 1);
        [within(*start)].into_iter().chain(later).all(|at| of_field(at) & MAY_BE_BLANK != 0)
    };
    let has_blank_row = attributes.iter().all(|it| it & MAY_BE_BLANK != 0) && starts.iter().zip(rows).any(may_be_blank);
    (!has_blank_row).then_some(lines)
}

/// Writes each separator's offset to `ends`.
#[inline(always)]
fn find_separators(
    bytes: &[u8],
    base: usize,
    [delimiter, quote]: [u8; 2],
    ends: &mut [u32],
    attributes: &mut [u8],
) -> Option<Separators> {
    let width = attributes.len();
    let mut found =
        Separators { fields: 0, lines: 0, needing_quotes: vec![0; width], has_odd_starts: vec![false; width] };
    // Where odd starts are many, looking at every field is quicker than noting each.
    let mut odd_starts_left = if odd_bytes(&[quote; BLOCK]) == 0 { 0 } else { ends.len() / 4 + 8 };
    // The last block has a line end after it, unless the text has its own.
    let (blocks, rest) = bytes.as_chunks::<BLOCK>();
    let mut last = [u8::MAX; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    if !matches!(bytes.last(), Some(b'\n' | b'\r')) {
        last[rest.len()] = b'\n';
    }
    let (mut carry, mut last_counted_field) = (Carry::START, usize::MAX);
    for (index, block) in blocks.iter().chain([&last]).enumerate() {
        let starts_field = u64::from(carry.is_at_field_start());
        let BlockMasks { separators, line_ends, mut needing_quotes, doubled_quotes } =
            carry.next_block(block, delimiter, quote)?;
        // Takes the first bit off a mask, and gives it with its field and column.
        let take_first = |mask: &mut u64| {
            // Of `..1.1`, the first is `..1..`, and one less than that is the bytes before it: `11...`.
            let first = *mask & mask.wrapping_neg();
            let field = found.fields + (separators & (first - 1)).count_ones() as usize;
            *mask ^= first;
            (first, field, (field as u32 % width as u32) as usize)
        };
        while needing_quotes != 0 {
            let (first, field, column) = take_first(&mut needing_quotes);
            found.needing_quotes[column] += usize::from(field != last_counted_field);
            attributes[column] |= if doubled_quotes & first != 0 { NEEDS_UNESCAPING } else { 0 };
            last_counted_field = field;
        }
        if odd_starts_left > 0 {
            let mut odd_starts = (separators << 1 | starts_field) & (odd_bytes(block) | separators);
            while odd_starts != 0 {
                found.has_odd_starts[take_first(&mut odd_starts).2] = true;
                odd_starts_left = odd_starts_left.saturating_sub(1);
            }
        }
        found.lines += line_ends.count_ones() as usize;
        found.fields += write_offsets(separators, (base + index * BLOCK) as u32, ends.get_mut(found.fields..)?)?;
    }
    if odd_starts_left == 0 {
        found.has_odd_starts.fill(true);
    }
    (!carry.is_in_quotes()).then_some(found)
}
