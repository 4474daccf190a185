use crate::run::node::{CallNode, Node};
use crate::run::step::body::CallCode;

pub(crate) struct Program {
    pub root: Node,
    /// Each slot's variable. The first is `data`.
    pub variables: Vec<String>,
    /// The code for each call, by its site.
    pub calls: Vec<CallCode>,
    pub traced_calls: usize,
}

impl Program {
    /// Whether `call` gives the script's own value.
    pub fn ends_with(&self, call: &CallNode) -> bool {
        let mut last = &self.root;
        while let Node::Sequence(steps) = last
            && let Some((step, _)) = steps.last()
        {
            last = step;
        }
        matches!(last, Node::Call(last) if last.site == call.site)
    }
}
