//! Tables of objects, which take quick ways, against the same objects read and written one by one.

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
