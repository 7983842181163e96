//! What becomes of the required checks, and of the repository's own scenarios.

use fanout_actions::{
    CheckState, FolderRun, RepositoryView, UsualEvent, WorkflowFolder, skip_marker,
};
use fanout_syntax::{Code, Diagnostic, Verdict, counted, distinct, excerpt, listed};

use super::Review;
use super::section::{ReviewRow, ReviewSection};
use crate::change::Change;
use crate::document_kind::KnownPath;
use crate::judgement::Standing;
use crate::repository::Repository;
use crate::scenarios::{ScenarioFailure, ScenarioResult};

/// Each state as a row words it, the most pressing first.
const STATES: [(CheckState, &str); 6] = [
    (CheckState::Never, "never comes"),
    (CheckState::Unknown, "may not come"),
    (CheckState::Skipped, "skipped, so passes"),
    (CheckState::RunsOrSkipped, "runs or is skipped"),
    (CheckState::Reports, "reports"),
    (CheckState::NotJudged, "from another app"),
];

/// The head's findings, with those that only the base can show.
pub(super) fn findings_since(head: &Repository, base: Option<&WorkflowFolder>) -> Vec<Diagnostic> {
    if base.is_none() {
        return head.checked_workflows().diagnostics.clone();
    }
    let checked = head.all_workflows();
    let mut found = checked.folder.check_repository(&RepositoryView {
        base,
        ..head.view(checked.rules.as_ref())
    });
    // A job that the change puts outside a gate has a warning of its own.
    found.retain(|one| one.code != Code::OutsideGate);
    found.extend(checked.rule_errors.iter().cloned());
    found
}

/// What is wrong, less the pull request that shows it, which varies with the repository's files.
pub(super) fn fault(found: &Diagnostic) -> &str {
    let parts = found.message.split_once(" waits for ever for ");
    parts.map_or(&found.message, |(_, fault)| fault)
}

impl Review {
    /// `run` is that of the change's event.
    pub(super) fn add_required_checks(
        &mut self,
        head: &Repository,
        change: &Change,
        run: &FolderRun,
    ) {
        const SUBJECT: &str = "the required checks";
        if !change.event.is_none_or(UsualEvent::is_pull_request)
            || (change.base.is_none() && change.paths.is_none())
        {
            return;
        }
        let checked = head.all_workflows();
        // The files of a repository speak of its default branch, and GitHub's answers of the one asked about.
        let branches = change
            .base_branch
            .as_ref()
            .zip(head.facts().default_branch.as_ref());
        let apply = branches.is_none_or(|(base, default)| base == default)
            || head.texts_under(KnownPath::RULES).next().is_some();
        let Some(rules) = checked.rules.as_ref().filter(|_| apply) else {
            let lost = "The branch's rules were not read, so a required check that never comes would not be seen.";
            return self
                .judgement
                .add(SUBJECT, Standing::NotJudged, Some(lost.into()));
        };
        let earlier = change
            .base
            .iter()
            .flat_map(|base| &base.all_workflows().rules);
        let dropped = (earlier.flat_map(|rules| &rules.checks))
            .filter(|old| rules.checks.iter().all(|check| check.name != old.name));
        let dropped = listed(distinct(dropped.map(|check| excerpt(&check.name))), "and");
        if !dropped.is_empty() {
            let reason = format!(
                "The change takes {dropped} out of the required checks. Editing a file does not change GitHub's own rules."
            );
            let subject = format!("whether GitHub still requires {dropped}");
            self.judgement
                .add(&subject, Standing::NotJudged, Some(reason));
        }
        let view = RepositoryView {
            base: (change.base.as_ref()).map(|base| &*base.all_workflows().folder),
            ..head.view(Some(rules))
        };
        let checks = checked.folder.required_checks(&view, run);
        let names = |state| {
            let having = checks.iter().filter(|check| check.state == state);
            Vec::from_iter(having.map(|check| excerpt(&check.name)))
        };
        let (never, unsure) = (
            names(CheckState::Never),
            [names(CheckState::Unknown), names(CheckState::NotJudged)].concat(),
        );
        // A commit that skips CI has a blocker of its own.
        if !never.is_empty() && change.message.as_deref().and_then(skip_marker).is_none() {
            self.blockers.push(format!(
                "This pull request never reports {}, which the branch requires. `fanout check` shows the line to change.",
                listed(&never, "or")
            ));
        }
        if !unsure.is_empty() {
            let subject = format!("whether {} will report", listed(&unsure, "and"));
            self.judgement.add(&subject, Standing::NotJudged, None);
        }
        let row = |(state, label): (CheckState, &str)| {
            let names = Some(names(state)).filter(|names| !names.is_empty())?;
            Some(ReviewRow {
                label: label.into(),
                text: listed(names, "and"),
                ..ReviewRow::default()
            })
        };
        let all = counted(checks.len(), "check");
        self.sections.push(ReviewSection {
            id: "required-checks",
            title: "Required checks".into(),
            summary: match checks.is_empty() {
                true => "The rules that were read require none, so no red job holds up the merge."
                    .into(),
                false if rules.has_queue => {
                    format!("The branch requires {all}, and has a merge queue.")
                }
                false => format!("The branch requires {all}."),
            },
            rows: STATES.into_iter().filter_map(row).collect(),
            ..ReviewSection::default()
        });
        self.required_checks = Some(checks);
    }

