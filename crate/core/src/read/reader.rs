//! Options, compiled, with all that has been worked out about shapes so far.

use std::sync::{Arc, Mutex};

use super::evidence::gathered::Evidence;
use super::evidence::rules::Rules;
use super::options::{ReadOptions, Setting};
use super::plan::formats::lock;
use super::plan::planner::Planner;
use super::value::workspace::Workspace;
use crate::pattern::{PatternError, Slip};

/// Clones share their work.
#[derive(Clone)]
pub struct DateReader(Arc<Shared>);

struct Shared {
    plans: Arc<Plans>,
    /// That of the column whose cells are read. There is none at first.
    evidence: Arc<Evidence>,
    rules: Rules,
    variants: Variants<DateReader>,
}

struct Plans {
    planner: Planner,
    /// A cache for each thread that has read at the same time.
    #[expect(clippy::vec_box, reason = "each is a kilobyte, and moves in and out often")]
    idle: Mutex<Vec<Box<Workspace>>>,
    variants: Variants<Option<Arc<Plans>>>,
}

/// What has been made for one setting more. Every flagged cell of a column asks for the same few.
type Variants<T> = Mutex<Vec<(Setting, T)>>;

fn variant<T: Clone>(variants: &Variants<T>, setting: &Setting, make: impl FnOnce() -> T) -> T {
    const KEPT: usize = 64;
    let variants = &mut *lock(variants);
    if let Some((_, made)) = variants.iter().find(|(known, _)| known == setting) {
        return made.clone();
    }
    variants.truncate(KEPT - 1);
    variants.push((setting.clone(), make()));
    variants[variants.len() - 1].1.clone()
}

impl Plans {
    fn new(options: &ReadOptions) -> Result<Arc<Self>, PatternError> {
        Ok(Arc::new(Self { planner: Planner::new(options)?, idle: Mutex::default(), variants: Mutex::default() }))
    }
}

impl DateReader {
    pub fn new(options: &ReadOptions) -> Result<Self, PatternError> {
        Ok(Self::of(Plans::new(options)?, Arc::new(options.clone()), Arc::default()))
    }

    fn of(plans: Arc<Plans>, options: Arc<ReadOptions>, evidence: Arc<Evidence>) -> Self {
        let rules = Rules::new(options, &evidence);
        Self(Arc::new(Shared { plans, evidence, rules, variants: Mutex::default() }))
    }

    /// For a named format, where no result hangs on the century of a two-digit year.
    pub fn without_clock(format: &'static str) -> Self {
        let options = ReadOptions { formats: vec![format.to_owned()], ..ReadOptions::without_clock() };
        Self::new(&options).expect("a name is no wrong pattern")
    }

    /// This reader, for cells of the column that showed `evidence`.
    pub fn given(&self, evidence: Evidence) -> Self {
        Self::of(self.0.plans.clone(), self.rules().options.clone(), Arc::new(evidence))
    }

    /// This reader with one setting more, so that what is offered is tried just as it would then be run.
    pub fn with(&self, setting: &Setting) -> Self {
        variant(&self.0.variants, setting, || {
            let options = self.options().clone().with(setting);
            let plans = &self.0.plans;
            let new_plans = || variant(&plans.variants, setting, || Plans::new(&options).ok());
            let plans = Planner::depends_on(setting).then(new_plans).flatten().unwrap_or_else(|| plans.clone());
            Self::of(plans, Arc::new(options), self.0.evidence.clone())
        })
    }

    pub(super) fn without_source_zone(&self) -> Self {
        let options = ReadOptions { source_zone: None, ..self.options().clone() };
        Self::of(self.0.plans.clone(), Arc::new(options), self.0.evidence.clone())
    }

    pub fn options(&self) -> &ReadOptions {
        &self.rules().options
    }

    /// The likely slips in the patterns.
    pub fn warnings(&self) -> &[Slip] {
        &self.planner().warnings
    }

    pub(super) fn planner(&self) -> &Planner {
        &self.0.plans.planner
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.0.rules
    }

    pub(super) fn evidence(&self) -> &Evidence {
        &self.0.evidence
    }

    pub(super) fn take_workspace(&self) -> Box<Workspace> {
        lock(&self.0.plans.idle).pop().unwrap_or_default()
    }

    pub(super) fn give_back(&self, workspace: Box<Workspace>) {
        lock(&self.0.plans.idle).push(workspace);
    }
}
