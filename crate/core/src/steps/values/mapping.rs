//! ArrayMap. On a table, a lambda that builds or edits the row becomes work on whole columns, which
//! saves 95% of a job that adds a property.

use crate::run::{Lambda, Node, Role};
use crate::steps::prelude::*;

pub(crate) fn map(call: &mut Call, array: &Array, function: Function) -> Result<Value> {
    let (Array::Table(table), Some(lambda)) = (array, call.lambda(function)) else {
        return Ok(Value::Array(Array::Items(call.map(function, array)?)));
    };
    if let Some(mapped) = by_columns(call, lambda, &lambda.body, array, table)? {
        return Ok(mapped.into());
    }
    let results = call.map(function, array)?;
    if results.is_empty() || !results.cells().all(|result| matches!(result, Cell::Entity(_))) {
        return Ok(Value::Array(Array::Items(results)));
    }
    Ok(table.with_columns(Array::Items(results).to_table()?.named_columns()).into())
}

/// The table whose rows are `node`'s values, if `node` is of a form that can be worked out a column at a time.
fn by_columns(call: &mut Call, lambda: &Lambda, node: &Node, array: &Array, table: &Table) -> Result<Option<Table>> {
    match node {
        Node::Variable { slot, .. } if *slot == lambda.element => Ok(Some(table.clone())),
        Node::Entity(properties, _) => {
            let mut columns = Vec::new();
            for (name, value) in properties {
                let Some(column) = call.map_by_batch(lambda, value, array)? else { return Ok(None) };
                columns.push((name.clone(), column));
            }
            Ok(Some(table.with_columns(columns)))
        }
        Node::Constant(_) | Node::Once { .. } => {
            let Some(Value::Entity(entity)) = call.constant(node).filter(|_| !table.is_empty()) else {
                return Ok(None);
            };
            let repeated = |value| Column::from(vec![value]).pick(vec![0; table.len()]);
            let is_small = entity.properties().all(|(_, cell)| !matches!(cell, Cell::Text(text) if text.len() > 256));
            Ok(is_small.then(|| {
                table.with_columns(entity.to_pairs().into_iter().map(|(name, value)| (name, repeated(value))))
            }))
        }
        Node::Chain { operation, operands } if operation.only_adds() => merge(call, lambda, operands, array, table),
        Node::Call(join) if join.step.role == Role::JoinEntities => match &join.arguments[0] {
            Node::Array(parts, _) => merge(call, lambda, parts, array, table),
            _ => Ok(None),
        },
        Node::Call(edit) if matches!(edit.step.role, Role::SetProperty | Role::RemoveProperty) => {
            let [row, Node::Constant(Value::Text(name)), rest @ ..] = &edit.arguments[..] else { return Ok(None) };
            let Some(mut edited) = by_columns(call, lambda, row, array, table)? else { return Ok(None) };
            let [value] = rest else { return Ok(Some(edited.without(edited.find(name).as_slice()))) };
            Ok(call.map_by_batch(lambda, value, array)?.map(|column| {
                edited.set(name, column);
                edited
            }))
        }
        _ => Ok(None),
    }
}

fn merge(call: &mut Call, lambda: &Lambda, parts: &[Node], array: &Array, table: &Table) -> Result<Option<Table>> {
    let mut merged = table.with_columns([]);
    for part in parts {
        let Some(part) = by_columns(call, lambda, part, array, table)? else { return Ok(None) };
        if merged.names().is_empty() {
            merged = part;
        } else if part.columns().iter().all(Column::is_dense) {
            part.named_columns().for_each(|(name, column)| merged.set(&name, column));
        } else {
            return Ok(None);
        }
    }
    Ok(Some(merged))
}
