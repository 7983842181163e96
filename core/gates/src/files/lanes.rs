//! `ci-lanes.json`, Fanout's own format: what VMAFx keeps in the conditions of its workflows.

use fanout_syntax::{Checked, Span};

use super::{few_names, globs, version_one};
use crate::glob::Glob;
use crate::input::GateInput;
use crate::json;
use crate::json::{JsonField, JsonValue};

#[derive(Debug, Default)]
pub struct Lanes {
    /// Names the keys of the file that Fanout does not know.
    pub note: Option<String>,
    pub file: String,
    pub lanes: Vec<Lane>,
    pub release_maintainers: Vec<String>,
    pub release_paths: Vec<Glob>,
    /// Every context that the merge requires, if the user has listed them.
    pub required_contexts: Option<Vec<String>>,
}

#[derive(Debug)]
pub struct Lane {
    pub workflow: String,
    pub context: Option<String>,
    pub legs: Vec<LaneLeg>,
}

#[derive(Debug)]
pub struct LaneLeg {
    pub name: String,
    pub jobs: Vec<String>,
    pub on: Vec<(String, LegTrigger)>,
    /// The span of its name.
    pub span: Span,
    /// The span of each selector in `on`, in order.
    pub selector_spans: Vec<Span>,
}

#[derive(Debug)]
pub enum LegTrigger {
    Always,
    /// One of these selectors must be set.
    AnyOf(Vec<String>),
}

impl Lanes {
    pub fn read(input: GateInput) -> Checked<Self> {
        let (read, note) = json::read(input, |root| {
            root.get("schema_version").optional(version_one)?;
            let field = root.get("lanes");
            let lanes = field.list(lane)?;
            let legs = lanes.iter().map(|lane| lane.legs.len().max(1));
            field.at_most(legs.sum(), "legs")?;
            Ok(Self {
                note: None,
                file: input.name.to_owned(),
                lanes,
                release_maintainers: root
                    .get("release_maintainers")
                    .or_default(JsonField::names)?,
                required_contexts: root.get("required_contexts").optional(few_names)?,
                release_paths: root.get("release_paths").or_default(globs)?,
            })
        })?;
        Ok(Self { note, ..read })
    }

    pub fn legs(&self) -> impl Iterator<Item = (&Lane, &LaneLeg)> {
        let lanes = self.lanes.iter();
        lanes.flat_map(|lane| lane.legs.iter().map(move |leg| (lane, leg)))
    }
}

impl LegTrigger {
    pub fn selectors(&self) -> &[String] {
        match self {
            Self::Always => &[],
            Self::AnyOf(selectors) => selectors,
        }
    }
}

impl LaneLeg {
    pub fn trigger(&self, event: &str) -> Option<&LegTrigger> {
        self.on.iter().find(|on| on.0 == event).map(|on| &on.1)
    }
}

fn lane(field: &JsonField) -> Checked<Lane> {
    Ok(Lane {
        workflow: field.object()?.get("workflow").name()?,
        context: field.get("context").optional(JsonField::name)?,
        legs: field.get("legs").list(leg)?,
    })
}

fn leg(field: &JsonField) -> Checked<LaneLeg> {
    let name = field.object()?.get("name").name()?;
    let (mut on, mut selector_spans) = (Vec::new(), Vec::new());
    for (event, condition) in field.get("on").entries()? {
        let trigger = match condition.value {
            Some(JsonValue::Bool(true)) => LegTrigger::Always,
            Some(JsonValue::Bool(false)) => continue,
            Some(JsonValue::List(selectors)) if selectors.is_empty() => continue,
            Some(JsonValue::List(_)) => LegTrigger::AnyOf(few_names(&condition)?),
            _ => return Err(condition.must_be("true or a list of selectors")),
        };
        selector_spans.extend(condition.item_spans());
        on.push((event.to_owned(), trigger));
    }
    let jobs = field.get("jobs").or_default(few_names)?;
    let span = field.get("name").span;
    Ok(LaneLeg {
        name,
        jobs,
        on,
        span,
        selector_spans,
    })
}
