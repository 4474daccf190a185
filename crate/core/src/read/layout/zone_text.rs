//! Finds an offset or a zone's name in a shape, with any notes beside it.

use super::fields::{ByteSpan, ZoneText};
use crate::pattern::token::{Token, ZoneName, offset, zone};
use crate::read::shape::text::{digit_run, run_length};
use crate::time::abbreviations::{is_standard, read_long_name};
use crate::time::{Abbreviation, Zone};

pub struct ZoneMatch {
    pub zone: ZoneText,
    /// The digits of an offset's hours, minutes and seconds.
    pub offset: [ByteSpan; 3],
    /// The token that would write it.
    pub token: Token,
    /// Where it starts, after any name before an offset.
    pub start: usize,
    pub end: usize,
    /// The end of what follows and adds nothing: `CET`, `(Central European Time)`, `[Europe/Paris]`.
    pub end_of_notes: usize,
    /// False for letters that only look like a zone.
    pub is_certain: bool,
    pub critical_zone: Option<Zone>,
}

pub fn scan(shape: &str, at: usize) -> Option<ZoneMatch> {
    let mut found = numeric(shape, at).or_else(|| in_ofx_brackets(shape, at)).or_else(|| {
        let name = named(shape, at)?;
        let after = &shape[name.end..];
        let gap = run_length(after, char::is_whitespace);
        let is_bracketed = after[gap..].starts_with('(');
        let start = name.end + gap + usize::from(is_bracketed);
        let inner = if is_bracketed { utc_length(&shape[start..]) } else { 0 };
        match numeric(shape, start + inner) {
            Some(found) if gap == 0 && !is_bracketed => Some(after_name(&name, found)),
            Some(found) if !is_bracketed => Some(found),
            Some(found) if shape[found.end..].starts_with(')') => {
                Some(ZoneMatch { start: at, end: found.end + 1, ..found })
            }
            _ => Some(name),
        }
    })?;
    found.end_of_notes = found.end;
    while let Some(length) = note_length(shape, found.end_of_notes, found.offset[0].length > 0) {
        let note = shape[found.end_of_notes..][..length].trim_start();
        found.end_of_notes += length;
        // RFC 9557 marks with `!` what a reader must either obey or refuse.
        match note.strip_prefix("[!").map(|note| note.trim_end_matches(']')) {
            None | Some("u-ca=iso0000" | "u-ca=gregory") => {}
            // A `Z` says nothing of the local offset, so no zone can contradict it.
            Some(name) => found.critical_zone = Some(Zone::named(name)?).filter(|_| found.offset[0].length > 0),
        }
    }
    Some(found)
}

/// After `UTC` an offset counts east, as people write it. After another name it may count west, as in POSIX.
fn after_name(name: &ZoneMatch, found: ZoneMatch) -> ZoneMatch {
    let (ZoneText::Abbreviation { known, .. }, ZoneText::Offset(sign)) = (name.zone, found.zone) else { return found };
    let zone = ZoneText::Posix { sign, name: known, is_short: found.offset[1].length == 0 };
    ZoneMatch { zone, token: name.token, start: name.start, ..found }
}

fn found(zone: ZoneText, token: Token, start: usize, length: usize) -> ZoneMatch {
    let end = start + length;
    let offset = [ByteSpan::default(); 3];
    ZoneMatch { zone, offset, token, start, end, end_of_notes: end, is_certain: true, critical_zone: None }
}

/// OFX's `[-6:CST]`, whose name adds nothing.
fn in_ofx_brackets(shape: &str, at: usize) -> Option<ZoneMatch> {
    let inside = shape[at..].strip_prefix('[').filter(|_| shape[..at].starts_with("00000000"))?;
    let end = at + 2 + inside.find(']')?;
    let signed = usize::from(inside.starts_with(['+', '-']));
    let hours = ByteSpan::new(at + 1 + signed, digit_run(&inside[signed..]));
    let name = shape[hours.range().end..end - 1].trim_start_matches(':');
    let zone = ZoneText::Offset(if inside.starts_with('-') { -1 } else { 1 });
    let offset_digits = [hours, ByteSpan::default(), ByteSpan::default()];
    let is_whole = (1..=2).contains(&hours.length) && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_whole.then(|| ZoneMatch { offset: offset_digits, ..found(zone, offset("+HH"), at, end - at) })
}

fn numeric(shape: &str, at: usize) -> Option<ZoneMatch> {
    let sign = match shape.as_bytes().get(at)? {
        b'+' => 1,
        b'-' => -1,
        _ => return None,
    };
    let digits = &shape[at + 1..];
    let has_pair_after = |mark, at: usize| digits[at..].starts_with(mark) && digit_run(&digits[at + 1..]) == 2;
    let run = digit_run(digits);
    if run == 3 && shape[..at].ends_with("00000000000000.000000") {
        return Some(found(ZoneText::Minutes(sign, ByteSpan::new(at + 1, run)), offset("+HHMM"), at, 1 + run));
    }
    let (lengths, gap, style) = match run {
        1 | 2 if has_pair_after(':', run) && has_pair_after(':', run + 3) => ([run, 2, 2], 1, "+HH:MM:SS"),
        1 | 2 if has_pair_after(':', run) => ([run, 2, 0], 1, "+HH:MM"),
        // Finnish and Danish write UTC+5.30.
        1 | 2 if shape[..at].ends_with(['C', 'T']) && has_pair_after('.', run) => ([run, 2, 0], 1, "+HH:MM"),
        1 | 2 => ([run, 0, 0], 0, "+HH"),
        3 | 4 => ([run - 2, 2, 0], 0, "+HHMM"),
        6 => ([2, 2, 2], 0, "+HHMMSS"),
        _ => return None,
    };
    let mut next = at + 1;
    let spans = lengths.map(|length| {
        let span = ByteSpan::new(next, length);
        next += if length > 0 { length + gap } else { 0 };
        span
    });
    Some(ZoneMatch { offset: spans, ..found(ZoneText::Offset(sign), offset(style), at, next - gap - at) })
}

