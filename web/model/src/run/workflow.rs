//! What the page shows of a run that is not of a matrix.

use fanout_engine::{Repository, Review, Timings};
use fanout_gates::{LegState, quoted};
use fanout_syntax::{listed, thousands};

use super::loading::RunDownload;
use crate::sheet::JobSheet;
use crate::workflow::WorkflowPreview;

const NAMES_SHOWN: usize = 3;

impl RunDownload {
    /// Whether it is judged by its own jobs, with no matrix to say which it owes.
    pub fn is_of_workflow(&self, repository: &Repository) -> bool {
        self.has_jobs() && !self.run.is_of_matrix(repository)
    }

    /// The sheet of a workflow with each leg's result and time. None if the run is of another.
    pub fn over_workflow(
        &self,
        sheet: impl FnOnce() -> JobSheet,
        preview: &WorkflowPreview,
    ) -> Option<JobSheet> {
        let (file, about) = (preview.folder.files.first()?, &self.run.about);
        // A pasted workflow has a made-up file name.
        let is_its_run = match &about.workflow_file {
            Some(own) if !file.file_name.starts_with("pasted") => *own == file.file_name,
            _ => about.workflow_name.is_empty() || about.workflow_name == file.name(),
        };
        (is_its_run && self.is_of_workflow(&preview.repository))
            .then(|| sheet().with_workflow_run(&self.run))
    }

    /// Names the red jobs that are not of a matrix, since no table is sure to have them.
    pub fn other_failures(&self) -> Option<String> {
        let jobs = self.run.outside.iter();
        let red = jobs.filter(|job| self.run.state_of(job) == LegState::Red);
        let mut names = Vec::from_iter(red.map(|job| quoted(&job.name)));
        if names.len() > NAMES_SHOWN + 1 {
            let rest = names.split_off(NAMES_SHOWN).len();
            names.push(format!("{} more", thousands(rest)));
        }
        (!names.is_empty()).then(|| format!("Red: {}.", listed(names, "and")))
    }

    /// Adds what the pull request's legs cost, if the run has the time of any.
    pub fn add_times(&self, repository: &Repository, review: &mut Review) {
        if let Ok(timings) = Timings::new(repository, None, &self.evidence) {
            review.add_times(&timings.into());
        }
    }
}
