//! The matrix: its jobs, its mistakes, its reasons and its changes.

use std::fmt;
use std::rc::Rc;

use fanout_engine::matrix::{
    Analysis, ENTRY_ID, Inquiry, MATRIX_ID, Plan, Selection, Subject, Workspace,
};
use fanout_engine::{CheckReport, DiffReport, ExplainReport, FixedReport, PlanReport};
use serde::Deserialize;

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

requests! {
    pub struct CheckRequest {
        /// The text of a `ci/matrix.yaml`. Without it, the built-in sample is used.
        pub matrix: Option<String>,
        /// What messages call the matrix; `matrix.yaml` if not given.
        pub file_name: Option<String>,
        /// Entries, however they were copied, which stand in for the `override` workflow.
        pub entry: Option<String>,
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
    }

    pub struct DiffRequest {
        pub old: ExpandRequest,
        pub new: ExpandRequest,
    }
}

/// A request that makes no sense. A mistake in a matrix is a diagnostic of the report instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RequestError(String);

impl fmt::Display for RequestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RequestError {}

fn open(
    matrix: &Option<String>,
    file_name: &Option<String>,
    entry: &Option<String>,
) -> Rc<Workspace> {
    Workspace::read(
        matrix
            .as_deref()
            .map(|text| (file_name.as_deref().unwrap_or("matrix.yaml"), text)),
        entry.as_deref(),
    )
}

impl ExpandRequest {
    fn open(&self) -> (Rc<Workspace>, Selection) {
        let selection = Selection {
            workflows: self.workflows.clone(),
            allow_override: self.allow_override,
            full_projects: self.full_build_projects.clone(),
            lite_projects: self.lite_build_projects.clone(),
        };
        let workspace = open(&self.matrix, &self.file_name, &self.entry);
        let selection = selection.or_entries_of(&workspace);
        (workspace, selection)
    }

    fn plan(&self) -> Plan {
        let (workspace, selection) = self.open();
        workspace.plan(&selection)
    }
}

/// The jobs that CI would run.
pub fn expand(request: &ExpandRequest) -> PlanReport {
    PlanReport::new(&request.plan())
}

/// The errors, warnings and notes of every workflow.
pub fn check(request: &CheckRequest) -> CheckReport {
    CheckReport::new(&[Analysis::new(&open(
        &request.matrix,
        &request.file_name,
        &request.entry,
    ))])
}

/// Applies the safe fixes to the entry text if there is one, or else to the matrix.
pub fn fix(request: &CheckRequest) -> FixedReport {
    let id = if request.entry.is_some() {
        ENTRY_ID
    } else {
        MATRIX_ID
    };
    let workspace = open(&request.matrix, &request.file_name, &request.entry);
    FixedReport::new(&workspace, id)
}

/// Why jobs are there, and why others are missing.
pub fn explain(request: &ExplainRequest) -> Result<ExplainReport, RequestError> {
    let subject = match (&request.question, &request.job, request.line) {
        (None, None, None) => Subject::Everything,
        (Some(question), None, None) => Subject::Question(question),
        (None, Some(id), None) => Subject::Job(id),
        (None, None, Some(line)) => Subject::Line(line),
        _ => {
            return Err(RequestError(
                "Give at most one of `question`, `job` and `line`.".into(),
            ));
        }
    };
    let (workspace, selection) = request.plan.open();
    Ok(ExplainReport::new(
        &Inquiry::new(&workspace, &selection, subject).map_err(RequestError)?,
    ))
}

/// The jobs added and removed from one plan to another.
pub fn diff(request: &DiffRequest) -> DiffReport {
    DiffReport::new(&request.old.plan(), &request.new.plan())
}
