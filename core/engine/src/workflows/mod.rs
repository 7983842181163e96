//! GitHub's workflow files: their jobs, the grid of legs against events, and the gates' files.

mod blind_spots;
mod checks;
mod drafts;
mod drift;
mod form;
mod grid;
mod order;
mod report;
mod trial;

use std::rc::Rc;

use fanout_actions::{WorkflowFile, WorkflowFolder, is_github_workflow};
use fanout_syntax::Source;

pub use self::blind_spots::WorkflowSpot;
pub use self::checks::{STEPS_NOT_CHECKED, WorkflowChecks};
pub use self::drafts::{candidate_legs_draft, lanes_draft};
pub use self::form::{AwaitedField, WorkflowField};
pub use self::grid::{EventGridLeg, EventGridReport};
pub use self::report::{
    ActionsJobReport, ActionsReport, AwaitedValue, WorkflowStart, actions_report,
};
pub use self::trial::{EventOffer, WorkflowTrial};
use crate::{Engine, Text};

/// Starts the path of each of a repository's workflows.
pub const WORKFLOW_FOLDER: &str = ".github/workflows/";

/// A workflow that shows a matrix, an awaited value and a blind spot.
pub const SAMPLE_WORKFLOW: &str = include_str!("../../../../static/sample-workflow.yml");

/// Whether GitHub reads the file at this path of a repository as a workflow.
pub fn is_workflow_path(path: &str) -> bool {
    let name = path.strip_prefix(WORKFLOW_FOLDER).unwrap_or("");
    !name.contains('/') && (name.ends_with(".yml") || name.ends_with(".yaml"))
}

impl Engine {
    /// Whether the text at `path` is a GitHub workflow, and not a matrix or entries.
    pub fn holds_github_workflow(&self, path: &str) -> bool {
        let text = self.text(path);
        text.is_some_and(|text| is_workflow_path(path) || is_github_workflow(&text.content))
    }

    /// The workflows at these paths, which may be any; or, if none is given, all under
    /// [`WORKFLOW_FOLDER`]. The workflows that they call are found there too.
    pub fn github_workflows(&self, paths: &[&str]) -> WorkflowFolder {
        let in_folder = || {
            self.texts_under(WORKFLOW_FOLDER)
                .filter(|found| is_workflow_path(found.0))
        };
        let mut asked: Vec<_> = match paths {
            [] => in_folder().collect(),
            _ => paths
                .iter()
                .filter_map(|path| Some((*path, self.text(path)?)))
                .collect(),
        };
        let uses_samples = asked.iter().all(|found| found.1.is_sample());
        asked.retain(|found| uses_samples || !found.1.is_sample());
        let read = |(path, text): (&str, &Text)| {
            let source = Source::new(
                self.source_id(path).unwrap_or_default(),
                &*text.name,
                &*text.content,
            );
            Rc::new(WorkflowFile::read(
                if path == crate::KnownPath::MATRIX {
                    &text.name
                } else {
                    path
                },
                source,
            ))
        };
        let mut files: Vec<_> = asked.iter().copied().map(read).collect();
        let mut next = 0;
        while let Some(caller) = files.get(next).cloned() {
            for name in caller.callees() {
                let path = format!("{WORKFLOW_FOLDER}{name}");
                let text = self
                    .text(&path)
                    .filter(|text| text.is_sample() == uses_samples);
                if let Some(text) = text.filter(|_| files.iter().all(|file| file.file_name != name))
                {
                    files.push(read((&path, text)));
                }
            }
            next += 1;
        }
        let callable = files.split_off(asked.len());
        WorkflowFolder::new(files, callable)
    }
}
