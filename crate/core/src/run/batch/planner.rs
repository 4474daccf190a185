//! Makes a [`Plan`] of a lambda, if it is a pure function of single values.

use super::plan::{Plan, constants};
use super::worker::Worker;
use crate::run::declare::declaration::Role;
use crate::run::node::{CallNode, Node};
use crate::run::step::args::Args;
use crate::run::step::body::{CallCode, Memo};
use crate::syntax::Operator;
use crate::table::{Array, Cell, Value, same_name};

/// What a lambda can see.
pub(crate) struct Planner<'a> {
    pub array: &'a Array,
    /// The slot of `<>`.
    pub element: usize,
    pub variables: &'a [Value],
    pub calls: &'a [CallCode],
}

impl<'a> Planner<'a> {
    pub fn plan(&self, node: &'a Node, worker: &Worker<'a>) -> Option<Plan<'a>> {
        // `&&` nests one deeper for each operand.
        const MAX_CONDITIONS: usize = 16;
        let all = |nodes: &'a [Node]| nodes.iter().map(|node| self.plan(node, worker)).collect::<Option<Vec<_>>>();
        let constant = |value: &'a Value| (!value.is_nothing()).then(|| Plan::Constant(value.cell()));
        if let Some((split, index)) = piece_of(node) {
            let index = index.map_or(Some(Plan::Constant(Cell::Nothing)), |index| self.plan(index, worker))?;
            return Some(Plan::Piece(all(&split.arguments)?.into_iter().chain([index]).collect()));
        }
        Some(match (node, self.array) {
            (Node::Constant(value), _) => return constant(value),
            (Node::Once { slot, value }, _) => {
                return constant(&self.variables[*slot]).or_else(|| self.plan(value, worker));
            }
            (Node::Variable { slot, .. }, _) if *slot != self.element => {
                return constant(&self.variables[*slot]);
            }
            (Node::Variable { .. }, Array::Items(items)) => Plan::Column(items),
            (Node::Index { target, key, .. }, Array::Table(table)) if self.is_element(target) => {
                let Plan::Constant(Cell::Text(name)) = self.plan(key, worker)? else { return None };
                let is_only_one = table.names().iter().filter(|other| same_name(other, name)).count() == 1;
                Plan::Column(
                    Some(&table.columns()[table.find(name)?]).filter(|column| is_only_one || column.is_dense())?,
                )
            }
            (Node::Index { target, key, .. }, _) => {
                Plan::Index(vec![self.plan(target, worker)?, self.plan(key, worker)?])
            }
            (Node::Interpolation(parts, _), _) => Plan::Interpolation(all(parts)?),
            (Node::Chain { operation, operands }, _) if !operation.operators[0].is_logical() => {
                Plan::Chain(operation, all(operands)?)
            }
            (Node::Chain { operation, operands }, _) if operands.len() <= MAX_CONDITIONS => {
                let decisive = operation.operators[0] == Operator::Or;
                all(operands)?.into_iter().rfold(Plan::Constant(Cell::Bool(!decisive)), |rest, condition| {
                    let decided = Plan::Constant(Cell::Bool(decisive));
                    Plan::Branch(Box::new(if decisive {
                        [condition, decided, rest]
                    } else {
                        [condition, rest, decided]
                    }))
                })
            }
            (Node::Branch { parts, .. }, _) => Plan::Branch(all(&parts[..])?.into_boxed_slice().try_into().ok()?),
            (Node::Call(call), _)
                if call.step.role == Role::JoinTexts
                    && let [Node::Array(items, _), Node::Constant(Value::Text(delimiter))] = &call.arguments[..] =>
            {
                Plan::Join(all(items)?, delimiter)
            }
            (Node::Call(call), _) if call.is_by_cell => self.call(call, worker)?,
            (Node::Call(call), _) if call.step.role == Role::Try => {
                let [statement, Node::Lambda(recover)] = &call.arguments[..] else { return None };
                let recover = Some(&recover.body).filter(|_| !recover.uses_element)?;
                Plan::Try(Box::new([self.plan(statement, worker)?, self.plan(recover, worker)?]))
            }
            _ => return None,
        })
    }

    fn is_element(&self, node: &Node) -> bool {
        matches!(node, Node::Variable { slot, .. } if *slot == self.element)
    }

    fn call(&self, node: &'a CallNode, worker: &Worker<'a>) -> Option<Plan<'a>> {
        let (Worker { context, arena, .. }, params) = (worker, node.step.params);
        let mut arguments = Vec::new();
        for (param, argument) in params.iter().zip(&node.arguments) {
            let plan = if let Node::Constant(value) = argument {
                Plan::Constant(value.cell())
            } else {
                self.plan(argument, worker)?
            };
            arguments.push(match plan {
                Plan::Constant(cell) => {
                    Plan::Constant(param.coerce(cell, context, arena).ok().filter(|cell| !param.is_voided_by(*cell))?)
                }
                varying => varying,
            });
        }
        let (code, mut prepared) = (&self.calls[node.site], None);
        if params.iter().zip(&arguments).all(|(param, argument)| !param.is_setting || argument.constant().is_some()) {
            let args = Args { node, cells: &constants(&arguments), values: &[], arena, context };
            prepared = Memo::default().get(code, &args).ok()?.cloned();
        }
        Some(Plan::Call(node, arguments, CallCode { prepared, ..*code }))
    }
}

/// The call of StringSplit that `node` takes one item of, with the index, or none for the last.
fn piece_of(node: &Node) -> Option<(&CallNode, Option<&Node>)> {
    static ZERO: Node = Node::Constant(Value::Plain(Cell::Int(0)));
    let (array, index) = match node {
        Node::Index { target, key, .. } => (&**target, Some(&**key)),
        Node::Call(call) => match call.step.role {
            Role::FirstItem => (&call.arguments[0], Some(&ZERO)),
            Role::LastItem => (&call.arguments[0], None),
            Role::ItemAt if matches!(call.arguments[1], Node::Constant(Value::Plain(Cell::Int(_)))) => {
                (&call.arguments[0], Some(&call.arguments[1]))
            }
            _ => return None,
        },
        _ => return None,
    };
    if let Node::Call(split) = array
        && split.step.role == Role::Split
    {
        Some((split, index))
    } else {
        None
    }
}
