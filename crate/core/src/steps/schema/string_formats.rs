//! JSON Schema's `format`, for Validate.

use std::net::{Ipv4Addr, Ipv6Addr};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::read::parse_iso;

const DATE: &str = r"\d{4}-\d\d-\d\d";
const TIME: &str = r"\d\d:\d\d:\d\d(\.\d+)?(z|[+-]\d\d:\d\d)";
const HOST: &str = r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?(\.[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?)*";
const URI_TEXT: &str = r"([a-z0-9\-._~:/?#\[\]@!$&'()*+,;=]|%[0-9a-f]{2})*";
const IRI_TEXT: &str = r#"[^\s<>"{}|\\^`]*"#;
const SCHEME: &str = "[a-z][a-z0-9+.-]*:";
const POINTER: &str = "(/([^~/]|~[01])*)*";

/// The outline that each format's text has.
static OUTLINES: LazyLock<Vec<(&str, Regex)>> = LazyLock::new(|| {
    let outlines: [(_, &[&str]); 15] = [
        ("date", &[DATE]),
        ("time", &[TIME]),
        ("date-time", &[DATE, "t", TIME]),
        ("duration", &[r"p(\d+w|(\d+y)?(\d+m)?(\d+d)?(t(\d+h)?(\d+m)?(\d+s)?)?)"]),
        ("email", &[r#"([\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*|"[^"]*")@("#, HOST, r"|\[.+\])"]),
        ("idn-email", &[r"[^@\s]+@[^@\s]+"]),
        ("hostname", &[HOST]),
        ("idn-hostname", &[r"[^\s./@:]+(\.[^\s./@:]+)*"]),
        ("uri", &[SCHEME, URI_TEXT]),
        ("uri-reference", &[URI_TEXT]),
        ("iri", &[SCHEME, IRI_TEXT]),
        ("iri-reference", &[IRI_TEXT]),
        ("uuid", &["[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"]),
        ("json-pointer", &[POINTER]),
        ("relative-json-pointer", &[r"(0|[1-9]\d*)(#|", POINTER, ")"]),
    ];
    let compile =
        |parts: &[&str]| Regex::new(&format!("(?i)^(?:{})$", parts.concat())).expect("these patterns are tested");
    outlines.into_iter().map(|(name, parts)| (name, compile(parts))).collect()
});

/// Whether `text` has `format`. As JSON Schema says, a format that is not known holds of anything.
pub fn has_format(text: &str, format: &str) -> bool {
    let has_outline =
        OUTLINES.iter().find(|(name, _)| *name == format).is_none_or(|(_, outline)| outline.is_match(text));
    has_outline
        && match format {
            "date" | "date-time" => parse_iso(&text.to_ascii_uppercase()).is_some(),
            "time" => {
                !text.starts_with("24") && parse_iso(&format!("2016-12-31T{}", text.to_ascii_uppercase())).is_some()
            }
            "duration" => !text.ends_with(['p', 'P', 't', 'T']),
            "ipv4" => text.parse::<Ipv4Addr>().is_ok(),
            "ipv6" => text.parse::<Ipv6Addr>().is_ok(),
            "regex" => Regex::new(text).is_ok(),
            _ => true,
        }
}
