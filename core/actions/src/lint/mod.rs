//! What GitHub accepts, though it does not do what its author meant. One lint is one file.

mod always_true;
mod broad_negation;
mod changed_number;
mod dead_pattern;
mod draft_never_runs;
mod false_is_true;
mod gate_always_red;
mod idle_exclusion;
mod impossible_event;
mod mentions;
mod missing_branch;
mod missing_matrix_key;
mod missing_need;
mod missing_step;
mod missing_workflow;
mod never_runs;
mod outside_gate;
mod overwritten_include;
mod red_can_merge;
mod rehearsal;
mod shared_concurrency;
mod skipped_by_ancestor;
mod stuck_check;
mod unused_runners;

use fanout_syntax::{Code, Diagnostic, Order, sort_distinct};

use crate::folder::WorkflowFolder;
use crate::limits::Effort;
use crate::merge::{RepositoryView, Survey, TrackedPaths, gates};
use crate::workflow::WorkflowFile;

/// The warnings that need only a file and those that it calls.
fn warnings(folder: &WorkflowFolder, file: &WorkflowFile) -> Vec<Diagnostic> {
    let effort = Effort::default();
    let mut found = Vec::new();
    for (job, mentions) in mentions::by_job(file, &effort) {
        found.extend(always_true::check(job, &effort));
        found.extend(idle_exclusion::check(job, &effort));
        found.extend(overwritten_include::check(job, &effort));
        found.extend(unused_runners::check(job, &effort));
        found.extend(missing_need::check(folder, file, job, &mentions));
        found.extend(missing_step::check(folder, job, &mentions));
        found.extend(missing_matrix_key::check(job, &mentions, &effort));
        found.extend(impossible_event::check(&mentions));
        found.extend(false_is_true::check(folder, file, job, &mentions));
    }
    found.extend(broad_negation::check(folder, file));
    if !file.diagnostics.iter().any(Diagnostic::is_error) {
        // A job that never runs because of a wrong name has that one cause.
        let mut idle = never_runs::check(file, &effort);
        idle.retain(|job| !found.iter().any(|cause| job.span.contains(cause.span)));
        found.extend(idle);
        found.extend(skipped_by_ancestor::check(file, &effort));
        found.extend(shared_concurrency::check(folder, file, &effort));
    }
    found.extend(changed_number::check(file));
    tidy(found, folder)
}

impl WorkflowFolder {
    /// Errors, warnings and notes that hold whatever the event, by file and then by place.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.findings(warnings)
    }

    /// The errors among those.
    pub fn certain_errors(&self) -> Vec<Diagnostic> {
        let mut found = self.findings(|_, _| Vec::new());
        found.retain(Diagnostic::is_error);
        found
    }

    fn findings(&self, lint: fn(&Self, &WorkflowFile) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        let (mut found, failures) = (Vec::new(), self.certain_failures());
        for file in self.reached(0..self.asked().len()) {
            let mut diagnostics = self.problems[file].clone();
            let is_here = |error: &&Diagnostic| error.span.source == self.files[file].source.id;
            diagnostics.extend(failures.iter().filter(is_here).cloned());
            if file < self.asked().len() {
                diagnostics.extend(lint(self, &self.files[file]));
            } else {
                diagnostics.retain(Diagnostic::is_error);
            }
            sort_distinct(&mut diagnostics);
            found.extend(diagnostics);
        }
        found
    }

    /// What `check` finds, and what the rest of the repository shows. A finding about a required
    /// check may point into the text of the rules.
    pub fn check_repository(&self, repository: &RepositoryView) -> Vec<Diagnostic> {
        let survey = Survey::of_pull_requests(self, repository);
        let base = repository
            .base
            .map(|base| Survey::of_pull_requests(base, repository));
        let tracked = repository.tracked_paths.map(TrackedPaths::new);
        let mut found = stuck_check::check(&survey, tracked.as_ref());
        found.extend(draft_never_runs::check(&survey));
        for (index, file) in self.asked().iter().enumerate() {
            let gates = gates(&survey, index);
            found.extend(red_can_merge::check(&survey, index, &gates));
            found.extend(gate_always_red::check(&survey, index, &gates));
            found.extend(outside_gate::check(&survey, base.as_ref(), index, &gates));
            found.extend(
                tracked
                    .iter()
                    .flat_map(|tracked| dead_pattern::check(self, file, tracked)),
            );
            found.extend(missing_branch::check(file, repository));
            found.extend(missing_workflow::check(self, file, repository));
        }
        let mut found = [self.check(), tidy(found, self)].concat();
        sort_distinct(&mut found);
        found
    }
}

/// Drops what is dismissed, and joins the places of one mistake that is written several times.
fn tidy(mut found: Vec<Diagnostic>, folder: &WorkflowFolder) -> Vec<Diagnostic> {
    debug_assert!(!found.iter().any(Diagnostic::is_error), "a lint only warns");
    const REPEATED: [Code; 5] = [
        Code::DeadPattern,
        Code::MissingNeed,
        Code::MissingStep,
        Code::MissingMatrixKey,
        Code::MissingBranch,
    ];
    let is_dismissed = |one: &Diagnostic| {
        let source = folder.files.first().map(|_| folder.source(one.span.source));
        source.is_some_and(|source| source.id == one.span.source && one.is_dismissed(source))
    };
    found.retain(|one| !is_dismissed(one));
    sort_distinct(&mut found);
    found.order_by(|a, b| {
        (a.span.source, a.code, &a.message).cmp(&(b.span.source, b.code, &b.message))
    });
    found.dedup_by(|again, first| {
        let is_repeat = REPEATED.contains(&first.code)
            && (first.span.source, &first.message) == (again.span.source, &again.message);
        if is_repeat {
            first.related.push((again.span, "also here".into()));
            if let (Some(fix), Some(more)) = (&mut first.fix, again.fix.take()) {
                fix.edits.extend(more.edits);
            }
        }
        is_repeat
    });
    found
}
