//! Lengths and positions count characters, so no step can split one.

use std::iter::repeat_n;

use crate::run::{Role, check_items, check_length, join_item};
use crate::steps::prelude::*;

choices!(Sides = "TrimSide" as fn(&str) -> &str { "Start" => str::trim_start, "End" => str::trim_end, "Both" => str::trim });
// How many halves of the filling go first.
choices!(PadSides = "PadSide" as usize { "Start" => 2, "End" => 0, "Both" => 1 });
choices!(Cases = "TextCase" as fn(&str) -> String {
    "Upper" => str::to_uppercase,
    "Lower" => str::to_lowercase,
    "Title" => title_case,
});

const fn the_text(names: &'static str) -> Arg<&'static str> {
    arg(names, "The text.")
}

const FILL: Arg<&str> = arg("With", "The character to fill with.").or("' '");
const SEARCHED: Arg<&str> = the_text("String/In/InString");
const SOUGHT: Arg<&str> = arg("SubString/Of", "What to look for.");

pub static STEPS: &[Step] = &[
    step! {
        "StringLength/StrLen",
        "Counts characters.",
        (text: the_text("String/Of")) -> Type::Int,
        cell |_| Ok(Cell::Int(text.chars().count() as i64)),
    }
    .example("StringLength 'août'", "4"),
    step! {
        "StringIsEmpty/IsStringEmpty",
        "Tells whether text is empty, only spaces, or Null.",
        (text: arg::<Cell>("String", "The text.")) -> Type::Bool,
        cell |_| Ok(Cell::Bool(text.is_blank())),
    }
    .example("StringIsEmpty ' '", "True"),
    step! {
        "StringJoin/JoinStrings",
        "Joins items into one text. A Null adds nothing between its delimiters.",
        (
            items: arg::<&Array>("Strings", "The items."),
            delimiter: arg::<&str>("Delimiter/Using", "What goes between them.").or("''"),
        ) -> Type::Text,
        cell |args| args.write(|out| {
            items.values().enumerate().try_for_each(|(index, item)| join_item(index, item.cell(), delimiter, out))
        }),
    }
    .role(Role::JoinTexts)
    .example("StringJoin ['09', '30'] ':'", "09:30"),
    step! {
        "StringSplit/SplitString",
        "Cuts text at each delimiter. Empty pieces stay.",
        (text: the_text("String"), delimiter: arg::<&str>("Delimiter/Using", "Where to cut.")) -> Type::Array,
        whole |_| {
            let most = if delimiter.is_empty() { 1 } else { usize::MAX };
            check_items(text.splitn(most, delimiter).count() as u64)?;
            Ok(text.splitn(most, delimiter).map(Value::from).collect())
        },
    }
    .role(Role::Split)
    .example("StringSplit '09:30' ':'", "[\"09\", \"30\"]"),
    step! {
        "StringTrim/TrimString",
        "Removes spaces from the ends.",
        (text: the_text("String"), trim: arg::<Sides>("Side", "Which end.").or("'Both'")) -> Type::Text,
        cell |_| Ok(Cell::Text(trim(text))),
    }
    .example("StringTrim '  May '", "May"),
    step! {
        "StringPad/Pad",
        "Fills text, or a number, up to a length. Longer text stays whole, and zeros go after a number's sign.",
        (
            value: arg::<Cell>("String", "The text."),
            length: arg::<i64>("Length", "How many characters it is to have."),
            fill: FILL,
            ends: arg::<PadSides>("Side", "Where to fill.").or("'Start'"),
        ) -> Type::Text,
        cell |args| if value.is_null() { Ok(Cell::Null) } else { args.write(|out| pad(value, length, fill, ends, out)) },
    }
    .keywords("leading zeros, zero fill, fixed width")
    .full_build_only()
    .example("StringPad 517 4 '0'", "0517"),
    step! {
        "StringToCase/ToCase/ChangeCase",
        "Changes letter case.",
        (text: the_text("String/Of"), change: arg::<Cases>("Case/To", "The new case.")) -> Type::Text,
        cell |args| args.text(&change(text)),
    }
    .full_build_only()
    .example("StringToCase 'new YEAR' 'Title'", "New Year"),
    step! {
        "StringContains/DoesString/DoesStringContain",
        "Tells whether text contains other text.",
        (
            text: the_text("String"),
            part: arg::<&str>("Substring/Contain", "What to look for."),
            ignore_case: arg::<bool>("IgnoreCase", "Whether letter case is ignored.").or("false"),
        ) -> Type::Bool,
        cell |_| {
            Ok(Cell::Bool(if ignore_case { text.to_lowercase().contains(&part.to_lowercase()) } else { text.contains(part) }))
        },
    }
    .example("StringContains 'Sunday' 'day'", "True"),
    step! {
        "StringFind/IndexOfSubstring/FindInstance",
        "Gives where other text first starts, from 0, or -1.",
        (text: SEARCHED, part: SOUGHT) -> Type::Int,
        cell |_| Ok(in_characters(text, text.find(part))),
    }
    .full_build_only()
    .example("StringFind '1/2/2024' '/'", "1"),
    step! {
        "StringFindLast/LastIndexOfSubstring/FindLastSubstring/FindLastInstance",
        "Gives where other text last starts, from 0, or -1.",
        (text: SEARCHED, part: SOUGHT) -> Type::Int,
        cell |_| Ok(in_characters(text, text.rfind(part))),
    }
    .full_build_only()
    .example("StringFindLast '1/2/2024' '/'", "3"),
    step! {
        "StringSubstring/GetSubstring",
        "Gives part of a text. The length comes before the position.",
        (
            text: the_text("String/From"),
            length: arg::<i64>("Length", "How many characters."),
            index: arg::<i64>("Index", "Where they start, from 0.").or("0"),
        ) -> Type::Text,
        cell |_| substring(text, index, length),
    }
    .example("StringSubstring '20240517' 2 4", "05"),
    step! {
        "CharAtIndex/GetLetter",
        "Gives one character.",
        (text: the_text("String/From"), index: arg::<i64>("Index/AtIndex", "Its position, from 0.")) -> Type::Text,
        cell |_| substring(text, index, 1),
    }
    .example("CharAtIndex 'March' 2", "r"),
];

fn pad(value: Cell, length: i64, fill: &str, halves_first: usize, out: &mut Vec<u8>) -> Result<()> {
    if fill.chars().count() != 1 {
        return Err(Fault::new(format!("With must be one character, not {}", Cell::Text(fill).describe())).about(FILL));
    }
    let text = value.to_string();
    let missing = usize::try_from(length.max(0)).unwrap_or(usize::MAX).saturating_sub(text.chars().count());
    check_length(missing.saturating_mul(fill.len()))?;
    let has_sign = fill == "0" && text.starts_with(['-', '+']) && value.number().is_some();
    let ((sign, rest), before) = (text.split_at(has_sign.into()), missing * halves_first / 2);
    let parts = [sign].into_iter().chain(repeat_n(fill, before)).chain([rest]).chain(repeat_n(fill, missing - before));
    parts.for_each(|part| out.extend_from_slice(part.as_bytes()));
    Ok(())
}

fn title_case(text: &str) -> String {
    let words =
        text.split_inclusive(|character: char| !character.is_alphanumeric() && !matches!(character, '\'' | '’'));
    let capitalize = |word: &str| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + &rest.to_lowercase()
    };
    words.map(capitalize).collect()
}

fn in_characters(text: &str, offset: Option<usize>) -> Cell<'static> {
    Cell::Int(offset.map_or(-1, |offset| text[..offset].chars().count() as i64))
}

fn substring(text: &str, index: i64, length: i64) -> Result<Cell<'_>> {
    let offset = |text: &str, characters: i64| {
        text.char_indices().map(|(offset, _)| offset).chain([text.len()]).nth(characters.try_into().ok()?)
    };
    let part = offset(text, index).map(|start| &text[start..]).and_then(|rest| Some(&rest[..offset(rest, length)?]));
    part.map(Cell::Text).ok_or_else(|| {
        let (shown, count) = (Cell::Text(text).describe(), text.chars().count());
        Fault::new(format!("{shown} has {count} characters, too few for {length} from index {index}"))
    })
}
