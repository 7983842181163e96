//! Why a job is here, and why one is missing.

mod elsewhere;
mod inquiry;
mod missing;
mod question;
mod replay;
mod reproduce;
mod smallest_entry;
mod std_grid;
mod steps;
mod tag_steps;

pub use inquiry::{Inquiry, Subject};
pub use missing::{Answer, Outcome, answer_in};
pub use question::ask;
pub use replay::replay;
pub use reproduce::{PresetOptions, Reproduction};
pub use smallest_entry::smallest_entry;
pub use std_grid::{StdGrid, StdRow};
pub use steps::{Step, StepKind, event_step, job_names};
pub use tag_steps::{alias_step, default_step, sm_step, std_steps};

use crate::plan::Job;
use crate::sm::Targets;

/// All that there is to say about one job.
pub struct Explanation {
    pub steps: Vec<Step>,
    pub std_grid: Option<StdGrid>,
    pub targets: Targets,
    pub reproduction: Reproduction,
    /// For a consumer, what must be run before `reproduction`.
    pub producer_reproduction: Option<Reproduction>,
    /// The smallest entry that runs it, on one line and without its dash.
    pub override_entry: String,
}

impl Explanation {
    pub fn of(job: Job) -> Self {
        Self {
            steps: steps::steps(job),
            std_grid: StdGrid::of(job.config),
            targets: Targets::of(&job),
            reproduction: Reproduction::of(&job),
            producer_reproduction: job.producer().map(|producer| Reproduction::of(&producer)),
            override_entry: smallest_entry(job),
        }
    }

    /// The commands that reproduce the job, one a line, with its producer's first.
    pub fn local_commands(&self) -> String {
        let all = self
            .producer_reproduction
            .iter()
            .chain([&self.reproduction]);
        all.map(|step| &*step.command)
            .collect::<Vec<_>>()
            .join("\n")
    }
}
