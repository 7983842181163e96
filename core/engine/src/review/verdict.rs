//! The first line of a review: the verdict, whether the change may merge, and what was not judged.

use fanout_syntax::{Order, Severity, Verdict, counted};

use super::Review;
use crate::change::Change;
use crate::judgement::Standing;
use crate::preview::skip_reason;
use crate::repository::Repository;

const BLOCKED: &str = "The merge is blocked, even if every job passes.";
const OLD_EXPANDER: &str = " That is by the old expander: the edited one may give other jobs.";
const NO_CHANGE: &str = "There is no change to compare, so the whole of it was judged.";

impl Review {
    /// The last step. Before it, a part of the review adds to `judgement`, and to `blockers` what
    /// keeps a green pull request from merging.
    pub(super) fn conclude(&mut self, head: &Repository, change: Option<&Change>) {
        self.weigh_matrix_run(change.is_some());
        let skipped = change.and_then(|change| skip_reason(change.message.as_deref()?));
        let skipped = skipped.filter(|reason| !self.blockers.contains(reason));
        self.blockers.extend(skipped);
        self.verdict = self.judgement.verdict();
        self.has_base = change.is_some_and(|change| change.base.is_some());
        self.order_sections();
        if change.is_some_and(|change| change.may_expand_otherwise(head)) {
            let jobs = self.sections.iter_mut().find(|one| one.id == "workflows");
            jobs.into_iter()
                .for_each(|jobs| jobs.summary += OLD_EXPANDER);
        }
        let outlook = match change {
            Some(change) => self.merge_outlook(head, change),
            None => Some(NO_CHANGE.into()),
        };
        let sentences = [
            Some(self.judgement.sentence()),
            outlook,
            self.new_warnings()
                .map(|count| format!("It brings {count}.")),
            self.judgement.caveat(),
        ];
        self.summary = Vec::from_iter(sentences.into_iter().flatten()).join(" ");
        (self.blockers).splice(0..0, self.judgement.reasons().map(String::from));
        (self.missing).splice(0..0, self.judgement.losses().map(String::from));
    }

    /// Errors come first. Beside a matrix, what GitHub's own workflows run is much the same for every change, so it comes last.
    fn order_sections(&mut self) {
        let has_errors = (self.diagnostics.iter()).any(|found| found.severity == Severity::Error);
        let has_matrix = self.pull_request.is_some();
        self.sections.order_by_key(|section| match section.id {
            "scenarios" if self.scenarios.iter().any(|report| !report.passed) => -1,
            "findings" if has_errors => -1,
            "runs" | "awaited" if has_matrix => 1,
            _ => 0,
        });
    }

    /// How many warnings and holes the change introduces; or all of them, where there is no base.
    pub fn warning_count(&self) -> usize {
        let all = self.diagnostics.iter();
        let holes = self.blind_spots.iter().filter(|spot| spot.serious);
        all.filter(|found| found.severity == Severity::Warning)
            .count()
            + holes.count()
    }

    /// Such as "2 new warnings", for an accepted change. A reader who saw only green would not look for them.
    pub fn new_warnings(&self) -> Option<String> {
        let count = self.warning_count();
        (self.has_base && count > 0 && self.verdict == Verdict::Accepted)
            .then(|| counted(count, "new warning"))
    }

    /// What CCCL's `CI` job makes of the pull request.
    fn weigh_matrix_run(&mut self, is_change: bool) {
        let Some(run) = &self.pull_request else {
            return;
        };
        if let Some(plan) = &run.preview.plan {
            self.judgement.add_read("the matrix", plan.verdict());
            // No job starts, so there is no merge to speak of.
            if plan.verdict() == Verdict::Rejected {
                return;
            }
        }
        if let Some(fault) = &run.fault {
            let reason = format!("The projects that build are unknown. {fault}");
            let is_said = self.judgement.reasons().any(|said| said.contains(fault));
            if !is_said {
                (self.judgement).add("the changed paths", Standing::Unknown, Some(reason));
            }
        }
        let merge = &run.preview.report.merge;
        if is_change && merge.blocked {
            self.blockers.extend(merge.reasons.iter().cloned());
        } else if is_change && merge.unknown && self.judgement.verdict() == Verdict::Accepted {
            let reason = merge.reasons.join(" ");
            (self.judgement).add("the change", Standing::Unknown, Some(reason));
        }
    }

    /// None where nothing is known of the merge.
    fn merge_outlook(&self, head: &Repository, change: &Change) -> Option<String> {
        let plan = self.preview().and_then(|preview| preview.plan.as_ref());
        let errors = match plan.is_some_and(|plan| plan.is_accepted()) {
            true => head.checks().count(Severity::Error),
            false => 0,
        };
        let is_seen_whole = change.paths.is_some() && change.message.is_some();
        Some(match self.verdict {
            _ if !self.blockers.is_empty() => BLOCKED.into(),
            Verdict::Rejected if errors > 0 && head.checks().spares_pull_request() => format!(
                "It has {} in workflows that the pull request does not run, so its checks will not show that.",
                counted(errors, "error")
            ),
            Verdict::Rejected => return None,
            Verdict::Unknown => "Whether it may merge is unknown.".into(),
            Verdict::Accepted if self.pull_request.is_none() => return None,
            Verdict::Accepted if is_seen_whole => "It may merge once its jobs pass.".into(),
            Verdict::Accepted => "Nothing in it blocks the merge.".into(),
        })
    }
}
