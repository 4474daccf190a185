//! A [`Plan`] run over an array a batch of rows at a time, on every core.

use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering};

use bumpalo::Bump;

use super::plan::{Plan, rows_where};
use super::planner::Planner;
use super::worker::Worker;
use crate::chunks;
use crate::run::context::Context;
use crate::run::fault::{Fault, Result};
use crate::run::limits::check_column;
use crate::run::node::Node;
use crate::table::{Chunk, Column, batches};

pub(crate) enum Halt {
    Unsupported,
    /// The first batch in which a row failed.
    Among(Vec<u32>),
    TooLong(Fault),
}

pub(crate) struct Rowwise<'a> {
    pub planner: Planner<'a>,
    pub context: &'a Context,
    /// Whether a property that one item lacks is `Null`, if another has it.
    pub may_lack_properties: bool,
    pub text_limit: usize,
    /// Gets the first few rows on which a Try caught an error.
    pub caught: RefCell<Vec<u32>>,
}

/// Adds a batch to a result, and says how many bytes of text that took.
type Work<'f, T> = dyn for<'a> Fn(&'a Plan<'a>, &[u32], &Worker<'a>, &mut T) -> Result<usize> + Sync + 'f;

impl Rowwise<'_> {
    /// `node`'s value for each item.
    pub fn column(&self, node: &Node) -> std::result::Result<Column, Halt> {
        let arena = Bump::new();
        match self.plan(node, &arena)? {
            // Sharing the column saves 26%.
            Plan::Column(column) if column.is_dense() => Ok(column.clone()),
            plan => {
                let mut chunks: Vec<Chunk> = self
                    .run(&plan, Chunk::with_capacity, &|plan, rows, worker, chunk| plan.append(rows, worker, chunk))?;
                chunks.iter_mut().for_each(Chunk::shrink);
                Ok(Column::from_chunks(chunks, self.planner.array.len()))
            }
        }
    }

    /// The items for which `node` holds.
    pub fn filter(&self, node: &Node) -> std::result::Result<Vec<u32>, Halt> {
        let kept = self.run(
            &self.plan(node, &Bump::new())?,
            Vec::with_capacity,
            &|plan, rows, worker, kept: &mut Vec<u32>| {
                kept.extend(rows_where(rows, &plan.truths(rows, worker)?, true));
                Ok(0)
            },
        )?;
        Ok(kept.concat())
    }

    fn plan<'p>(&'p self, node: &'p Node, arena: &'p Bump) -> std::result::Result<Plan<'p>, Halt> {
        self.planner.plan(node, &Worker::new(self.context, arena, self.may_lack_properties)).ok_or(Halt::Unsupported)
    }

    /// One result for each chunk of rows.
    fn run<T: Send>(&self, plan: &Plan, start: fn(usize) -> T, work: &Work<T>) -> std::result::Result<Vec<T>, Halt> {
        let (settings, may_lack_properties, limit) = (self.context.settings, self.may_lack_properties, self.text_limit);
        let stored = AtomicUsize::new(0);
        let finished = chunks::map(chunks::ranges(self.planner.array.len()), |rows| {
            let (context, mut arena, mut result) = (Context::new(settings), Bump::new(), start(rows.len()));
            let mut caught = Vec::new();
            for rows in batches(rows) {
                check_column(stored.load(Ordering::Relaxed), limit).map_err(Halt::TooLong)?;
                arena.reset();
                let worker = Worker::new(&context, &arena, may_lack_properties);
                worker.caught.replace(caught);
                let Ok(bytes) = work(plan, &rows, &worker, &mut result) else { return Err(Halt::Among(rows)) };
                stored.fetch_add(bytes, Ordering::Relaxed);
                caught = worker.caught.into_inner();
            }
            Ok((result, context.take_warnings(), caught))
        });
        check_column(stored.into_inner(), limit).map_err(Halt::TooLong)?;
        let mut results = Vec::new();
        for chunk in finished {
            let (result, warnings, mut caught) = chunk?;
            warnings.into_iter().for_each(|warning| self.context.warn(warning));
            caught.sort_by_key(|(row, _)| *row);
            self.caught.borrow_mut().extend(caught.into_iter().map(|(row, _)| row));
            results.push(result);
        }
        Ok(results)
    }
}
