//! The inputs of the Gates mode, and which of its views reads each.

use fanout_engine::{KnownPath, Topic};
use fanout_matrix::SAMPLE;

use fanout_gates::{
    BROKEN_COMMIT, IMPORT_CHECKER, SAMPLE_CANDIDATE_LEGS, SAMPLE_IMPACT, SAMPLE_LANES,
    SAMPLE_PROJECTS, SAMPLE_RUNS_REFUSED, SAMPLE_TIER,
};

/// The page holds all of the cut's evidence as one text.
pub(super) const RUN_DATA: &str = "<cut evidence>/runs";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GateField {
    /// Stored in links, so it never changes.
    pub name: &'static str,
    /// What messages and the page call it.
    pub title: &'static str,
    pub sample: &'static str,
    /// Its path among the inputs, if it is a file. Every mode then sees it.
    pub path: Option<&'static str>,
}

impl GateField {
    pub const VIEW: Self = Self::form("view", "", "route");
    pub const OPEN_FILE: Self = Self::form("open", "", "");

    pub const EVENT: Self = Self::form("event", "Event", "pull_request");
    pub const AUTHOR: Self = Self::form("author", "Author", "contributor");
    pub const TRAITS: Self = Self::form("traits", "", "");
    pub const DIFF: Self = Self::form("diff", "Changed paths", IMPORT_CHECKER);
    /// A line for each context: its conclusion, a space and its name.
    pub const RESULTS: Self = Self::form("results", "", "");
    pub const SHA: Self = Self::form("sha", "Candidate commit", BROKEN_COMMIT);

    pub const MATRIX: Self = Self::form("matrix", "Matrix", SAMPLE).at(KnownPath::MATRIX);
    pub const PROJECTS: Self =
        Self::form("projects", "Project map", SAMPLE_PROJECTS).at(KnownPath::PROJECT_MAP);
    pub const TIER: Self = Self::form("tier", "ci-tier.json", SAMPLE_TIER).at(KnownPath::TIER);
    pub const IMPACT: Self =
        Self::form("impact", "ci-impact.json", SAMPLE_IMPACT).at(KnownPath::IMPACT);
    pub const LANES: Self = Self::form("lanes", "ci-lanes.json", SAMPLE_LANES).at(KnownPath::LANES);
    pub const LEGS: Self = Self::form("legs", "candidate-legs.json", SAMPLE_CANDIDATE_LEGS)
        .at(KnownPath::CANDIDATE_LEGS);
    pub const EVIDENCE: Self = Self::form("evidence", "Run data", SAMPLE_RUNS_REFUSED).at(RUN_DATA);

    pub const FILES: [Self; 7] = [
        Self::TIER,
        Self::IMPACT,
        Self::LANES,
        Self::LEGS,
        Self::PROJECTS,
        Self::MATRIX,
        Self::EVIDENCE,
    ];

    /// The fields that people type in. The others only choose what is on show.
    pub const TYPED: [Self; 2] = [Self::DIFF, Self::SHA];

    const fn form(name: &'static str, title: &'static str, sample: &'static str) -> Self {
        Self {
            name,
            title,
            sample,
            path: None,
        }
    }

    const fn at(mut self, path: &'static str) -> Self {
        self.path = Some(path);
        self
    }

    /// The format of a file, in a line that stays in sight beside its editor.
    pub fn format(self) -> &'static str {
        match self.name {
            "matrix" => "CCCL's `ci/matrix.yaml`, which the Playground shows too.",
            "projects" => {
                "CCCL's `ci/project_files_and_dependencies.yaml`: under `projects:`, each has `include_regexes`, `full_dependencies` and `lite_dependencies`."
            }
            "tier" => {
                "JSON with `labels` (`full`, `cut`), `release_ref_prefix`, the contexts in `always` and `full_only`, and `own_input_lanes`."
            }
            "impact" => {
                "JSON with `known_prefixes`, `known_files`, `full_patterns`, and `selectors`, each a name with its `patterns`."
            }
            "lanes" => {
                "JSON with `lanes`: each has a `workflow` and `legs`, and each leg a `name`, its `jobs`, and `on`, the selectors for each event."
            }
            "legs" => {
                "JSON: `{\"workflows\": [{\"file\": \"windows.yml\", \"jobs\": [\"Zip (x64)\"]}]}`, the jobs that a release must show green."
            }
            "evidence" => {
                "The JSON that `gh api` or `gh run view --json` prints, one after another."
            }
            "diff" => {
                "One path a line, `git diff --name-status`, `git status --short`, or a whole diff."
            }
            _ => "",
        }
    }

    pub fn of_path(path: &str) -> Option<Self> {
        Self::FILES.into_iter().find(|file| file.path == Some(path))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GateView {
    Route,
    Cut,
    Spots,
}

impl GateView {
    pub const ALL: [(Self, &str, &str); 3] = [
        (Self::Route, "route", "Routing"),
        (Self::Cut, "cut", "Release cut"),
        (Self::Spots, "spots", "Blind spots"),
    ];

    pub fn named(name: &str) -> Self {
        let named = Self::ALL.iter().find(|view| view.1 == name);
        named.map_or(Self::Route, |view| view.0)
    }

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn label(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    pub fn topic(self) -> Topic {
        match self {
            Self::Route => Topic::Routing,
            Self::Cut => Topic::Cut,
            Self::Spots => Topic::BlindSpots,
        }
    }

    pub fn files(self) -> &'static [GateField] {
        use GateField as F;
        match self {
            Self::Route => &[F::TIER, F::IMPACT, F::LANES],
            Self::Cut => &[F::LEGS],
            Self::Spots => &[
                F::TIER,
                F::IMPACT,
                F::LANES,
                F::LEGS,
                F::PROJECTS,
                F::MATRIX,
            ],
        }
    }

    /// What its form holds. The first is where a dropped file goes when nothing says what it is.
    pub fn form(self) -> &'static [GateField] {
        use GateField as F;
        match self {
            Self::Route => &[F::DIFF, F::EVENT, F::AUTHOR, F::TRAITS, F::RESULTS],
            Self::Cut => &[F::EVIDENCE, F::SHA],
            Self::Spots => &[],
        }
    }

    pub fn inputs(self) -> impl Iterator<Item = &'static GateField> {
        self.form().iter().chain(self.files())
    }
}
