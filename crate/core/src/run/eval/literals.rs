//! A column's name in quotes, where the row's value in that column was meant.

use crate::run::fault::{Fault, Result};
use crate::run::node::{Lambda, Literal, Node};
use crate::spelling::nearest;
use crate::syntax::{QuickFix, quote};
use crate::table::{Array, Name, Value, find_name};

/// The names of a table's columns, or of the first item's properties.
pub fn names_in(array: &Array) -> Vec<Name> {
    match (array, array.values().next()) {
        (Array::Table(table), _) => table.names().to_vec(),
        (_, Some(Value::Entity(first))) => first.names().to_vec(),
        _ => Vec::new(),
    }
}

/// Refuses `Distinct 'k'` and `Filter ('status' == 'paid')`, which would treat every row alike.
///
/// `may_be_constant` says that the step has a use for one text on every row, as AddColumn has.
pub(crate) fn check_literals(lambda: &Lambda, array: &Array, may_be_constant: bool) -> Result<()> {
    if lambda.literals.is_empty() {
        return Ok(());
    }
    let names = names_in(array);
    let exact = lambda.literals.iter().find_map(|literal| Some((literal, &*names[find_name(&names, &literal.text)?])));
    let near = || {
        let mut compared = lambda.literals.iter().filter(|literal| literal.is_compared_with_constant);
        compared.find_map(|literal| Some((literal, nearest(&literal.text, names.iter().map(|name| &**name))?)))
    };
    let Some((Literal { text, span, is_compared_with_constant }, name)) = exact.or_else(near) else { return Ok(()) };
    let cell = format!("<>[{}]", quote(name));
    let fault = Fault::new(format!("{} is the same text for every row; the row's own value is {cell}", quote(text)))
        .fix(QuickFix::new(format!("Change to {cell}"), [(*span, cell)]))
        .at(*span);
    if *is_compared_with_constant || (matches!(lambda.body, Node::Constant(_)) && !may_be_constant) {
        return Err(fault);
    }
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('{', "{{").replace('}', "}}");
    let template = format!("$\"{escaped}\"");
    let fault = fault.hint(format!("for the text itself, write {template}"));
    Err(fault.fix(QuickFix::new("Keep the text", [(*span, template)])))
}