fn utc_length(text: &str) -> usize {
    let letters = run_length(text, char::is_alphabetic);
    let is_utc = ["Z", "UTC", "GMT", "UT", "Zulu"].iter().any(|name| name.eq_ignore_ascii_case(&text[..letters]));
    if is_utc { letters } else { 0 }
}

fn named(shape: &str, at: usize) -> Option<ZoneMatch> {
    let text = &shape[at..];
    let word = &text[..run_length(text, |char| char.is_ascii_alphabetic())];
    if word.is_empty() || text[word.len()..].starts_with(|char: char| char.is_alphabetic() && char < '\u{3000}') {
        return None;
    }
    let id = &text[..run_length(text, |char| char.is_ascii_alphanumeric() || "/_+-".contains(char))];
    let has_area = id[word.len()..].strip_prefix('/').is_some_and(|city| city.starts_with(char::is_alphabetic));
    if has_area || (id.len() == 7 && word.len() == 3 && id[3..].starts_with('0') && id.ends_with("DT")) {
        let known = Zone::named(id).filter(|_| !id.contains('0'));
        let named = known.map_or(ZoneText::Name(ByteSpan::new(at, id.len())), ZoneText::Known);
        return Some(found(named, zone(ZoneName::Id), at, id.len()));
    }
    if utc_length(word) > 0 {
        let token = if word.len() == 1 { offset("ZHH:MM") } else { zone(ZoneName::Abbreviation) };
        return Some(found(ZoneText::Offset(1), token, at, word.len()));
    }
    if let Some((length, named)) = read_long_name(text) {
        let home = Zone::named(named.home)?;
        let name = ZoneText::LongName { offset: named.offset, home, is_standard: is_standard(named.name) };
        return Some(found(name, zone(ZoneName::Long), at, length));
    }
    let is_plain_word = |word: &str| {
        word.ends_with(char::is_lowercase)
            && "art cat cot eat met pet west wet wit".split(' ').any(|it| it.eq_ignore_ascii_case(word))
    };
    if is_plain_word(word) {
        return None;
    }
    let known = Abbreviation::find(word);
    if let (None, Some(named)) = (known, Zone::named(word).filter(|_| word.len() > 3)) {
        return Some(found(ZoneText::Known(named), zone(ZoneName::Id), at, word.len()));
    }
    let looks_like_one =
        (2..=5).contains(&word.len()) && word.starts_with(char::is_uppercase) && word.ends_with(char::is_uppercase);
    let is_mail = known.is_some_and(Abbreviation::is_in_mail) && is_mail_style(&shape[..at]);
    let abbreviation = ZoneText::Abbreviation { letters: ByteSpan::new(at, word.len()), known, is_mail };
    let found =
        ZoneMatch { is_certain: known.is_some(), ..found(abbreviation, zone(ZoneName::Abbreviation), at, word.len()) };
    (known.is_some() || looks_like_one).then_some(found)
}

/// Whether `shape` is what comes before the zone in RFC 2822: `Fri, 03 Jul 2015 08:08:08`.
fn is_mail_style(shape: &str) -> bool {
    let date = shape.split_once(',').map_or(shape, |(weekday, date)| if weekday.trim().len() == 3 { date } else { "" });
    let is_month = |name: &str| crate::time::calendar::MONTHS.iter().any(|month| month[..3].eq_ignore_ascii_case(name));
    matches!(date.split_whitespace().collect::<Vec<_>>()[..],
        ["0" | "00", month, "00" | "0000", "00:00:00" | "0:00:00" | "00:00" | "0:00"] if is_month(month))
}

fn note_length(shape: &str, at: usize, after_offset: bool) -> Option<usize> {
    let gap = run_length(&shape[at..], char::is_whitespace);
    let text = &shape[at + gap..];
    let length = match text.as_bytes().first()? {
        b'(' if text[1..].starts_with(char::is_alphabetic) || after_offset => text.rfind(')')? + 1,
        b'[' => text.find(']')? + 1,
        // Go's reading of its monotonic clock.
        b'm' if text.starts_with("m=") => run_length(text, |char| "m=+-.0".contains(char)),
        // Go names a zone that has no abbreviation by its offset.
        sign @ (b'+' | b'-')
            if after_offset && gap > 0 && shape[..at].trim_end_matches(['0', ':']).ends_with(char::from(*sign)) =>
        {
            numeric(shape, at + gap)?.end - at - gap
        }
        _ if after_offset => {
            let name = named(shape, at + gap)?;
            let length = name.end - at - gap;
            (name.is_certain || text.len() > 2 && text[..length].ends_with('T')).then_some(length)?
        }
        _ => return None,
    };
    Some(gap + length)
}
