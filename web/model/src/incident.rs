//! The lesson that replays VMAFx's incident on the sample files.

use fanout_gates::{
    BROKEN_COMMIT, IMPORT_CHECKER, MENDED_COMMIT, SAMPLE_LANES_BEFORE, SAMPLE_RUNS_ALLOWED,
    SAMPLE_RUNS_REFUSED, SAMPLE_TIER_BEFORE,
};

use crate::link::Fields;
use crate::session::{InputSet, Mode};

/// The words of the gates, each with its meaning.
pub const GATE_TERMS: [(&str, &str); 6] = [
    ("Leg", "One build of a workflow, such as the zip for x64."),
    (
        "Lane",
        "A workflow's legs, which report as one check. They build only while the lane is live.",
    ),
    (
        "Tier",
        "How much of CI an event gets: light for an ordinary pull request, full for a push.",
    ),
    (
        "Selector",
        "A name for a set of paths. It is set when a change touches one, and a leg may wait for that.",
    ),
    (
        "Cut",
        "The making of a release. It is refused unless every listed leg is green on that very commit.",
    ),
    ("Candidate", "The commit that would be released."),
];

pub struct IncidentStep {
    pub title: &'static str,
    pub paragraphs: [&'static str; 2],
    /// What came of it. The rules say only which legs build, and not how they end.
    pub outcome: Option<(IncidentOutcome, &'static str)>,
    /// The leg that builds and fails.
    pub failing_leg: Option<&'static str>,
    /// The inputs that differ from the samples, by the names that links give them.
    pub inputs: &'static [(&'static str, &'static str)],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IncidentOutcome {
    /// The fault is there, and nothing shows it.
    Unseen,
    Failed,
}

impl IncidentStep {
    /// The lesson's name as a page of Learn.
    pub const PAGE: &str = "incident";
    /// The field of Learn that holds the step's number, from 1.
    pub const FIELD: &str = "scene";

    /// The inputs of Gates that this step shows.
    pub fn scene(&self) -> InputSet {
        let inputs = self.inputs.iter();
        let fields = inputs.fold(Fields::default(), |all, (name, text)| all.with(name, text));
        InputSet::from_link(Mode::Gates, &fields)
    }

    /// The terms that the step uses. A reader may start at any step, so each defines its own.
    pub fn terms(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let outcome = self.outcome.map(|(_, text)| text);
        let texts = self.paragraphs.into_iter().chain([self.title]);
        let words = texts
            .chain(outcome)
            .flat_map(|text| text.split(|letter: char| !letter.is_alphabetic()));
        GATE_TERMS.into_iter().filter(move |(term, _)| {
            let mut singulars = words.clone().map(|word| word.trim_end_matches('s'));
            singulars.any(|word| word.eq_ignore_ascii_case(term))
        })
    }
}

const OLD_TIER: (&str, &str) = ("tier", SAMPLE_TIER_BEFORE);
const OLD_LANES: (&str, &str) = ("lanes", SAMPLE_LANES_BEFORE);
const CHECKER: (&str, &str) = ("diff", IMPORT_CHECKER);
const ROUTE: (&str, &str) = ("view", "route");
const PUSH: (&str, &str) = ("event", "push");
const SYCL_LEG: Option<&str> = Some("x64-sycl");

pub const INCIDENT_STEPS: [IncidentStep; 7] = [
    IncidentStep {
        title: "A pull request builds nothing",
        paragraphs: [
            "In October 2026 one Windows build of VMAFx stayed red for two days, and a release went out without its zips. This replays it on a small, made-up repository.",
            "A pull request changes `check_imports.py`, which every Windows leg runs. Both zip selectors see that. But the lane needs the full tier, so no zip is built.",
        ],
        outcome: Some((
            IncidentOutcome::Unseen,
            "The change breaks the SYCL zip, and merges.",
        )),
        failing_leg: None,
        inputs: &[ROUTE, OLD_TIER, OLD_LANES, CHECKER],
    },
    IncidentStep {
        title: "The push fails, too late",
        paragraphs: [
            "The merge is a push, which has the full tier. All four Windows legs build, and the checker refuses the SYCL one.",
            "That run starts after the merge, so it blocks nothing.",
        ],
        outcome: Some((
            IncidentOutcome::Failed,
            "The SYCL zip fails, with the change already on the main branch.",
        )),
        failing_leg: SYCL_LEG,
        inputs: &[ROUTE, OLD_TIER, OLD_LANES, PUSH, CHECKER],
    },
    IncidentStep {
        title: "Later pushes look fine",
        paragraphs: [
            "The next change touches the library and sets no zip selector, so every zip is skipped and the run passes.",
            "The branch looks green again. Nothing builds the broken leg until the release needs it.",
        ],
        outcome: Some((
            IncidentOutcome::Unseen,
            "The run passes, and the SYCL zip is still broken.",
        )),
        failing_leg: None,
        inputs: &[ROUTE, OLD_TIER, OLD_LANES, PUSH, ("diff", "src/filter.c")],
    },
    IncidentStep {
        title: "The hole was in the rules",
        paragraphs: [
            "No run was needed to find it. Under Pull request, every leg says never: the light tier builds none.",
            "The SYCL zip is worse off than the x64 one: not even a pull request with the full label builds it. And the cut has no list of legs to ask for.",
        ],
        outcome: None,
        failing_leg: None,
        inputs: &[("view", "spots"), OLD_TIER, OLD_LANES, ("legs", "")],
    },
    IncidentStep {
        title: "The same change, new rules",
        paragraphs: [
            "VMAFx's answer, its decision record ADR-2198, puts the Windows lane in `own_input_lanes`, so that it is live in the light tier. It also gives the SYCL leg a `pull_request` selector.",
            "Now the pull request builds the x64 and SYCL zips. A change to anything else still builds no zip.",
        ],
        outcome: Some((
            IncidentOutcome::Failed,
            "The SYCL zip fails on the pull request, which blocks the merge in time.",
        )),
        failing_leg: SYCL_LEG,
        inputs: &[ROUTE, CHECKER],
    },
    IncidentStep {
        title: "The cut is refused",
        paragraphs: [
            "Some legs still build on no pull request, so a release must show every leg green on its candidate.",
            "On the broken commit the SYCL zip is red, the image was skipped, and the macOS bundle last ran on an older commit. None of these is green.",
        ],
        outcome: None,
        failing_leg: None,
        inputs: &[
            ("view", "cut"),
            ("sha", BROKEN_COMMIT),
            ("evidence", SAMPLE_RUNS_REFUSED),
        ],
    },
    IncidentStep {
        title: "The cut goes ahead",
        paragraphs: [
            "A new commit mends the checker, and its push builds the zips. The other two workflows are started by hand, with the whole SHA in their titles.",
            "Every leg has now been seen green on the candidate. If the branch moves again, the evidence starts over.",
        ],
        outcome: None,
        failing_leg: None,
        inputs: &[
            ("view", "cut"),
            ("sha", MENDED_COMMIT),
            ("evidence", SAMPLE_RUNS_ALLOWED),
        ],
    },
];
