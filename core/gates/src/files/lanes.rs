//! `ci-lanes.json`, Fanout's own format: what VMAFx keeps in the conditions of its workflows.

use super::{few_names, globs, version_one};
use crate::input::{GateInput, GateResult};
use crate::json;
use crate::json::{Field, Json};
use crate::routing::glob::Glob;

#[derive(Debug, Default)]
pub struct Lanes {
    pub file: String,
    pub lanes: Vec<Lane>,
    pub release_maintainers: Vec<String>,
    pub release_paths: Vec<Glob>,
}

#[derive(Debug)]
pub struct Lane {
    pub workflow: String,
    pub context: Option<String>,
    pub legs: Vec<Leg>,
}

#[derive(Debug)]
pub struct Leg {
    pub name: String,
    pub jobs: Vec<String>,
    pub on: Vec<(String, Trigger)>,
}

#[derive(Debug)]
pub enum Trigger {
    Always,
    /// One of these selectors must be set.
    AnyOf(Vec<String>),
}

impl Lanes {
    pub fn read(input: GateInput) -> GateResult<Self> {
        json::read(input, |root| {
            root.get("schema_version").optional(version_one)?;
            let field = root.get("lanes");
            let lanes = field.list(lane)?;
            let legs = lanes.iter().map(|lane| lane.legs.len().max(1));
            field.at_most(legs.sum(), "legs")?;
            Ok(Self {
                file: input.name.to_owned(),
                lanes,
                release_maintainers: root.get("release_maintainers").or_default(Field::names)?,
                release_paths: root.get("release_paths").or_default(globs)?,
            })
        })
    }

    pub fn legs(&self) -> impl Iterator<Item = (&Lane, &Leg)> {
        let lanes = self.lanes.iter();
        lanes.flat_map(|lane| lane.legs.iter().map(move |leg| (lane, leg)))
    }
}

impl Leg {
    pub fn trigger(&self, event: &str) -> Option<&Trigger> {
        self.on.iter().find(|on| on.0 == event).map(|on| &on.1)
    }
}

fn lane(field: &Field) -> GateResult<Lane> {
    Ok(Lane {
        workflow: field.object()?.get("workflow").name()?,
        context: field.get("context").optional(Field::name)?,
        legs: field.get("legs").list(leg)?,
    })
}

fn leg(field: &Field) -> GateResult<Leg> {
    let name = field.object()?.get("name").name()?;
    let mut on = Vec::new();
    for (event, condition) in field.get("on").entries()? {
        let trigger = match condition.value {
            Some(Json::Bool(true)) => Trigger::Always,
            Some(Json::Bool(false)) => continue,
            Some(Json::List(selectors)) if selectors.is_empty() => continue,
            Some(Json::List(_)) => Trigger::AnyOf(few_names(&condition)?),
            _ => return Err(condition.must_be("true or a list of selectors")),
        };
        on.push((event.to_owned(), trigger));
    }
    let jobs = field.get("jobs").or_default(few_names)?;
    Ok(Leg { name, jobs, on })
}
