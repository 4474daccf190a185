//! `<x> = <x> + more`, done where `<x>` lies. Copying it each time would make a loop's time grow with its square.

use super::machine::Machine;
use crate::run::declare::declaration::Role;
use crate::run::declare::param::Type;
use crate::run::node::Node;
use crate::syntax::MAX_DEPTH;
use crate::table::{Array, Cell, MAX_ITEMS, MAX_TEXT_BYTES, Value};

/// Ways to make a value from an old one and some more.
#[derive(Clone, Copy)]
enum Growth {
    Add,
    JoinArrays,
    JoinEntities,
    Interpolate,
    SetProperty,
}

impl Machine<'_> {
    /// Extends a variable where it lies. What it adds has no effects, so the plain way can follow if this gives up.
    pub(super) fn grow(&mut self, slot: usize, value: &Node) -> Option<()> {
        fn has_effects(node: &Node) -> bool {
            let is_itself = matches!(node, Node::Assign { .. })
                || matches!(node, Node::Call(call) if call.step.returns == Type::Nothing || call.is_traced || call.step.reads_data());
            is_itself || node.children().into_iter().any(has_effects)
        }
        let (growth, operands) = growth_of(slot, value)
            .filter(|_| matches!(self.variables[slot], Value::Text(_) | Value::Array(_) | Value::Entity(_)))?;
        let is_plain = !operands.iter().any(has_effects) && !matches!(value, Node::Call(call) if call.is_traced);
        let more = is_plain.then(|| self.eval_all(&operands[1..]))?.ok()?;
        grow(&mut self.variables[slot], growth, &more)
    }
}

/// How `value` extends the variable in `slot`, if it does, and its operands, of which that variable is the first.
fn growth_of(slot: usize, value: &Node) -> Option<(Growth, &[Node])> {
    let (growth, operands) = match value {
        Node::Chain { operation, operands } if operation.only_adds() => (Growth::Add, operands),
        Node::Interpolation(parts, _) => (Growth::Interpolate, parts),
        Node::Call(call) => match (call.step.role, call.arguments.first()?) {
            (Role::SetProperty, _) => (Growth::SetProperty, &call.arguments),
            (Role::JoinArrays, Node::Array(items, _)) => (Growth::JoinArrays, items),
            (Role::JoinEntities, Node::Array(items, _)) => (Growth::JoinEntities, items),
            _ => return None,
        },
        _ => return None,
    };
    matches!(operands.first()?, Node::Variable { slot: read, .. } if *read == slot).then_some((growth, operands))
}

/// Extends `value` by `more` if that is plain to do. Otherwise it changes nothing, and gives `None`.
fn grow(value: &mut Value, growth: Growth, more: &[Value]) -> Option<()> {
    /// Shorter text is cheap to copy, and could be a number.
    const LONG_TEXT: usize = 64;
    match (value, growth, more) {
        (Value::Text(text), Growth::Add | Growth::Interpolate, _) if text.len() >= LONG_TEXT => {
            let mut added = Vec::new();
            for part in more {
                (matches!(growth, Growth::Interpolate) || matches!(part, Value::Text(_))).then_some(())?;
                part.cell().interpolate(&mut added);
                (text.len() + added.len() <= MAX_TEXT_BYTES).then_some(())?;
            }
            text.push_str(str::from_utf8(&added).ok()?);
            Some(())
        }
        (Value::Array(Array::Items(items)), Growth::Add | Growth::JoinArrays, [Value::Array(added)])
            if items.len() + added.len() <= MAX_ITEMS =>
        {
            items.extend_in_place(added.values())
        }
        (Value::Entity(entity), Growth::Add | Growth::JoinEntities, [Value::Entity(added)]) => {
            entity.set_in_place(added.to_pairs())
        }
        (Value::Entity(entity), Growth::SetProperty, [name, new]) if new.cell().depth() < MAX_DEPTH => {
            match name.cell() {
                name @ (Cell::Text(_) | Cell::Int(_) | Cell::Date(_)) => {
                    entity.set_in_place([(name.to_string().into(), new.clone())])
                }
                _ => None,
            }
        }
        _ => None,
    }
}
