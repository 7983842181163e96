//! The files of the gate, each checked as it is read. A key that no rule reads gets a note.

mod candidates;
mod event;
mod impact;
mod lanes;
mod tier;

pub(crate) use candidates::{CandidateLegs, CandidateWorkflow};
pub use event::{GateEvent, read_event};
pub(crate) use impact::{ImpactRules, Selector};
pub(crate) use lanes::{Lane, LaneLeg, Lanes, LegTrigger};
pub(crate) use tier::TierRules;

use fanout_syntax::Checked;

use crate::glob::Glob;
use crate::input::GateInput;
use crate::json::{JsonField, JsonValue};

pub fn check_tier(input: GateInput) -> Checked<()> {
    TierRules::read(input).map(drop)
}

pub fn check_impact(input: GateInput) -> Checked<()> {
    ImpactRules::read(input).map(drop)
}

pub fn check_lanes(input: GateInput) -> Checked<()> {
    Lanes::read(input).map(drop)
}

pub fn check_candidate_legs(input: GateInput) -> Checked<()> {
    CandidateLegs::read(input).map(drop)
}

/// A workflow's file without its directories, which is how GitHub tells workflows apart.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn globs(field: &JsonField) -> Checked<Vec<Glob>> {
    field.list(|item| Ok(Glob::new(&item.name()?)))
}

/// Names that the rules compare with one another, so there may not be too many.
fn few_names(field: &JsonField) -> Checked<Vec<String>> {
    field.at_most(field.items()?.len(), "items")?;
    field.names()
}

/// For a file whose version no rule checks, a version other than 1 is left for the note to name.
fn know_version_one(root: &JsonField) {
    let is_one = |(key, value): &(String, JsonValue)| {
        key == "schema_version" && matches!(value, JsonValue::Whole(1))
    };
    if matches!(root.value, Some(JsonValue::Object(pairs)) if pairs.iter().any(is_one)) {
        root.get("schema_version");
    }
}

fn version_one(field: &JsonField) -> Checked<()> {
    match field.value {
        Some(JsonValue::Whole(1)) => Ok(()),
        _ => Err(field.refuse(
            "must be 1",
            "Set it to 1, or use a newer Fanout if the file is of a later version.",
        )),
    }
}
