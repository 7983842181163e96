//! The matrix: its jobs, its mistakes, its reasons and its changes.

use std::collections::BTreeMap;
use std::fmt;

use fanout_engine::{
    Check, KnownPath, PlanComparison, Repository, SpareEntries, Text, Timings, diff_report,
    explain_report, fixed_report, plan_report,
};
use fanout_matrix::{JobListing, Selection, Subject};
use serde::Deserialize;

use super::GateFile;
use super::repository::{self, RepositoryInfo};
use super::run::read_evidence;
use crate::report::{CheckReport, DiffReport, ExplainReport, FixedReport, PlanReport};

macro_rules! requests {
    ($($item:item)*) => {
        $(
            #[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
            #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
            #[serde(default, deny_unknown_fields)]
            #[non_exhaustive]
            $item
        )*
    };
}
pub(super) use requests;

requests! {
    pub struct CheckRequest {
        /// The text of a `ci/matrix.yaml`. Without it, the built-in sample is used.
        pub matrix: Option<String>,
        /// What messages call the matrix; `matrix.yaml` if not given.
        pub file_name: Option<String>,
        /// Entries, however they were copied, which stand in for the `override` workflow.
        pub entry: Option<String>,
        /// For `check`, in place of `matrix`: a whole repository's texts, by their paths from its root.
        #[cfg_attr(feature = "typescript", tsify(type = "Record<string, string> | null"))]
        pub files: Option<BTreeMap<String, String>>,
        pub repository: RepositoryInfo,
    }

    pub struct ExpandRequest {
        /// The text of a `ci/matrix.yaml`. Without it, the built-in sample is used.
        pub matrix: Option<String>,
        /// What messages call the matrix; `matrix.yaml` if not given.
        pub file_name: Option<String>,
        /// Entries, however they were copied, to expand in place of a workflow.
        pub entry: Option<String>,
        /// Without any, what a pull request would run.
        pub workflows: Vec<String>,
        /// Lets a non-empty `override` replace `workflows`.
        pub allow_override: bool,
        /// Keeps only these projects' jobs; an empty list keeps none.
        pub full_build_projects: Option<Vec<String>>,
        /// Adds these projects' jobs from `<workflow>_lite`.
        pub lite_build_projects: Vec<String>,
        /// Leaves out the jobs that need a GPU, as CI does in a fork.
        pub exclude_gpu_jobs: bool,
        /// Keeps only the jobs that match, such as "cub test !msvc". For `explain`, it is the question.
        pub filter: Option<String>,
    }

    /// Give at most one of `question`, `job` and `line`. With none, the whole plan is explained.
    pub struct ExplainRequest {
        pub plan: ExpandRequest,
        /// Such as "cub, test, msvc in pull_request".
        pub question: Option<String>,
        /// The id of a job.
        pub job: Option<String>,
        /// The line of an entry: in the entry text if there is one, or else in the matrix.
        pub line: Option<u32>,
        /// Also lists the entries that alone cover nothing, the costliest first.
        pub spare: bool,
        /// The jobs of one run or several, to order those by time.
        pub times: Vec<GateFile>,
    }

    pub struct DiffRequest {
        pub old: ExpandRequest,
        pub new: ExpandRequest,
    }
}

/// A request that makes no sense. A mistake in a matrix is a diagnostic of the report instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RequestError(pub(super) String);

impl fmt::Display for RequestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RequestError {}

fn open(matrix: &Option<String>, file_name: &Option<String>, entry: &Option<String>) -> Repository {
    let name = file_name.as_deref().unwrap_or("matrix.yaml");
    Repository::default()
        .with(
            KnownPath::MATRIX,
            matrix.as_deref().map(|text| Text::yours(name, text)),
        )
        .with(KnownPath::ENTRY, entry.as_deref().map(Text::entry))
}

impl CheckRequest {
    fn repository(&self) -> Repository {
        open(&self.matrix, &self.file_name, &self.entry)
    }
}

impl ExpandRequest {
    pub(super) fn repository(&self) -> Repository {
        open(&self.matrix, &self.file_name, &self.entry)
    }

    pub(super) fn selection(&self) -> Selection {
        Selection {
            workflows: self.workflows.clone(),
            allow_override: self.allow_override,
            full_projects: self.full_build_projects.clone(),
            lite_projects: self.lite_build_projects.clone(),
            exclude_gpu_jobs: self.exclude_gpu_jobs,
        }
    }
}

/// The jobs that CI would run.
pub fn expand(request: &ExpandRequest) -> PlanReport {
    let (repository, selection) = (request.repository(), request.selection());
    match repository.filter(request.filter.as_deref().unwrap_or_default()) {
        Ok(filter) => plan_report(&JobListing::new(
            &repository.expand(&filter.selection(&selection)),
            &filter,
        )),
        Err(error) => {
            let (plan, indices) = (&repository.expand(&selection), Vec::new());
            let mut report = plan_report(&JobListing { plan, indices });
            report.filter_error = Some(error);
            report
        }
    }
}

/// The errors, warnings and notes of a matrix, of one of GitHub's workflows, or of a whole repository.
pub fn check(request: &CheckRequest) -> CheckReport {
    let Some(files) = &request.files else {
        return Check::of_matrix(&request.repository()).report();
    };
    let mut whole = repository::open(files, request.repository.facts(files), "");
    for path in [KnownPath::MATRIX, KnownPath::ENTRY] {
        if let Some(text) = request.repository().text(path) {
            whole.set(path, text.clone());
        }
    }
    request.repository.add_rules(&mut whole);
    Check::of(&whole).report()
}

/// Applies the safe fixes to the entry text if there is one, or else to the matrix. With neither,
/// the matrix is empty: the sample is never given as the text to write back.
pub fn fix(request: &CheckRequest) -> FixedReport {
    let matrix = (request.matrix.clone()).or(request.entry.is_none().then(String::new));
    fixed_report(open(&matrix, &request.file_name, &request.entry))
}

/// Why jobs are there, and why others are missing.
pub fn explain(request: &ExplainRequest) -> Result<ExplainReport, RequestError> {
    let questions: Vec<_> = request
        .question
        .iter()
        .chain(&request.plan.filter)
        .collect();
    let subject = match (&questions[..], &request.job, request.line) {
        ([], None, None) => Subject::Everything,
        ([question], None, None) => Subject::Question(question),
        ([], Some(id), None) => Subject::Job(id),
        ([], None, Some(line)) => Subject::Line(line),
        _ if request.plan.filter.is_some() => {
            return Err(RequestError(
                "`plan.filter` is a question, so give no `question`, `job` or `line` with it."
                    .into(),
            ));
        }
        _ => {
            return Err(RequestError(
                "Give at most one of `question`, `job` and `line`.".into(),
            ));
        }
    };
    let repository = request.plan.repository();
    let inquiry = (repository.explain(&request.plan.selection(), subject)).map_err(RequestError)?;
    let mut report = explain_report(&inquiry);
    if request.spare {
        let timings = (!request.times.is_empty())
            .then(|| Timings::new(&repository, None, &read_evidence(&request.times)?))
            .transpose()
            .map_err(|error| RequestError(error.to_string()))?;
        report.spare_entries = Some(SpareEntries::of(&inquiry.plan, timings.as_ref()));
    }
    Ok(report)
}

/// The jobs added and removed from one plan to another.
pub fn diff(request: &DiffRequest) -> DiffReport {
    let [old, new] = [&request.old, &request.new].map(|side| (side.repository(), side.selection()));
    diff_report(&PlanComparison::new((&old.0, &old.1), (&new.0, &new.1)))
}
