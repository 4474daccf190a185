//! The quick path for lambdas: a [`Plan`] run over an array a batch of rows at a time, on every core.

use bumpalo::Bump;

use super::plan::{Plan, Scope, Worker};
use crate::chunks;
use crate::run::compile::node::Node;
use crate::run::eval::context::Context;
use crate::run::fault::Result;
use crate::run::step::coerce::truth;
use crate::table::{Chunk, Column, batches};

pub(crate) enum Halt {
    Unsupported,
    /// The first batch in which a row failed.
    Among(Vec<u32>),
}

pub(crate) struct Rowwise<'a> {
    pub scope: Scope<'a>,
    pub context: &'a Context,
}

type Work<'f, T> = dyn for<'a> Fn(&'a Plan<'a>, &[u32], &Worker<'a>, &mut T) -> Result<()> + Sync + 'f;

impl Rowwise<'_> {
    /// `node`'s value for each item.
    pub fn column(&self, node: &Node) -> std::result::Result<Column, Halt> {
        let arena = Bump::new();
        match self.plan(node, &arena)? {
            Plan::Column(column) if column.is_dense() => Ok(column.clone()),
            plan => {
                let mut chunks: Vec<Chunk> = self
                    .run(&plan, Chunk::with_capacity, &|plan, rows, worker, chunk| plan.append(rows, worker, chunk))?;
                chunks.iter_mut().for_each(Chunk::shrink);
                Ok(Column::from_chunks(chunks, self.scope.array.len()))
            }
        }
    }

    /// The items for which `node` holds.
    pub fn filter(&self, node: &Node) -> std::result::Result<Vec<u32>, Halt> {
        let kept = self.run(
            &self.plan(node, &Bump::new())?,
            Vec::with_capacity,
            &|plan, rows, worker, kept: &mut Vec<u32>| {
                let start = kept.len();
                kept.extend_from_slice(rows);
                // Without a branch on the verdict, which is as good as random.
                let mut end = start;
                for (row, verdict) in rows.iter().zip(plan.eval(rows, worker)?) {
                    kept[end] = *row;
                    end += usize::from(truth(verdict)?);
                }
                kept.truncate(end);
                Ok(())
            },
        )?;
        Ok(kept.concat())
    }

    fn plan<'p>(&'p self, node: &'p Node, arena: &'p Bump) -> std::result::Result<Plan<'p>, Halt> {
        self.scope.plan(node, &Worker { context: self.context, arena }).ok_or(Halt::Unsupported)
    }

    /// One result for each chunk of rows.
    fn run<T: Send>(&self, plan: &Plan, start: fn(usize) -> T, work: &Work<T>) -> std::result::Result<Vec<T>, Halt> {
        let settings = self.context.settings;
        let finished = chunks::map(chunks::ranges(self.scope.array.len()), |rows| {
            let (context, mut arena, mut result) = (Context::new(settings), Bump::new(), start(rows.len()));
            for rows in batches(rows) {
                arena.reset();
                if work(plan, &rows, &Worker { context: &context, arena: &arena }, &mut result).is_err() {
                    return Err(Halt::Among(rows));
                }
            }
            Ok((result, context.take_warnings()))
        });
        let mut results = Vec::new();
        for chunk in finished {
            let (result, warnings) = chunk?;
            warnings.into_iter().for_each(|warning| self.context.warn(warning));
            results.push(result);
        }
        Ok(results)
    }
}
