//! Whether a run is green: every job that it owes is, no other is red or unfinished, and it concluded `success`.

use fanout_gates::{LegState, quoted};
use fanout_syntax::{Verdict, counted, listed, thousands};

use super::run_jobs::RunJobs;
use crate::judgement::{Judgement, Standing};

/// The worst comes first.
const STATES: [LegState; 5] = [
    LegState::Red,
    LegState::Absent,
    LegState::Skipped,
    LegState::Pending,
    LegState::Green,
];

pub struct RunVerdict {
    /// Accepted when it is green, rejected when something failed, and unknown until then.
    pub verdict: Verdict,
    /// For a badge, such as "Under way".
    pub label: &'static str,
    /// The verdict and its cause, in a sentence or two.
    pub summary: String,
    /// How many of the jobs that it is about have each state. The worst is first.
    pub states: Vec<(LegState, usize)>,
}

/// How many jobs have each state. The worst is first.
pub(super) fn tally(states: impl IntoIterator<Item = LegState>) -> Vec<(LegState, usize)> {
    let states = Vec::from_iter(states);
    let counts = STATES.map(|state| (state, states.iter().filter(|own| **own == state).count()));
    counts.into_iter().filter(|count| count.1 > 0).collect()
}

/// "2 red and 10 green".
pub(super) fn tally_label(counts: &[(LegState, usize)]) -> String {
    let label =
        |&(state, count): &(LegState, usize)| format!("{} {}", thousands(count), state.name());
    listed(counts.iter().map(label), "and")
}

impl RunJobs {
    /// The verdict on a run that is not of a matrix. No plan says which jobs it owes, so a skipped one is no fault.
    pub fn verdict(&self) -> RunVerdict {
        RunVerdict::new(self, None, &self.faults)
    }
}

impl RunVerdict {
    /// `planned` counts the states of a matrix's jobs, each of which must be green.
    pub(super) fn new(
        run: &RunJobs,
        planned: Option<Vec<(LegState, usize)>>,
        faults: &[String],
    ) -> Self {
        let others = tally(run.outside.iter().map(|job| run.state_of(job)));
        let judgement = judge(run, planned.as_deref(), &others, faults);
        let (verdict, conclusion) = (judgement.verdict(), &*run.about.conclusion);
        let (label, outcome) = match verdict {
            Verdict::Accepted => ("Green", "is green"),
            Verdict::Rejected if conclusion == "cancelled" => ("Cancelled", "was cancelled"),
            Verdict::Rejected if conclusion == "success" => {
                ("Not green", "is not green, though it concluded `success`")
            }
            Verdict::Rejected if run.is_under_way() => ("Failing", "is under way, and failing"),
            Verdict::Rejected => ("Failed", "failed"),
            Verdict::Unknown if run.is_under_way() => {
                ("Under way", "is under way, with no failure so far")
            }
            Verdict::Unknown => ("Not green", "is not green"),
        };
        let is_troubled =
            |count: &&(LegState, usize)| matches!(count.0, LegState::Red | LegState::Pending);
        let beside: Vec<_> = (others
            .iter()
            .filter(is_troubled)
            .filter(|_| planned.is_some()))
        .copied()
        .collect();
        let states = planned.unwrap_or(others);
        let all = states.iter().map(|count| count.1).sum();
        let jobs = match (&states[..], verdict) {
            ([], _) => "it has no job to judge".into(),
            ([(LegState::Green, _)], Verdict::Accepted) => {
                format!("{} of {}", thousands(all), counted(all, "job"))
            }
            ([(LegState::Green, _)], Verdict::Unknown) if !faults.is_empty() => {
                "the evidence does not show that it is the whole run".into()
            }
            _ => format!("of {}, {}", counted(all, "job"), tally_label(&states)),
        };
        let subject = if run.is_made_up() {
            "The made-up example run"
        } else {
            "The run"
        };
        let is_told = matches!(conclusion, "" | "success" | "cancelled")
            || (conclusion == "failure"
                && states
                    .iter()
                    .chain(&beside)
                    .any(|count| count.0 == LegState::Red));
        let sentences = [
            Some(format!("{subject} {outcome}: {jobs}.")),
            (!beside.is_empty()).then(|| format!("Outside the matrix: {}.", tally_label(&beside))),
            (!is_told).then(|| format!("It concluded {}.", quoted(conclusion))),
            judgement.caveat().filter(|_| verdict == Verdict::Accepted),
        ];
        let summary = Vec::from_iter(sentences.into_iter().flatten()).join(" ");
        Self {
            verdict,
            label,
            summary,
            states,
        }
    }

    pub fn is_green(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

fn judge(
    run: &RunJobs,
    planned: Option<&[(LegState, usize)]>,
    others: &[(LegState, usize)],
    faults: &[String],
) -> Judgement {
    let mut judgement = Judgement::default();
    let may_be_skipped = others.iter().filter(|count| count.0 != LegState::Skipped);
    for (state, _) in planned.into_iter().flatten().chain(may_be_skipped) {
        let standing = match state {
            LegState::Green => Standing::Accepted,
            LegState::Red => Standing::Rejected,
            _ => Standing::Unknown,
        };
        judgement.add("its jobs", standing, None);
    }
    let conclusion = match &*run.about.conclusion {
        "failure" | "timed_out" | "cancelled" | "startup_failure" => Some(Standing::Rejected),
        _ if run.is_under_way() => Some(Standing::Unknown),
        // A success counts for nothing by itself, since GitHub gives it to a run that did no work.
        "success" => None,
        "" => Some(Standing::NotJudged),
        _ => Some(Standing::Unknown),
    };
    if let Some(standing) = conclusion {
        judgement.add("the run's own conclusion", standing, None);
    }
    for fault in faults {
        judgement.add("the evidence", Standing::Unknown, Some(fault.clone()));
    }
    judgement
}
