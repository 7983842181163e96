//! The override for a set of jobs: few entries that give those jobs, their producers and nothing else.

mod choice;
mod cover;
mod expansion;
mod failed;
mod points;
mod rewrite;
mod smoke;

pub use choice::{OverrideChoice, OverrideRefusal};
pub use rewrite::place_override;
pub use rewrite::rewrite_override;
pub(crate) use smoke::smoke_jobs;

use fanout_matrix::{Job, Role, Workspace, override_block};
use fanout_syntax::{Order, VERSION, counted};
use rustc_hash::FxHashSet;

use crate::diff::JobKey;
use crate::run::FailureReport;
use expansion::expand_each;
use points::Space;

fanout_syntax::reports! {
    /// Entries for `override`, with what expanding them gives.
    pub struct OverrideReport {
        pub version: u32,
        /// Such as "3 entries run 38 jobs and 4 producers."
        pub summary: String,
        /// Each in flow style on one line, without its dash.
        pub entries: Vec<String>,
        /// How many of the jobs that were asked for the entries give.
        pub jobs: usize,
        /// How many other jobs they give because those wait for them.
        pub producers: usize,
        /// Jobs that come along unasked, since `needs` and `job_map` allow no entry without them.
        pub extra: Vec<String>,
        /// Jobs that were asked for, and that no entry gives.
        pub missing: Vec<String>,
        /// For a smoke override: what the change would run and the entries do not, in sentences.
        pub left_out: Vec<String>,
        /// For a run's failures: each with its reproduction, and the inputs for the bisect workflow.
        pub failures: Vec<FailureReport>,
        /// Why some of a run's failures may be left out, such as partial evidence.
        pub warnings: Vec<String>,
        /// The text of the matrix with these entries under `override`, if it was asked for.
        pub matrix: Option<String>,
    }
}

impl OverrideReport {
    /// The jobs may be of several plans of one matrix. Every count comes from expanding the result.
    pub fn for_jobs<'a>(jobs: impl IntoIterator<Item = Job<'a>>) -> Self {
        let mut wanted = FxHashSet::default();
        let mut jobs: Vec<_> = jobs.into_iter().collect();
        jobs.retain(|job| wanted.insert(JobKey::of(job)));
        // A consumer's entry brings its producer, so producers are seen to last.
        jobs.order_by_key(|job| job.role == Role::Producer);
        let mut report = Self {
            version: VERSION,
            summary: "There are no jobs to run.".into(),
            entries: Vec::new(),
            jobs: 0,
            producers: 0,
            extra: Vec::new(),
            missing: Vec::new(),
            left_out: Vec::new(),
            failures: Vec::new(),
            warnings: Vec::new(),
            matrix: None,
        };
        if let Some(first) = jobs.first() {
            report.entries = fewest_entries(&first.plan.workspace, &jobs);
            report.count(first, &jobs, &wanted);
        }
        report
    }

    /// The entries as list items, indented to stand under `override:` in CCCL's file.
    pub fn items(&self) -> String {
        let block = self.block();
        block.split_inclusive('\n').skip(1).collect()
    }

    /// The `override:` key with the entries, to replace that line of the file.
    pub fn block(&self) -> String {
        override_block(self.entries.iter().cloned())
    }

    fn count(&mut self, first: &Job, jobs: &[Job], wanted: &FxHashSet<JobKey>) {
        let plan = expansion::expand(&first.plan.workspace, &self.entries);
        let mut given = FxHashSet::default();
        for job in plan.jobs().filter(|job| given.insert(JobKey::of(job))) {
            if wanted.contains(&JobKey::of(&job)) {
                self.jobs += 1;
            } else if job.role == Role::Producer {
                self.producers += 1;
            } else {
                self.extra.push(label(&job));
            }
        }
        let lacking = jobs.iter().filter(|job| !given.contains(&JobKey::of(job)));
        self.missing = lacking.map(label).collect();
        self.summary = self.sentence();
    }

    fn sentence(&self) -> String {
        let verb = if self.entries.len() == 1 {
            "runs"
        } else {
            "run"
        };
        let entries = counted(self.entries.len(), "entry");
        let mut sentence = format!("{entries} {verb} {}", counted(self.jobs, "job"));
        if self.producers > 0 {
            sentence += &format!(" and {}", counted(self.producers, "producer"));
        }
        sentence += ".";
        if !self.extra.is_empty() {
            let extra = counted(self.extra.len(), "other job");
            sentence += &format!(" A project's `job_map` also brings {extra}.");
        }
        if !self.missing.is_empty() {
            let missing = counted(self.missing.len(), "chosen job");
            sentence += &format!(" No entry can give the remaining {missing}.");
        }
        sentence
    }
}

fn label(job: &Job) -> String {
    format!("{}: {}", job.group_name(), job.name())
}

/// The wanted jobs and their producers.
fn allowed(jobs: &[Job]) -> FxHashSet<JobKey> {
    let with_producer = |job: &Job| {
        [
            Some(JobKey::of(job)),
            job.producer().as_ref().map(JobKey::of),
        ]
    };
    jobs.iter().flat_map(with_producer).flatten().collect()
}

/// The author's own entries serve where all their jobs are wanted, unless new ones are no more.
fn fewest_entries(workspace: &Workspace, jobs: &[Job]) -> Vec<String> {
    let fresh = cross_products(workspace, jobs);
    if fresh.len() == 1 {
        return fresh;
    }
    let mut seen = FxHashSet::default();
    let own = jobs.iter().filter(|job| seen.insert(job.entry.span()));
    let own: Vec<_> = own.map(|job| job.entry.node.value.flow()).collect();
    let (allowed, mut covered, mut kept) = (allowed(jobs), FxHashSet::default(), Vec::new());
    for (given, entry) in expand_each(workspace, &own).into_iter().zip(own) {
        if given.iter().all(|key| allowed.contains(key))
            && given.iter().any(|key| !covered.contains(key))
        {
            covered.extend(given);
            kept.push(entry);
        }
    }
    if kept.is_empty() || kept.len() >= fresh.len() {
        return fresh;
    }
    let rest = jobs
        .iter()
        .filter(|job| !covered.contains(&JobKey::of(job)));
    kept.extend(cross_products(
        workspace,
        &rest.copied().collect::<Vec<_>>(),
    ));
    if kept.len() < fresh.len() {
        kept
    } else {
        fresh
    }
}

fn cross_products(workspace: &Workspace, jobs: &[Job]) -> Vec<String> {
    let space = Space::around(&workspace.matrix, jobs);
    let alone = space.points.iter().map(|point| space.write_point(point));
    let yields = expand_each(workspace, &alone.collect::<Vec<_>>());
    let products = cover::cover(&space, &yields, jobs);
    let entries: Vec<_> = products
        .iter()
        .map(|product| space.write(&product.values))
        .collect();
    // Jobs in one list can clash, as over their producer's toolkit. Such a list is taken apart again.
    let given = expand_each(workspace, &entries);
    let checked = products.iter().zip(entries).zip(given);
    checked
        .flat_map(|((product, entry), given)| {
            let promised = product.points.iter().flat_map(|&point| &yields[point]);
            if promised.collect::<FxHashSet<_>>() == given.iter().collect() {
                return vec![entry];
            }
            let apart = product.points.iter().map(|&point| &space.points[point]);
            apart.map(|point| space.write_point(point)).collect()
        })
        .collect()
}
