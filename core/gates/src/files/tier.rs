//! `ci-tier.json`.

use super::few_names;
use crate::input::{GateInput, GateResult};
use crate::json;
use crate::json::Field;

#[derive(Debug)]
pub struct TierRules {
    pub full_label: String,
    pub cut_label: String,
    pub release_ref_prefix: String,
    pub always: Vec<String>,
    pub full_only: Vec<String>,
    pub own_input_lanes: Vec<OwnInputLane>,
}

/// A full-only context whose lane is live in the light tier too.
#[derive(Debug)]
pub struct OwnInputLane {
    pub context: String,
    /// They document the lane; its legs decide what builds.
    pub selectors: Vec<String>,
}

impl TierRules {
    pub fn read(input: GateInput) -> GateResult<Self> {
        json::read(input, |root| {
            let labels = root.get("labels");
            let full_only = few_names(&root.get("full_only"))?;
            Ok(Self {
                full_label: labels.object()?.get("full").name()?,
                cut_label: labels.get("cut").name()?,
                release_ref_prefix: root.get("release_ref_prefix").name()?,
                always: always(&root.get("always"), &full_only)?,
                own_input_lanes: root.get("own_input_lanes").or_default(|lanes| {
                    lanes.at_most(lanes.items()?.len(), "lanes")?;
                    lanes.list(|lane| own_input_lane(lane.object()?, &full_only))
                })?,
                full_only,
            })
        })
    }

    pub fn is_full_only(&self, context: &str) -> bool {
        self.full_only.iter().any(|name| name == context)
    }

    pub fn has_own_inputs(&self, context: &str) -> bool {
        self.own_input_lanes
            .iter()
            .any(|lane| lane.context == context)
    }
}

fn always(field: &Field, full_only: &[String]) -> GateResult<Vec<String>> {
    let names = few_names(field)?;
    match field
        .items()?
        .zip(&names)
        .find(|(_, name)| full_only.contains(name))
    {
        Some((item, _)) => Err(item.refuse(
            "`full_only` has it too, and the two lists must be disjoint",
            "Keep the context in only one of them.",
        )),
        None => Ok(names),
    }
}

fn own_input_lane(lane: &Field, full_only: &[String]) -> GateResult<OwnInputLane> {
    lane.get("workflow").name()?;
    let context = lane.get("context").name()?;
    if !full_only.contains(&context) {
        return Err(lane.get("context").refuse(
            "must be one of `full_only`",
            "Add it to `full_only`, or remove the lane: any other context already runs in the light tier.",
        ));
    }
    let selectors = few_names(lane.get("selectors").non_empty()?)?;
    let reason = lane.get("reason");
    if reason.text()?.trim().is_empty() {
        return Err(reason.refuse(
            "must not be blank",
            "Say why the lane runs in the light tier.",
        ));
    }
    Ok(OwnInputLane { context, selectors })
}
