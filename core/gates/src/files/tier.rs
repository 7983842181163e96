//! `ci-tier.json`.

use fanout_syntax::{Checked, Span};

use super::{few_names, globs, know_version_one};
use crate::glob::Glob;
use crate::input::GateInput;
use crate::json;
use crate::json::JsonField;

#[derive(Debug)]
pub struct TierRules {
    /// Names the keys of the file that Fanout does not know.
    pub note: Option<String>,
    pub file: String,
    pub full_label: String,
    pub cut_label: String,
    pub release_ref_prefix: String,
    pub always: Vec<String>,
    pub full_only: Vec<String>,
    pub own_input_lanes: Vec<OwnInputLane>,
    /// A cure that adds a lane must bring the key if the file lacks it.
    pub has_own_input_lanes_key: bool,
    /// Paths whose change needs the full tier. Having the key at all makes an unknown diff full too.
    pub full_paths: Option<Vec<Glob>>,
}

/// A full-only context whose lane is live in the light tier too, when its inputs change.
#[derive(Debug)]
pub struct OwnInputLane {
    pub context: String,
    /// One of these must be set.
    pub selectors: Vec<String>,
    pub selector_spans: Vec<Span>,
}

impl TierRules {
    pub fn read(input: GateInput) -> Checked<Self> {
        let (read, note) = json::read(input, |root| {
            know_version_one(root);
            let labels = root.get("labels");
            let full_only = few_names(&root.get("full_only"))?;
            Ok(Self {
                note: None,
                file: input.name.to_owned(),
                full_paths: root.get("full_paths").optional(globs)?,
                full_label: labels.object()?.get("full").name()?,
                cut_label: labels.get("cut").name()?,
                release_ref_prefix: root.get("release_ref_prefix").name()?,
                always: always(&root.get("always"), &full_only)?,
                own_input_lanes: root.get("own_input_lanes").or_default(|lanes| {
                    lanes.at_most(lanes.items()?.len(), "lanes")?;
                    lanes.list(|lane| own_input_lane(lane.object()?, &full_only))
                })?,
                has_own_input_lanes_key: root.has("own_input_lanes"),
                full_only,
            })
        })?;
        Ok(Self { note, ..read })
    }

    pub fn is_full_only(&self, context: &str) -> bool {
        self.full_only.iter().any(|name| name == context)
    }

    /// The selectors that make a full-only context's lane live in the light tier.
    pub fn own_inputs(&self, context: &str) -> Vec<&String> {
        let lanes = self
            .own_input_lanes
            .iter()
            .filter(|lane| lane.context == context);
        lanes.flat_map(|lane| &lane.selectors).collect()
    }
}

fn always(field: &JsonField, full_only: &[String]) -> Checked<Vec<String>> {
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

fn own_input_lane(lane: &JsonField, full_only: &[String]) -> Checked<OwnInputLane> {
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
    let selector_spans = lane.get("selectors").item_spans();
    Ok(OwnInputLane {
        context,
        selectors,
        selector_spans,
    })
}
