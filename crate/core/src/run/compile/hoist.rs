//! Marks the parts of a lambda that are the same for every element, so that each is worked out once.

use crate::run::declare::param::Type;
use crate::run::node::{Lambda, Node};
use crate::table::Value;

/// For a node that reads no variable which changes from one element to the next.
const INVARIANT: usize = usize::MAX;
/// For a node that has to be run each time.
const VARYING: usize = 0;

struct Hoister<'h> {
    /// Slots from this one up belong to the lambda.
    element: usize,
    /// The outer variables that it, or a lambda in it, assigns.
    assigned: Vec<usize>,
    /// Whether it could write a file that it also reads.
    has_effects: bool,
    new_slot: &'h mut dyn FnMut() -> usize,
    kept: Vec<usize>,
}

pub(super) fn hoist(lambda: &mut Lambda, has_effects: bool, new_slot: &mut dyn FnMut() -> usize) {
    let mut hoister =
        Hoister { element: lambda.element, assigned: lambda.assigned.clone(), has_effects, new_slot, kept: Vec::new() };
    if hoister.visit(&mut lambda.body) == INVARIANT {
        hoister.keep(&mut lambda.body);
    }
    lambda.kept = hoister.kept;
}

impl Hoister<'_> {
    /// The lowest slot of the lambda that `node` depends on. If there is one, its invariant children are marked.
    fn visit(&mut self, node: &mut Node) -> usize {
        let (own, binds) = match node {
            Node::Variable { slot, .. } | Node::Assign { slot, .. } if *slot >= self.element => (*slot, INVARIANT),
            Node::Variable { slot, .. } | Node::Assign { slot, .. } if self.assigned.contains(slot) => {
                (VARYING, INVARIANT)
            }
            Node::Call(call) if call.step.returns == Type::Nothing || (self.has_effects && call.step.reads_data()) => {
                (VARYING, INVARIANT)
            }
            Node::Lambda(inner) => {
                self.assigned.extend(&inner.assigned);
                (INVARIANT, inner.element)
            }
            _ => (INVARIANT, INVARIANT),
        };
        let mut children = node.children_mut();
        let lowest: Vec<usize> = children.iter_mut().map(|child| self.visit(child)).collect();
        // What depends only on an inner lambda's own element is invariant once that lambda is included.
        let depends_on = lowest.iter().copied().filter(|slot| *slot < binds).fold(own, usize::min);
        if depends_on != INVARIANT || binds != INVARIANT {
            let invariant = children.into_iter().zip(lowest).filter(|(_, slot)| *slot == INVARIANT);
            invariant.for_each(|(child, _)| self.keep(child));
        }
        depends_on
    }

    fn kept_slot(&mut self) -> usize {
        let slot = (self.new_slot)();
        self.kept.push(slot);
        slot
    }

    fn keep(&mut self, node: &mut Node) {
        match node {
            Node::Constant(_) | Node::Variable { .. } | Node::Lambda(_) => {}
            // An inner lambda keeps it already. Wrapped again by each outer one, it would nest as deep as their square.
            Node::Once { slot, .. } => *slot = self.kept_slot(),
            _ => {
                let slot = self.kept_slot();
                *node = Node::Once { slot, value: Box::new(std::mem::replace(node, Node::Constant(Value::NOTHING))) };
            }
        }
    }
}
