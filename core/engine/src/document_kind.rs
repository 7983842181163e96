//! What a text is: the one place that decides, by its path and else by its content.

use fanout_actions::is_github_workflow;
use fanout_matrix::DEFINITION_SECTIONS;

/// Starts the path of each of a repository's workflows.
pub const WORKFLOW_FOLDER: &str = ".github/workflows/";

/// The paths that have a meaning. Those in angle brackets are no files of a repository.
pub struct KnownPath;

impl KnownPath {
    pub const MATRIX: &str = "ci/matrix.yaml";
    /// Entries to try against the matrix, which stand in for its `override`.
    pub const ENTRY: &str = "<entry>";
    pub const PROJECT_MAP: &str = "ci/project_files_and_dependencies.yaml";
    /// The paths that a pull request changes, in any form that git prints.
    pub const CHANGED_PATHS: &str = "<changed paths>";
    pub const EXPANDER: &str = ".github/actions/workflow-build/build-workflow.py";
    pub const CHANGE_DETECTOR: &str = "ci/inspect_changes.py";
    pub const COMPILE_TIME_PARSER: &str = "ci/compile_time/parse_matrix.py";
    pub const SASS_PARSER: &str = "ci/sass/parse_matrix.py";
    /// CCCL's programs that turn the matrix and the changed paths into jobs, which Fanout models.
    pub(crate) const MODELLED_SCRIPTS: [&str; 4] = [
        Self::EXPANDER,
        Self::CHANGE_DETECTOR,
        Self::COMPILE_TIME_PARSER,
        Self::SASS_PARSER,
    ];
    pub const TIER: &str = ".github/ci-tier.json";
    pub const IMPACT: &str = ".github/ci-impact.json";
    pub const LANES: &str = ".github/ci-lanes.json";
    pub const CANDIDATE_LEGS: &str = ".github/candidate-legs.json";
    /// A repository's required checks, and what must run when.
    pub const SCENARIOS: &str = ".github/fanout.yml";
    /// Starts the path of each of GitHub's answers about the rules of a branch.
    pub const RULES: &str = "<rules>/";
    /// The changed paths of the event that is routed through the lanes.
    pub const ROUTED_PATHS: &str = "<routed paths>";
    /// The commit that a release would be cut from.
    pub const CANDIDATE_SHA: &str = "<candidate commit>";
    /// Starts the path of each file of evidence for the cut.
    pub const CUT_EVIDENCE: &str = "<cut evidence>/";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DocumentKind {
    /// CCCL's `ci/matrix.yaml`.
    Matrix,
    ProjectMap,
    /// One of GitHub's workflow files.
    Workflow,
    Tier,
    Impact,
    Lanes,
    CandidateLegs,
    /// An exported ruleset, or `.github/fanout.yml`.
    MergeRules,
    /// GitHub's answer about a run and its jobs.
    RunData,
    /// What `git diff` or `git show` prints.
    Diff,
}

/// Keys that tell the kinds of JSON apart. The first that a text has decides.
const JSON_KEYS: [(&str, DocumentKind); 6] = [
    ("\"workflow_runs\"", DocumentKind::RunData),
    ("\"conclusion\"", DocumentKind::RunData),
    ("\"full_only\"", DocumentKind::Tier),
    ("\"known_prefixes\"", DocumentKind::Impact),
    ("\"lanes\"", DocumentKind::Lanes),
    ("\"file\"", DocumentKind::CandidateLegs),
];

impl DocumentKind {
    /// The kinds of which a repository has one, each with its path.
    pub const PLACED: [(Self, &str); 6] = [
        (Self::Matrix, KnownPath::MATRIX),
        (Self::ProjectMap, KnownPath::PROJECT_MAP),
        (Self::Tier, KnownPath::TIER),
        (Self::Impact, KnownPath::IMPACT),
        (Self::Lanes, KnownPath::LANES),
        (Self::CandidateLegs, KnownPath::CANDIDATE_LEGS),
    ];

    /// `name` is a path from anywhere, or empty. None for entries, and for any other text.
    pub fn of(name: &str, content: &str) -> Option<Self> {
        let name = name.replace('\\', "/");
        let starts = name.match_indices(['/', ':']).map(|(at, _)| at + 1);
        let mut tails = [0].into_iter().chain(starts).map(|at| &name[at..]);
        (tails.find_map(Self::at)).or_else(|| Self::by_content(content))
    }

    /// The kind of the file at this path from a repository's root. Front ends read those that have one.
    pub fn at(path: &str) -> Option<Self> {
        let placed = Self::PLACED.into_iter().find(|(_, own)| *own == path);
        let is_ruleset = path.starts_with(".github/rulesets/") && path.ends_with(".json");
        (placed.map(|(kind, _)| kind))
            .or(is_workflow_path(path).then_some(Self::Workflow))
            .or((is_ruleset || path == KnownPath::SCENARIOS).then_some(Self::MergeRules))
    }

    /// Whether a text with no name is one of GitHub's workflows, or a part of one.
    pub fn is_workflow(content: &str) -> bool {
        is_github_workflow(content) && Self::by_content(content) == Some(Self::Workflow)
    }

    /// The same, but not for a job or a trigger that was copied alone.
    pub fn is_whole_workflow(content: &str) -> bool {
        Self::is_workflow(content) && has_top_key(content, "jobs")
    }

    /// Where a repository keeps its one file of this kind.
    pub fn path(self) -> Option<&'static str> {
        let placed = Self::PLACED.into_iter().find(|(kind, _)| *kind == self);
        placed.map(|(_, path)| path)
    }

    /// It looks at lines only, so that a file with a typo is still known.
    fn by_content(text: &str) -> Option<Self> {
        let has_key = |key: &&str| has_top_key(text, key);
        let start = text.trim_start_matches('\u{feff}').trim_start();
        let by_json_key = || {
            let mut marks = JSON_KEYS.into_iter();
            marks.find_map(|(key, kind)| text.contains(key).then_some(kind))
        };
        if has_key(&"workflows")
            && DEFINITION_SECTIONS
                .into_iter()
                .filter(has_key)
                .nth(1)
                .is_some()
        {
            Some(Self::Matrix)
        } else if has_key(&"projects") && text.contains("include_regexes") {
            Some(Self::ProjectMap)
        } else if text.lines().any(|line| line.starts_with("diff --git ")) {
            Some(Self::Diff)
        } else if let Some(kind) = start.starts_with(['{', '[']).then(by_json_key).flatten() {
            Some(kind)
        } else {
            is_github_workflow(text).then_some(Self::Workflow)
        }
    }
}

fn has_top_key(text: &str, key: &str) -> bool {
    let mut rests = text.lines().filter_map(|line| line.strip_prefix(key));
    rests.any(|rest| rest.starts_with(':'))
}

/// Whether GitHub reads the file at this path of a repository as a workflow.
pub fn is_workflow_path(path: &str) -> bool {
    let name = path.strip_prefix(WORKFLOW_FOLDER).unwrap_or("");
    !name.contains('/') && (name.ends_with(".yml") || name.ends_with(".yaml"))
}
