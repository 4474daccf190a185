//! Lengths and positions count characters, so no step can split one.

use crate::run::eval::operators::{check_items, check_length};
use crate::steps::prelude::*;

static SIDES: Choices = Choices { name: "TrimSide", values: &["Start", "End", "Both"] };
static CASES: Choices = Choices { name: "TextCase", values: &["Upper", "Lower", "Title"] };

pub(crate) const fn text(names: &'static str) -> Param {
    param(names, Type::Text, "The text.")
}

pub(crate) const IGNORE_CASE: Param = param("IgnoreCase", Type::Bool, "Whether letter case is ignored.").or("false");
const SEARCH: &[Param] = &[text("String/In/InString"), param("SubString/Of", Type::Text, "What to look for.")];

pub static STEPS: &[Step] = &[
    step(
        "StringLength/StrLen",
        "Counts characters.",
        &[text("String/Of")],
        Type::Int,
        Body::Cell(|rows| rows.each(|args| Ok(Cell::Int(args.first::<1>()[0].as_text().chars().count() as i64)))),
    )
    .example("StringLength 'août'", "4"),
    step(
        "StringIsEmpty/IsStringEmpty",
        "Tells whether text is empty, only spaces, or Null.",
        &[param("String", Type::Any, "The text.")],
        Type::Bool,
        Body::Cell(|rows| rows.each(|args| Ok(Cell::Bool(args.first::<1>()[0].is_blank())))),
    )
    .example("StringIsEmpty ' '", "True"),
    step(
        "StringJoin/JoinStrings",
        "Joins items into one text. A Null adds nothing between its delimiters.",
        &[
            param("Strings", Type::Array, "The items."),
            param("Delimiter/Using", Type::Text, "What goes between them.").or("''"),
        ],
        Type::Text,
        Body::Cell(|rows| rows.each(join)),
    )
    .example("StringJoin ['09', '30'] ':'", "09:30"),
    step(
        "StringSplit/SplitString",
        "Cuts text at each delimiter. Empty pieces stay.",
        &[text("String"), param("Delimiter/Using", Type::Text, "Where to cut.")],
        Type::Array,
        Body::Whole(|call| {
            let [text, delimiter] = call.first().map(Cell::as_text);
            let most = if delimiter.is_empty() { 1 } else { usize::MAX };
            check_items(text.splitn(most, delimiter).count() as u64)?;
            Ok(text.splitn(most, delimiter).map(Value::from).collect())
        }),
    )
    .example("StringSplit '09:30' ':'", "[\"09\", \"30\"]"),
    step(
        "StringTrim/TrimString",
        "Removes spaces from the ends.",
        &[text("String"), param("Side", Type::Choice(&SIDES), "Which end.").or("'Both'")],
        Type::Text,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [text, side] = args.first();
                Ok(Cell::Text(side.as_choice::<fn(&str) -> &str>(&[str::trim_start, str::trim_end, str::trim])(
                    text.as_text(),
                )))
            })
        }),
    )
    .example("StringTrim '  May '", "May"),
    step(
        "StringToCase/ToCase/ChangeCase",
        "Changes letter case.",
        &[text("String/Of"), param("Case/To", Type::Choice(&CASES), "The new case.")],
        Type::Text,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [text, case] = args.first();
                args.text(&case.as_choice::<fn(&str) -> String>(&[str::to_uppercase, str::to_lowercase, title_case])(
                    text.as_text(),
                ))
            })
        }),
    )
    .example("StringToCase 'new YEAR' 'Title'", "New Year"),
    step(
        "StringContains/DoesString/DoesStringContain",
        "Tells whether text contains other text.",
        &[text("String"), param("Substring/Contain", Type::Text, "What to look for."), IGNORE_CASE],
        Type::Bool,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [text, part, ignore_case] = args.first();
                let (text, part) = (text.as_text(), part.as_text());
                Ok(Cell::Bool(if ignore_case.as_bool() {
                    text.to_lowercase().contains(&part.to_lowercase())
                } else {
                    text.contains(part)
                }))
            })
        }),
    )
    .example("StringContains 'Sunday' 'day'", "True"),
    step(
        "StringFind/IndexOfSubstring/FindInstance",
        "Gives where other text first starts, from 0, or -1.",
        SEARCH,
        Type::Int,
        Body::Cell(|rows| rows.each(|args| find(args, |text, part| text.find(part)))),
    )
    .example("StringFind '1/2/2024' '/'", "1"),
    step(
        "StringFindLast/LastIndexOfSubstring/FindLastSubstring/FindLastInstance",
        "Gives where other text last starts, from 0, or -1.",
        SEARCH,
        Type::Int,
        Body::Cell(|rows| rows.each(|args| find(args, |text, part| text.rfind(part)))),
    )
    .example("StringFindLast '1/2/2024' '/'", "3"),
    step(
        "StringSubstring/GetSubstring",
        "Gives part of a text. The length comes before the position.",
        &[
            text("String/From"),
            param("Length", Type::Int, "How many characters."),
            param("Index", Type::Int, "Where they start, from 0.").or("0"),
        ],
        Type::Text,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [text, length, index] = args.first();
                substring(text.as_text(), index.as_int(), length.as_int())
            })
        }),
    )
    .example("StringSubstring '20240517' 2 4", "05"),
    step(
        "CharAtIndex/GetLetter",
        "Gives one character.",
        &[text("String/From"), param("Index/AtIndex", Type::Int, "Its position, from 0.")],
        Type::Text,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [text, index] = args.first();
                substring(text.as_text(), index.as_int(), 1)
            })
        }),
    )
    .example("CharAtIndex 'March' 2", "r"),
];

fn join<'a>(args: &Args<'_, 'a>) -> Result<Cell<'a>> {
    let [items, delimiter] = args.first();
    args.write(|out| {
        for (index, item) in items.as_array().values().enumerate() {
            out.extend_from_slice(if index > 0 { delimiter.as_text().as_bytes() } else { b"" });
            item.cell().given().into_iter().for_each(|item| item.interpolate(out));
            check_length(out.len())?;
        }
        Ok(())
    })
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

fn find<'a>(args: &Args<'_, 'a>, search: fn(&str, &str) -> Option<usize>) -> Result<Cell<'a>> {
    let [text, part] = args.first().map(Cell::as_text);
    Ok(Cell::Int(search(text, part).map_or(-1, |offset| text[..offset].chars().count() as i64)))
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
