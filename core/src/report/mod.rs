//! What the API returns, and `--format json` prints. These are the only serialised results.
//!
//! Each report carries [`VERSION`]. A release may add fields and values without raising it.

mod changes;
mod check;
mod cut;
mod diff;
mod explain;
mod gate;
mod plan;
mod route;

pub use changes::*;
pub use check::{
    CheckReport, DiagnosticReport, EditReport, FixReport, FixedReport, Location, Remark,
    WorkflowCount,
};
pub use cut::*;
pub use diff::{DiffReport, LikeChange, PoolReport};
pub use explain::{AnswerReport, DroppedReport, ExplainReport, JobExplanation, StepReport};
pub use gate::{BlindSpot, GateError};
pub use plan::{JobReport, PlanReport, TargetsReport};
pub use route::*;

pub use crate::diagnostic::Severity;
pub use crate::expand::Role;
pub use crate::explain::{Outcome, StepKind};
pub use crate::matrix::Generation;
pub use crate::sm::Certainty;

pub const VERSION: u32 = 1;

/// Gives each struct what every report has: serialisation, a TypeScript type, and room to grow.
macro_rules! reports {
    ($($item:item)*) => {
        $(
            #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
            #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
            #[non_exhaustive]
            $item
        )*
    };
}
pub(crate) use reports;
