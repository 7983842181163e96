//! Every workflow expanded and checked, and the safe fixes.

use std::cell::OnceCell;
use std::rc::Rc;

use fanout_matrix::{Analysis, is_routine, repair};
use fanout_syntax::{Diagnostic, Severity, Span, Verdict, counted};

use super::Repository;
use crate::document_kind::KnownPath;

/// The checks of the matrix and the entries at one moment.
pub struct Checks {
    pub analysis: Analysis,
    /// The diagnostics less the routine notes, which are shown only on request.
    pub notable: Rc<Vec<Diagnostic>>,
    entry_counts: OnceCell<Rc<Vec<(Span, usize)>>>,
}

/// A workflow's size and verdict, for a list of workflows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkflowTally {
    pub name: Rc<str>,
    pub jobs: usize,
    pub verdict: Verdict,
}

impl WorkflowTally {
    /// `531 jobs`, with the verdict unless CI accepts them.
    pub fn label(&self) -> String {
        match self.verdict {
            Verdict::Accepted => counted(self.jobs, "job"),
            other => format!("{}, {}", counted(self.jobs, "job"), other.name()),
        }
    }
}

impl Checks {
    fn new(analysis: Analysis) -> Self {
        let all = analysis.diagnostics.iter();
        let notable = all.filter(|found| !is_routine(&analysis.workspace, found));
        Self {
            notable: Rc::new(notable.cloned().collect()),
            entry_counts: OnceCell::new(),
            analysis,
        }
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::of(&self.analysis.diagnostics)
    }

    pub fn count(&self, severity: Severity) -> usize {
        let all = self.analysis.diagnostics.iter();
        all.filter(|found| found.severity() == severity).count()
    }

    /// Each sound entry, and how many jobs it gives.
    pub fn entry_counts(&self) -> &Rc<Vec<(Span, usize)>> {
        self.entry_counts.get_or_init(|| {
            let counts = self.analysis.plans.iter().flat_map(|(_, plan)| {
                let entries = plan.entries.iter_enumerated();
                let sound = entries.filter(|(_, entry)| entry.is_valid);
                sound.map(|(index, entry)| (entry.span(), plan.job_count_of(index)))
            });
            Rc::new(counts.collect())
        })
    }

    /// Whether every error is one of a single workflow's, which a run of another never meets.
    pub(crate) fn spares_pull_request(&self) -> bool {
        let mut errors = (self.analysis.diagnostics.iter()).filter(|one| one.is_error());
        errors.all(|error| {
            let mut plans = self.analysis.plans.iter();
            plans.any(|(_, plan)| plan.errors.iter().any(|own| own.span == error.span))
        })
    }

    pub(super) fn has_plans(&self) -> bool {
        !self.analysis.plans.is_empty()
    }

    pub(super) fn job_count(&self) -> usize {
        let plans = self.analysis.plans.iter();
        plans.map(|(_, plan)| plan.job_count()).sum()
    }
}

impl Repository {
    /// While [`Self::lags`] holds, these are of the texts at the last pause.
    pub fn checks(&self) -> &Rc<Checks> {
        self.lagging_checks.as_ref().unwrap_or_else(|| {
            let check = || Rc::new(Checks::new(Analysis::new(self.workspace())));
            self.current.checks.get_or_init(check)
        })
    }

    /// Works out now what every verdict needs, for a front end that has to wait for something else.
    pub fn check_ahead(&self) {
        if self.text(KnownPath::MATRIX).is_some() {
            self.checks();
            self.current.preview_matrix();
        }
        self.all_workflows().errors();
    }

    pub(super) fn checks_if_made(&self) -> Option<&Rc<Checks>> {
        self.lagging_checks.as_ref().or(self.current.checks.get())
    }

    /// The newest checks that have plans, if any have.
    pub(super) fn counted(&self) -> &Rc<Checks> {
        let checks = self.checks();
        let earlier = self.last_counted.as_ref().filter(|_| !checks.has_plans());
        earlier.unwrap_or(checks)
    }

    /// Every workflow but `exclude`, in the order of the file.
    pub fn workflow_tallies(&self) -> Vec<WorkflowTally> {
        let plans = self.counted().analysis.plans.iter();
        let tallies = plans.map(|(name, plan)| WorkflowTally {
            name: name.clone(),
            jobs: plan.job_count(),
            verdict: plan.verdict(),
        });
        tallies.collect()
    }

    /// The path of the text that [`Self::fix`] mends: the entries if there are any, or else the matrix.
    pub fn fix_target(&self) -> &'static str {
        match self.text(KnownPath::ENTRY) {
            Some(_) => KnownPath::ENTRY,
            None => KnownPath::MATRIX,
        }
    }

    /// Applies the safe fixes, and says how many there were.
    pub fn fix(&mut self) -> usize {
        let path = self.fix_target();
        let Some(id) = self.source_id(path) else {
            return 0;
        };
        let (analysis, applied) = repair(self.workspace(), id);
        self.edit(path, analysis.workspace.source(id).text.as_str());
        self.settle();
        applied
    }
}
