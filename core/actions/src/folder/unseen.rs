//! The parts of a workflow that decide its jobs, and that Fanout cannot see into.

use fanout_syntax::{Code, excerpt};

use super::WorkflowFolder;
use crate::paths_filter::{FilterSource, FilterStep};
use crate::workflow::{DeclaredJob, WorkflowFile};

/// Two are equal only if a change has left the part alone.
#[derive(Debug, PartialEq, Eq)]
pub struct UnseenPart {
    /// A noun phrase, such as "a workflow of `org/tools`".
    pub subject: String,
    /// A sentence or two, with the cure.
    pub reason: String,
    /// The path of a file of filters whose text Fanout lacks.
    pub missing_file: Option<String>,
    /// What the workflow says of it.
    written: String,
}

impl WorkflowFolder {
    /// A file's calls to other repositories, its path filters that could not be read, and its unknown keys.
    pub fn unseen_parts(&self, file: &WorkflowFile) -> Vec<UnseenPart> {
        let name = excerpt(&file.file_name);
        let calls = file.jobs.iter().filter_map(|job| remote_call(&name, job));
        let steps = file.jobs.iter().flat_map(|job| &job.filter_steps);
        let filters = steps.filter_map(|step| self.unread_filters(&name, step));
        let unknown = (file.diagnostics.iter()).filter(|found| found.code == Code::UnknownKey);
        let keys = unknown.map(|found| unknown_key(&name, file.source.slice(found.span)));
        calls.chain(filters).chain(keys).collect()
    }

    fn unread_filters(&self, workflow: &str, step: &FilterStep) -> Option<UnseenPart> {
        const REFUSED: &str = "are not YAML that gives each name a list of patterns, so `dorny/paths-filter` may fail. Correct them.";
        let (place, fault, written) = match &step.filters {
            FilterSource::Refused(text) => (workflow.into(), REFUSED, text.clone()),
            FilterSource::File(path) => match self.filter_file(path) {
                Some(file) if file.filters.is_some() => return None,
                Some(file) => (excerpt(path), REFUSED, file.source.text.to_string()),
                None => {
                    let fault = "were not read. Check that the file is there, since `dorny/paths-filter` fails without it.";
                    (excerpt(path), fault, String::new())
                }
            },
            FilterSource::Inline(_) | FilterSource::Unknown => return None,
        };
        Some(UnseenPart {
            subject: format!("the path filters in {place}"),
            reason: format!("The path filters in {place} {fault}"),
            missing_file: step
                .file()
                .filter(|path| self.filter_file(path).is_none())
                .map(String::from),
            written,
        })
    }
}

fn unknown_key(workflow: &str, key: &str) -> UnseenPart {
    let subject = format!("{} in {workflow}", excerpt(key));
    UnseenPart {
        reason: format!(
            "Fanout does not know {subject}, and GitHub may refuse it. Unless it is newer than Fanout, correct its spelling or its indent."
        ),
        subject,
        missing_file: None,
        written: String::new(),
    }
}

fn remote_call(workflow: &str, job: &DeclaredJob) -> Option<UnseenPart> {
    let (target, _) = job.uses.as_ref().filter(|_| job.callee().is_none())?;
    let (repository, _) = target.split_once("/.github/workflows")?;
    let written = ["uses", "with", "secrets", "permissions"].map(|key| {
        job.get(key)
            .map(|node| node.value.flow())
            .unwrap_or_default()
    });
    Some(UnseenPart {
        subject: format!("a workflow of {}", excerpt(repository)),
        reason: format!(
            "The job {} of {workflow} calls a workflow of {}, which Fanout does not read. Check there that it exists at that revision, and takes these inputs and secrets.",
            excerpt(&job.id),
            excerpt(repository)
        ),
        missing_file: None,
        written: written.join("\n"),
    })
}
