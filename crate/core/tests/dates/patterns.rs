//! Writing in each dialect, translating, and what is said about a wrong pattern.

use datewright_core::pattern::Dialect::{self, *};
use datewright_core::pattern::{Pattern, WriteError, token_table, translate};
use datewright_core::time::{Locale, Zone};

use crate::stamp;

#[test]
fn each_token_writes_what_its_own_implementation_printed() {
    let mut lines = include_str!("printed.tsv").lines().filter(|line| !line.starts_with('#'));
    let values: Vec<_> = lines.next().unwrap().split('\t').skip(2).map(stamp).collect();
    for line in lines {
        let cells: Vec<&str> = line.split('\t').collect();
        let (dialect, locale) = cells[0].split_once(' ').unwrap_or((cells[0], ""));
        let pattern = Pattern::compile(cells[1], Dialect::parse(dialect).unwrap(), Locale::parse(locale).ok()).unwrap();
        let written: Vec<String> = values.iter().map(|&value| pattern.format(value).unwrap()).collect();
        assert_eq!(written, cells[2..], "{line}");
    }
}

#[test]
fn masks_and_named_zones_are_written() {
    let value = stamp("2024-07-07T20:05:09.12Z").in_zone(Zone::parse("America/Chicago").unwrap()).unwrap();
    let write = |pattern, dialect| Pattern::compile(pattern, dialect, None).unwrap().format(value).unwrap();
    assert_eq!(
        write(r"DD D MM M yy-mm-dd \a\t hh:nn:ss.ms x", Datamapper),
        "Sunday Sun July Jul 24-07-07 at 15:05:09.120 -05"
    );
    assert_eq!(write("hh ap xx xxx", Datamapper), "03 PM -0500 -05:00");
    assert_eq!(write("z|zzzz|v|vvvv|VV", Java), "CDT|Central Daylight Time|CT|Central Time|America/Chicago");
}

#[test]
fn an_offset_is_never_invented() {
    let (local, mut out) = (stamp("2024-07-07T20:05"), b"kept".to_vec());
    for (pattern, dialect) in [("HH zzz", Dotnet), ("u", Dotnet), ("%s", Strftime), ("15 MST", Go)] {
        assert_eq!(Pattern::compile(pattern, dialect, None).unwrap().write(local, &mut out), Err(WriteError::NoOffset));
    }
    assert_eq!(out, b"kept");
    assert_eq!(Pattern::compile("HH[XXX]", Java, None).unwrap().format(local).unwrap(), "20");
}

#[test]
fn a_pattern_is_said_in_every_dialect() {
    let all = Dialect::ALL.map(|to| translate("%d %B %Y at %H:%M %:z", Strftime, to).unwrap());
    let expected = [
        "dd MMMM yyyy 'at' HH:mm zzz",
        "%d %B %Y at %H:%M %:z",
        "dd MMMM yyyy 'at' HH:mm xxx",
        "DD MMMM YYYY [at] HH:mm Z",
        "DD FMMonth YYYY \"at\" HH24:MI TZH:TZM",
        "02 January 2006 at 15:04 -07:00",
        r"dd MM yyyy \a\t hh:nn xxx",
    ];
    assert_eq!(all, expected);
    assert_eq!(translate("%-d", Strftime, Dotnet).unwrap(), "%d");
}

#[test]
fn what_a_dialect_cannot_say_is_named() {
    let error = |pattern, from, to| translate(pattern, from, to).unwrap_err().to_string();
    assert_eq!(error("%Y-%j", Strftime, Dotnet), "dotnet cannot say '%j' (day of the year, 3 digits) in '%Y-%j'");
    // `FF9` and `TZR` are Oracle's.
    assert!(error("ss.SSSSSSSSS", Java, Postgres).contains("9 places") && error("VV", Java, Postgres).contains("'VV'"));
    assert!(error("yyyy 'Q1'", Dotnet, Go).contains("'Q1'"));
    assert!(error("HH:mm tt", Dotnet, Datamapper).contains("'HH'"));
    assert!(error("''", Dotnet, Strftime).contains("1 to 1000 bytes"));
    assert!(error(&"%F ".repeat(100), Strftime, Java).contains("1 to 1000 bytes"));
}

#[test]
fn an_unknown_token_is_named_with_a_way_out() {
    let error = |pattern, dialect| Pattern::compile(pattern, dialect, None).unwrap_err().to_string();
    assert_eq!(
        error("DD/MM/YYYY", Dotnet),
        "the dotnet pattern 'DD/MM/YYYY' has the unknown token 'DD'; it looks like the moment dialect; \
         in dotnet, write 'dd/MM/yyyy'"
    );
    assert!(error("%Y %Q", Strftime).contains("'%Q'") && error("yyyy-MM-ddTHH", Java).contains("in quotes"));
    assert!(error("yyyy 'at", Dotnet).contains("never closed") && error("d/m/yyyy", Datamapper).contains("'d'"));
}

#[test]
fn classic_slips_get_their_fix() {
    let fixed = |pattern, dialect| {
        Pattern::compile(pattern, dialect, None).unwrap().warnings().first().map(|slip| slip.fixed.clone())
    };
    for (pattern, dialect, expected) in [
        ("yyyy-mm-dd", Dotnet, "yyyy-MM-dd"),
        ("dd/mm/yyyy hh:MM:ss", Dotnet, "dd/MM/yyyy HH:mm:ss"),
        ("YYYY-MM-DD", Java, "yyyy-MM-dd"),
        ("yyyy-ww", Java, "YYYY-ww"),
        ("%G-%m-%d %I:%M", Strftime, "%Y-%m-%d %H:%M"),
        ("YYYY-MM-dd", Moment, "YYYY-MM-DD"),
        ("YYYY-MM-DD HH24:MM", Postgres, "YYYY-MM-DD HH24:MI"),
        ("HH:mm:SS", Java, "HH:mm:ss"),
        ("HH:MM:SS", Moment, "HH:mm:ss"),
        ("%H:%M:%s", Strftime, "%H:%M:%S"),
        ("yyyy-mm-dd hh:mm", Datamapper, "yyyy-mm-dd hh:nn"),
    ] {
        assert_eq!(fixed(pattern, dialect).as_deref(), Some(expected));
        assert_eq!(fixed(expected, dialect), None);
    }
    for sound in ["mm:ss", "HH:mm dd/MM/yyyy", "HH MM/dd/yyyy", "h:mm tt", "MMMM yyyy"] {
        assert_eq!(fixed(sound, Dotnet), None, "{sound}");
    }
}

/// `UPDATE=1` rewrites the table.
#[test]
fn the_manual_has_the_current_token_table() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/patterns.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let fresh = format!("{}{}", &manual[..manual.find("| meaning | example |").unwrap()], token_table());
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, &fresh).unwrap();
    } else {
        assert!(manual == fresh, "docs/patterns.md is stale; run this test with UPDATE=1");
    }
}
