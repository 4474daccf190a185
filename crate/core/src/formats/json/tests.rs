//! Tables of objects, which take fast paths, against the same objects read and written one by one.

use proptest::prelude::*;

use super::*;
use crate::table::DateStyle;

const SCALAR: &str = concat!(
    r"(-?(0|[1-9][0-9]{0,20})(\.[0-9]0?)?(e[0-9]{1,3})?|0[0-9]|true|null|nul|",
    r#""([a é,:}]|\\[n"/x]|\t|sixteen letters.){0,3}")"#
);

fn line() -> impl Strategy<Value = String> {
    let nested =
        format!(r#"({SCALAR}|{SCALAR}|\[ ?({SCALAR}(, {SCALAR})?)?\]|\{{"k k": \[{SCALAR}\], "(j|k k)":\{{ \}}\}})"#);
    prop::string::string_regex(&format!(r#"\{{"a": {{0,2}}{nested},"(b|b|b|a|c)":{SCALAR}\}}(|||||x)"#)).unwrap()
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn sparse_lines_come_out_as_they_went_in(rows in prop::collection::vec(prop::collection::btree_set(0..30u8, 0..4), 0..8)) {
        let line = |keys: &mut dyn Iterator<Item = u8>| {
            format!("{{{}}}\n", keys.map(|key| format!(r#""k{key}":[{key}]"#)).collect::<Vec<_>>().join(","))
        };
        let text = line(&mut (0..30)) + &rows.into_iter().map(|keys| line(&mut keys.into_iter())).collect::<String>();
        prop_assert_eq!(write_lines(&read_lines(&text.as_str().into()).unwrap(), &DateStyle::default(), None).unwrap(), text);
    }

    #[test]
    fn a_long_array_is_read_as_its_items_are(odd in line(), at in 0..20usize) {
        let mut items = vec![r#"{"a":1,"b":2}"#; 20];
        items[at] = &odd;
        let written = |value: crate::table::Value| write(value.cell(), false, &DateStyle::default(), None).unwrap();
        let one_by_one: Option<crate::table::Value> = items.iter().map(|item| read(item).ok()).collect();
        prop_assert_eq!(read(&format!("[{}]", items.join(","))).ok().map(written), one_by_one.map(written));
    }

    #[test]
    fn the_first_special_byte_is_found(text in r#"[a-zé]{0,40}(["\\\x00-\x1f][a-z"]{0,20})?"#) {
        let expected = text.bytes().position(|byte| byte < b' ' || b"\"\\".contains(&byte));
        prop_assert_eq!(strings::first_special(text.as_bytes()), expected);
    }

    #[test]
    fn lines_are_read_and_written_as_single_values_are(lines in prop::collection::vec(line(), 1..3), indented: bool) {
        let dates = DateStyle::default();
        let lines: Vec<&str> = [r#"{"a":1,"b":2}"#].into_iter().chain(lines.iter().map(String::as_str)).collect();
        let values: Option<Vec<_>> = lines.iter().map(|line| read(line).ok()).collect();
        let table = read_lines(&lines.join("\n").into()).ok();
        prop_assert_eq!(table.is_some(), values.is_some());
        if let Some((table, values)) = table.zip(values) {
            let whole = [table.into(), values.into_iter().collect::<crate::table::Value>()];
            prop_assert_eq!(whole[0].cell().depth(), whole[1].cell().depth());
            let [quick, plain] = whole.map(|value| write(value.cell(), indented, &dates, None));
            prop_assert_eq!(quick, plain);
        }
    }
}
