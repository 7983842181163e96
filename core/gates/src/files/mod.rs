//! The files of the gate, each checked as it is read. Unknown keys are ignored.

mod candidates;
mod event;
mod impact;
mod lanes;
mod tier;

pub(crate) use candidates::{CandidateLegs, CandidateWorkflow};
pub use event::GateEvent;
pub(crate) use impact::{Impact, Selector};
pub(crate) use lanes::{Lane, Lanes, Leg, Trigger};
pub(crate) use tier::TierRules;

use crate::input::GateResult;
use crate::json::{Field, Json};
use crate::routing::glob::Glob;

/// A workflow's file without its directories, which is how GitHub tells workflows apart.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn globs(field: &Field) -> GateResult<Vec<Glob>> {
    field.list(|item| Ok(Glob::new(&item.name()?)))
}

/// Names that the rules compare with one another, so there may not be too many.
fn few_names(field: &Field) -> GateResult<Vec<String>> {
    field.at_most(field.items()?.len(), "items")?;
    field.names()
}

fn version_one(field: &Field) -> GateResult<()> {
    match field.value {
        Some(Json::Whole(1)) => Ok(()),
        _ => Err(field.refuse(
            "must be 1",
            "Set it to 1, or use a newer Fanout if the file is of a later version.",
        )),
    }
}
