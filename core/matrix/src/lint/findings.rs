//! What the lints share: the list of findings, and the jobs that run.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use crate::index::EntryIndex;
use crate::workspace::SAMPLE_ID;
use fanout_syntax::limits::FINDINGS;
use fanout_syntax::{Code, Diagnostic, Fix, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::foreign_job::ProjectJobPairs;
use crate::expand::{Config, Entry, Spec};
use crate::matrix::{DEVCONTAINERS, Tag};
use crate::plan::Plan;

/// What the lints have found. A place gets each code once, however many jobs share the mistake.
pub(crate) struct Findings {
    pub all: Vec<Diagnostic>,
    seen: FxHashSet<(Code, Span)>,
    /// For a finding at an entry, the definition that brought it about.
    pub causes: FxHashMap<(Code, Span), Span>,
    /// The folders of the devcontainers that workflows other than `override` lack.
    pub missing_devcontainers: BTreeSet<String>,
    counts: [usize; Code::ALL.len()],
    pub pull_request_pairs: OnceCell<ProjectJobPairs>,
}

/// What a lint has to say about one place.
pub(crate) struct Finding {
    /// What is wrong, in a phrase with no full stop.
    pub message: String,
    /// The cure, in a sentence.
    pub help: String,
    pub fix: Option<Fix>,
}

impl Findings {
    pub(crate) fn new(all: Vec<Diagnostic>) -> Self {
        Self {
            all,
            seen: FxHashSet::default(),
            causes: FxHashMap::default(),
            missing_devcontainers: BTreeSet::new(),
            counts: [0; Code::ALL.len()],
            pull_request_pairs: OnceCell::new(),
        }
    }

    /// Gives the diagnostic back if it is new. Nobody can edit the sample, so it gets none.
    pub(crate) fn add(
        &mut self,
        code: Code,
        span: Span,
        describe: impl FnOnce() -> Finding,
    ) -> Option<&mut Diagnostic> {
        self.is_news(code, span)
            .then(|| self.push(code, span, describe()))?
    }

    fn is_news(&mut self, code: Code, span: Span) -> bool {
        self.counts[code as usize] < FINDINGS
            && span.source != SAMPLE_ID
            && self.seen.insert((code, span))
    }

    fn push(&mut self, code: Code, span: Span, finding: Finding) -> Option<&mut Diagnostic> {
        let Finding {
            message,
            mut help,
            fix,
        } = finding;
        let count = &mut self.counts[code as usize];
        *count += 1;
        if *count == FINDINGS {
            help += &format!(" Fanout's limit is {FINDINGS} of this kind, so more may follow.");
        }
        self.all
            .push(Diagnostic::new(code, span, message, help).with_fix(fix));
        self.all.last_mut()
    }

    /// Names the definition at which to report a finding, should other entries have it too.
    pub(crate) fn blame(&mut self, code: Code, span: Span, definition: Span) {
        self.causes.insert((code, span), definition);
    }

    pub(crate) fn add_related(
        &mut self,
        code: Code,
        span: Span,
        related: (Span, &str),
        describe: impl FnOnce() -> Finding,
    ) {
        if let Some(diagnostic) = self.add(code, span, describe) {
            diagnostic.related.push((related.0, related.1.into()));
        }
    }
}

fn is_run(plan: &Plan, entry: EntryIndex) -> bool {
    &*plan.part_of(entry).workflow.name != DEVCONTAINERS
}

pub(super) fn running_entries(plan: &Plan) -> impl Iterator<Item = &Entry> {
    plan.entries
        .iter_enumerated()
        .filter(|(index, _)| is_run(plan, *index))
        .map(|(_, entry)| entry)
}

/// Each job of each combination, before merging, so that every entry answers for its own.
pub(super) fn running_jobs(plan: &Plan) -> impl Iterator<Item = Spec<'_>> {
    plan.occurrences
        .indices()
        .map(|at| plan.spec(at))
        .filter(|job| is_run(plan, job.combination.entry))
}

/// Those of [`running_jobs`] whose entries have this tag, written or by default.
pub(super) fn running_jobs_with(plan: &Plan, tag: Tag) -> impl Iterator<Item = Spec<'_>> {
    plan.entries
        .indices()
        .filter(move |&entry| plan.entries[entry].axis(tag).is_some() && is_run(plan, entry))
        .flat_map(|entry| plan.occurrences_in(plan.combinations_of(entry)))
        .map(|at| plan.spec(at))
}

/// The combinations that give a job.
pub(super) fn running_configs(plan: &Plan) -> impl Iterator<Item = Config<'_>> {
    let firsts = plan
        .occurrences
        .raw
        .chunk_by(|a, b| a.combination == b.combination)
        .map(|jobs| plan.config(jobs[0].combination));
    firsts.filter(|config| is_run(plan, config.combination.entry))
}
