//! The quick way through CSV that is regular: every row as wide as the header, and quotes only around whole fields.
//!
//! It finds separators 64 bytes at a time without following the quotes one by one. Anything else is left to the
//! [`Scanner`](super::scanner::Scanner), which a property test holds it to.

use super::scanner::{BLOCK, FIRST_BYTE_QUIRKS, positions_of};
use crate::table::columns::grid::Syntax;
use crate::table::columns::grid::quirk::{MAY_BE_BLANK, QUOTED, REWRITTEN, UNTIDY};

/// Where the fields of some rows end, and which of them hold a byte that needs its quotes.
struct Separators {
    fields: usize,
    lines: usize,
    /// For each column, how many fields need their quotes.
    needing_quotes: Vec<usize>,
}

/// Fills `starts` and `ends` for the rows in `bytes`, which is at `base` in the text, and gives how many there are.
pub(crate) fn scan(
    bytes: &[u8],
    base: usize,
    syntax: &Syntax,
    starts: &mut [u32],
    ends: &mut [u32],
    quirks: &mut [u8],
) -> Option<usize> {
    let (&[delimiter], Some(quote), None) = (syntax.delimiter.as_bytes(), syntax.quote, syntax.comment) else {
        return None;
    };
    u32::try_from(bytes.len()).ok()?;
    let width = quirks.len();
    let Separators { fields, lines, needing_quotes } = find_separators(bytes, base, [delimiter, quote], ends, quirks)?;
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

    let mut first_quirks = FIRST_BYTE_QUIRKS;
    first_quirks[usize::from(delimiter)] |= MAY_BE_BLANK;
    first_quirks[usize::from(quote)] = QUOTED | MAY_BE_BLANK;
    let of_byte = |at: usize| first_quirks[usize::from(bytes.get(at).copied().unwrap_or(b'\n'))];
    let of_field = |at: usize| if of_byte(at) & QUOTED == 0 { of_byte(at) } else { of_byte(at + 1) | QUOTED };
    for (column, (quirks, needing_quotes)) in quirks.iter_mut().zip(needing_quotes).enumerate() {
        let add = |(all, quoted): (u8, usize), field: u8| (all | field, quoted + usize::from(field & QUOTED));
        let (all, quoted) = match column.checked_sub(1) {
            None => starts.iter().map(|start| of_field(within(*start))).fold((0, 0), add),
            Some(before) => rows.clone().map(|ends| of_field(within(ends[before]) + 1)).fold((0, 0), add),
        };
        *quirks |= all | if quoted == needing_quotes { 0 } else { REWRITTEN };
    }
    // A row of nothing but blanks is to be left out, which only the scanner does.
    let may_be_blank = |(start, ends): (&u32, &[u32])| {
        let later = ends[..width - 1].iter().map(|end| within(*end) + 1);
        [within(*start)].into_iter().chain(later).all(|at| of_field(at) & MAY_BE_BLANK != 0)
    };
    let has_blank_row = quirks.iter().all(|it| it & MAY_BE_BLANK != 0) && starts.iter().zip(rows).any(may_be_blank);
    (!has_blank_row).then_some(lines)
}

/// Writes each separator's offset to `ends`.
#[inline(never)]
fn find_separators(
    bytes: &[u8],
    base: usize,
    [delimiter, quote]: [u8; 2],
    ends: &mut [u32],
    quirks: &mut [u8],
) -> Option<Separators> {
    let mut found = Separators { fields: 0, lines: 0, needing_quotes: vec![0; quirks.len()] };
    // The last block has a line end after it, unless the text has its own.
    let (blocks, rest) = bytes.as_chunks::<BLOCK>();
    let mut last = [u8::MAX; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    if !matches!(bytes.last(), Some(b'\n' | b'\r')) {
        last[rest.len()] = b'\n';
    }
    // What the byte before a block was, each in the lowest bit, and all ones if it was inside quotes.
    let (mut was_separator, mut was_return, mut was_closing, mut was_inside, mut last_needing) =
        (1, 0, 0, 0, usize::MAX);
    for (index, block) in blocks.iter().chain([&last]).enumerate() {
        let (delimiters, feeds) = (positions_of(block, [delimiter]), positions_of(block, [b'\n']));
        let (mut separators, mut line_ends) = (delimiters | feeds, feeds);
        let unusual = positions_of(block, [quote, b'\r']);
        if unusual | was_return | was_closing | was_inside == 0 {
            was_separator = separators >> 63;
        } else {
            let returns = positions_of(block, [b'\r']);
            let quotes = unusual & !returns;
            let inside = [1, 2, 4, 8, 16, 32].into_iter().fold(quotes, |bits, shift| bits ^ bits << shift) ^ was_inside;
            let (opening, closing, marks) = (quotes & inside, quotes & !inside, separators | returns);
            let (outer, after_closing) = (marks & !inside, closing << 1 | was_closing);
            if opening & !(outer << 1 | was_separator | after_closing) | after_closing & !(outer | opening) != 0 {
                return None;
            }
            separators = outer & !(feeds & (returns << 1 | was_return));
            line_ends = separators & !delimiters;
            let doubled = opening & after_closing;
            let mut needing = marks & inside | doubled;
            while needing != 0 {
                let bit = needing & needing.wrapping_neg();
                let field = found.fields + (separators & (bit - 1)).count_ones() as usize;
                let column = (field as u32 % quirks.len() as u32) as usize;
                found.needing_quotes[column] += usize::from(field != last_needing);
                quirks[column] |= if doubled & bit != 0 { UNTIDY } else { 0 };
                (last_needing, needing) = (field, needing ^ bit);
            }
            (was_separator, was_return, was_closing) = (outer >> 63, returns >> 63, closing >> 63);
            was_inside = (inside as i64 >> 63) as u64;
        }
        found.lines += line_ends.count_ones() as usize;
        found.fields += write_offsets(separators, (base + index * BLOCK) as u32, ends.get_mut(found.fields..)?)?;
    }
    (was_inside == 0).then_some(found)
}

/// Writes the offset of each set bit, and gives how many there are.
#[inline(always)]
fn write_offsets(mut bits: u64, base: u32, room: &mut [u32]) -> Option<usize> {
    let count = bits.count_ones() as usize;
    let mut take = |slot: &mut u32| {
        *slot = base.wrapping_add(bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
    };
    // Eight at a time, spare ones too, as a loop that ends at another count in each block is mispredicted.
    match room.get_mut(..count.next_multiple_of(8)) {
        Some(slots) => slots.as_chunks_mut::<8>().0.iter_mut().for_each(|eight| eight.iter_mut().for_each(&mut take)),
        None => room.get_mut(..count)?.iter_mut().for_each(take),
    }
    Some(count)
}