    pub(super) fn add_scenarios(&mut self, head: &Repository, change: &Change) {
        let report = match head.test_scenarios().transpose() {
            Ok(report) => report,
            Err(problem) => return self.missing.push(format!("No scenario was run. {problem}")),
        };
        let results = report.as_ref().map_or(&[][..], |report| &report.scenarios);
        let row = |label: &str, scenario: &ScenarioResult| ReviewRow {
            label: label.into(),
            text: scenario.name.clone(),
            details: scenario
                .failures
                .iter()
                .flat_map(ScenarioFailure::lines)
                .collect(),
            ..ReviewRow::default()
        };
        let failed = results.iter().filter(|one| !one.failures.is_empty());
        let mut rows: Vec<_> = failed.map(|scenario| row("fails", scenario)).collect();
        if !rows.is_empty() && self.judgement.verdict() == Verdict::Accepted {
            let subject = format!(
                "the change, since it fails {}",
                counted(rows.len(), "scenario")
            );
            self.judgement.add(&subject, Standing::Rejected, None);
        }
        // A change can also pass by rewriting what it would fail.
        let earlier = (change.base.as_ref())
            .filter(|_| change.edits(head, KnownPath::SCENARIOS))
            .filter(|_| report.is_some() || head.has(KnownPath::SCENARIOS) != Some(true))
            .and_then(|base| head.test_scenarios_of(base)?.ok());
        let is_known = |old: &ScenarioResult| {
            results
                .iter()
                .any(|new| new.name == old.name && !new.failures.is_empty())
        };
        let given_up = (earlier.iter().flat_map(|report| &report.scenarios))
            .filter(|old| !old.failures.is_empty() && !is_known(old));
        let given_up: Vec<_> = given_up.map(|old| row("edited away", old)).collect();
        if !given_up.is_empty() {
            let subject = format!(
                "{} that the change edits away",
                counted(given_up.len(), "scenario")
            );
            self.judgement.add(&subject, Standing::NotJudged, None);
        }
        rows.extend(given_up);
        if !results.is_empty() || !rows.is_empty() {
            let place = if rows.is_empty() {
                self.sections.len()
            } else {
                0
            };
            let summary = report.as_ref().map(|report| report.summary.clone());
            let section = ReviewSection {
                id: "scenarios",
                title: "Scenarios".into(),
                summary: summary.unwrap_or(format!("The change deletes {}.", KnownPath::SCENARIOS)),
                rows,
                ..ReviewSection::default()
            };
            self.sections.insert(place, section);
        }
        self.scenarios = report;
    }
}
