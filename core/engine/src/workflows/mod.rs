//! GitHub's workflow files: their jobs, the grid of legs against events, and the gates' files.

mod answer;
mod blind_spots;
mod drafts;
mod drift;
mod grid;
mod question;
mod report;

pub use self::answer::EventAnswer;
pub use self::blind_spots::WorkflowSpot;
pub use self::drafts::{candidate_legs_draft, lanes_draft};
pub use self::grid::{EventGridLeg, EventGridReport};
pub use self::question::EventQuestion;
pub use self::report::{ActionsJobReport, ActionsReport, AwaitedValue, WorkflowStart};
