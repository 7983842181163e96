//! A gate that fails although all its parents pass lets no pull request merge.

use fanout_syntax::{Code, Diagnostic};

use crate::merge::{Gate, Outcome, Survey, outcome_when_green};

pub(super) fn check(survey: &Survey, index: usize, gates: &[Gate]) -> Vec<Diagnostic> {
    let (file, standings) = (&survey.folder.files[index], &survey.standings[index]);
    // A gate may be meant to fail while a parent is skipped, as for a draft or without a label.
    let all_run = |gate: &&Gate| {
        let mut parents = file.jobs[gate.job].needs.iter();
        !gate.guarded.is_empty() && parents.all(|need| standings[need.0].may_run)
    };
    let is_red = |gate: &&Gate| outcome_when_green(survey, index, gate.job) == Outcome::Red;
    let warning = |gate: &Gate| {
        let job = &file.jobs[gate.job];
        let doubt = if gate.is_guess {
            " if this check is required"
        } else {
            ""
        };
        let message = format!(
            "green cannot merge{doubt}: `{}` fails even when all its `needs` pass",
            job.id
        );
        let help = "Let its step fail only `if: contains(needs.*.result, 'failure') || contains(needs.*.result, 'cancelled')`.";
        Diagnostic::new(Code::GateAlwaysRed, job.span, message, help)
    };
    gates
        .iter()
        .filter(all_run)
        .filter(is_red)
        .map(warning)
        .collect()
}
