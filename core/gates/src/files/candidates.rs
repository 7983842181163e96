//! `candidate-legs.json`: the jobs that must be green before a release is cut.

use fanout_syntax::{Checked, Span, shortened_job_name};

use super::{file_name, know_version_one};
use crate::input::GateInput;
use crate::json;
use crate::json::JsonField;

#[derive(Debug)]
pub struct CandidateLegs {
    /// Names the keys of the file that Fanout does not know.
    pub note: Option<String>,
    /// Never empty, nor are their jobs: a cut cannot pass for want of legs.
    pub workflows: Vec<CandidateWorkflow>,
}

#[derive(Debug)]
pub struct CandidateWorkflow {
    pub file: String,
    pub jobs: Vec<String>,
    pub job_spans: Vec<Span>,
    /// Each of `jobs` as GitHub lists it, which cuts a long name.
    pub listed_names: Vec<String>,
}

impl CandidateLegs {
    pub fn read(input: GateInput) -> Checked<Self> {
        let (read, note) = json::read(input, |root| {
            know_version_one(root);
            let field = root.get("workflows");
            let workflows = field.non_empty()?.list(workflow)?;
            field.at_most(workflows.iter().map(|one| one.jobs.len()).sum(), "jobs")?;
            Ok(Self {
                note: None,
                workflows,
            })
        })?;
        Ok(Self { note, ..read })
    }

    pub fn lists(&self, workflow: &str, job: &str) -> bool {
        let mut workflows = self.workflows.iter();
        workflows.any(|one| one.is(workflow) && one.jobs.iter().any(|name| name == job))
    }
}

impl CandidateWorkflow {
    pub fn is(&self, workflow: &str) -> bool {
        file_name(&self.file) == file_name(workflow)
    }
}

fn workflow(field: &JsonField) -> Checked<CandidateWorkflow> {
    let file = field.object()?.get("file");
    let name = file.name()?;
    // The name goes into commands and addresses, where these would mean something else.
    let bare = file_name(&name);
    if bare.is_empty() || bare.starts_with('-') || bare.contains(char::is_control) {
        return Err(file.must_be("the name of a workflow file, such as `release.yml`"));
    }
    let jobs = field.get("jobs").non_empty()?.names()?;
    let listed = |name: &String| shortened_job_name(name).unwrap_or_else(|| name.clone());
    Ok(CandidateWorkflow {
        file: name,
        job_spans: field.get("jobs").item_spans(),
        listed_names: jobs.iter().map(listed).collect(),
        jobs,
    })
}
