//! The lesson that replays VMAFx's incident on the sample files.

use crate::gate_samples::{
    BROKEN_COMMIT, IMPORT_CHECKER, MENDED_COMMIT, SAMPLE_LANES_BEFORE, SAMPLE_RUNS_ALLOWED,
    SAMPLE_RUNS_REFUSED, SAMPLE_TIER_BEFORE,
};

pub struct IncidentStep {
    pub title: &'static str,
    pub paragraphs: [&'static str; 2],
    /// The inputs that differ from the samples, by the names that links give them.
    pub inputs: &'static [(&'static str, &'static str)],
}

const OLD_TIER: (&str, &str) = ("tier", SAMPLE_TIER_BEFORE);
const OLD_LANES: (&str, &str) = ("lanes", SAMPLE_LANES_BEFORE);
const CHECKER: (&str, &str) = ("diff", IMPORT_CHECKER);
const ROUTE: (&str, &str) = ("view", "route");
const PUSH: (&str, &str) = ("event", "push");

pub const INCIDENT_STEPS: [IncidentStep; 7] = [
    IncidentStep {
        title: "A pull request builds nothing",
        paragraphs: [
            "In October 2026 a Windows leg of VMAFx stayed red for two days, and a release candidate went out without its zips. This replays it on a small, made-up repository.",
            "A pull request changes `check_imports.py`, which every Windows zip runs. Both zip selectors see that. But the lane needs the full tier, so no zip is built, and the change merges.",
        ],
        inputs: &[ROUTE, OLD_TIER, OLD_LANES, CHECKER],
    },
    IncidentStep {
        title: "The push fails, too late",
        paragraphs: [
            "The merge is a push, which has the full tier. All four zips build, and the checker refuses the SYCL one.",
            "That run starts after the merge, so it blocks nothing.",
        ],
        inputs: &[ROUTE, OLD_TIER, OLD_LANES, PUSH, CHECKER],
    },
    IncidentStep {
        title: "Later pushes look fine",
        paragraphs: [
            "The next change touches the library and not the zips, so every zip is skipped and the run passes.",
            "The branch looks green again. Nothing builds the broken leg until the release needs it.",
        ],
        inputs: &[ROUTE, OLD_TIER, OLD_LANES, PUSH, ("diff", "src/filter.c")],
    },
    IncidentStep {
        title: "The hole was in the rules",
        paragraphs: [
            "No run was needed to find it. In the first column, an ordinary pull request builds no leg at all.",
            "The SYCL zip is worse off than the x64 one: not even the full label builds it. And nothing asks about any leg before a release.",
        ],
        inputs: &[("view", "spots"), OLD_TIER, OLD_LANES, ("legs", "")],
    },
    IncidentStep {
        title: "The same change, new rules",
        paragraphs: [
            "ADR-2198 puts the Windows lane in `own_input_lanes`, so that it is live in the light tier, and gives the SYCL leg a `pull_request` selector.",
            "Now the pull request builds the x64 and SYCL zips, and a red one blocks its merge. A change to anything else still builds no zip.",
        ],
        inputs: &[ROUTE, CHECKER],
    },
    IncidentStep {
        title: "The cut is refused",
        paragraphs: [
            "Some legs still build on no pull request, so a release must show every leg green on its exact commit.",
            "On the broken commit the SYCL zip is red, the image was skipped, and the macOS bundle last ran on an older commit. None of these is green.",
        ],
        inputs: &[
            ("view", "cut"),
            ("sha", BROKEN_COMMIT),
            ("evidence", SAMPLE_RUNS_REFUSED),
        ],
    },
    IncidentStep {
        title: "The cut goes ahead",
        paragraphs: [
            "A new commit mends the checker, and its push builds the zips. The other two workflows are dispatched, with the whole SHA in their titles.",
            "Every leg has now been seen green on the candidate. If the branch moves again, the evidence starts over.",
        ],
        inputs: &[
            ("view", "cut"),
            ("sha", MENDED_COMMIT),
            ("evidence", SAMPLE_RUNS_ALLOWED),
        ],
    },
];
