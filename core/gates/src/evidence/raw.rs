//! The JSON that GitHub and `gh` print. Keys that are not named here are skipped
//! without being stored.

// An item is large, and a list of boxes grows without doubling all that memory.
#![allow(clippy::vec_box)]

use std::fmt;
use std::time::UNIX_EPOCH;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use super::run::{JobRecord, RunRecord};
use crate::files::file_name;

/// A page of runs or jobs, one run, one job, or an error reply. Its keys tell which.
#[derive(Deserialize)]
#[serde(expecting = "a run, a job or a page of them")]
pub(super) struct RawItem {
    pub message: Option<String>,
    pub total_count: Option<u64>,
    pub workflow_runs: Option<Vec<Box<RawItem>>>,
    pub jobs: Option<Vec<Box<RawItem>>>,
    pub id: Option<u64>,
    #[serde(rename = "databaseId")]
    pub database_id: Option<u64>,
    pub run_id: Option<u64>,
    #[serde(alias = "attempt")]
    pub run_attempt: Option<u64>,
    pub path: Option<Box<str>>,
    pub name: Option<Box<str>>,
    #[serde(alias = "workflowName")]
    workflow_name: Option<Box<str>>,
    event: Option<Box<str>>,
    status: Option<Box<str>>,
    conclusion: Option<Box<str>>,
    #[serde(alias = "headSha")]
    head_sha: Option<Box<str>>,
    #[serde(alias = "displayTitle")]
    display_title: Option<Box<str>>,
    html_url: Option<Box<str>>,
    url: Option<Box<str>>,
    #[serde(alias = "createdAt")]
    created_at: Option<Box<str>>,
    #[serde(alias = "startedAt")]
    started_at: Option<Box<str>>,
    #[serde(alias = "completedAt")]
    completed_at: Option<Box<str>>,
    labels: Option<Vec<String>>,
    steps: Option<Vec<RawStep>>,
}

#[derive(Deserialize)]
struct RawStep {
    name: Option<Box<str>>,
    conclusion: Option<Box<str>>,
}

/// The name of a key that an item must have and lacks.
pub(super) type MissingKey = &'static str;

impl RawItem {
    /// Whether it has a key that only the output of `gh run` has.
    pub(super) fn is_from_gh(&self) -> bool {
        self.database_id.is_some()
            || (self.id.is_none() && self.event.is_some())
            || (self.run_id.is_none() && self.workflow_name.is_some())
    }

    /// `id_key` is what the item's source calls the id.
    pub(super) fn into_run(self, id_key: MissingKey) -> Result<RunRecord, MissingKey> {
        let repository = self.repository();
        let file = |path: Box<str>| file_name(path.split('@').next().unwrap_or_default()).into();
        Ok(RunRecord {
            id: self.id.or(self.database_id).ok_or(id_key)?,
            is_listed: true,
            workflow_file: self.path.map(file),
            workflow_name: text(self.workflow_name),
            repository,
            event: self.event.ok_or("event")?.into(),
            status: self.status.ok_or("status")?.into(),
            conclusion: text(self.conclusion),
            head_sha: text(self.head_sha),
            title: text(self.display_title),
            created_at: text(self.created_at),
            attempt: self.run_attempt,
            jobs: Vec::new(),
        })
    }

    /// What a job says about its run, for when the run's own page is not given.
    pub(super) fn unlisted_run(&self, id: u64) -> RunRecord {
        RunRecord {
            id,
            workflow_name: text(self.workflow_name.clone()),
            repository: self.repository(),
            head_sha: text(self.head_sha.clone()),
            ..RunRecord::default()
        }
    }

    pub(super) fn into_job(self) -> Result<JobRecord, MissingKey> {
        let [created, started, completed] =
            [&self.created_at, &self.started_at, &self.completed_at].map(unix_seconds);
        let between = |from: Option<u64>, to: Option<u64>| to?.checked_sub(from?);
        let has_ended = self.status.is_none_or(|status| &*status == "completed");
        let mut steps = self.steps.into_iter().flatten();
        let failed = steps.find(|step| step.conclusion.as_deref() == Some("failure"));
        Ok(JobRecord {
            runner: self.labels.unwrap_or_default().join(", "),
            failed_step: text(failed.and_then(|step| step.name)),
            id: self.id.or(self.database_id),
            name: self.name.ok_or("name")?.into(),
            conclusion: text(self.conclusion.filter(|_| has_ended)),
            attempt: self.run_attempt,
            head_sha: text(self.head_sha),
            seconds: between(started, completed),
            wait_seconds: between(created, started),
        })
    }

    /// `OWNER/NAME`, from an address such as `https://github.com/OWNER/NAME/actions/runs/1`.
    fn repository(&self) -> String {
        let address = self.html_url.as_ref().or(self.url.as_ref());
        let before = address.and_then(|address| address.rsplit_once("/actions/"));
        let mut segments = before.map_or("", |split| split.0).rsplit('/');
        match (segments.next(), segments.next()) {
            (Some(name), Some(owner)) => format!("{owner}/{name}"),
            _ => String::new(),
        }
    }
}

fn text(value: Option<Box<str>>) -> String {
    value.unwrap_or_default().into()
}

/// None for the year 1 too, which `gh` prints for a time that has not come.
fn unix_seconds(time: &Option<Box<str>>) -> Option<u64> {
    let time = time.as_deref()?;
    // `humantime` reads only UTC, so an offset such as `+05:30` is applied here.
    let (local, offset) = match time.split_at_checked(time.len().checked_sub(6)?)? {
        (local, offset) if offset.starts_with(['+', '-']) => (local, offset),
        _ => (time.strip_suffix('Z')?, "+00:00"),
    };
    let (hours, minutes) = offset[1..].split_once(':')?;
    let shift = hours.parse::<u64>().ok()? * 3600 + minutes.parse::<u64>().ok()? * 60;
    let local = humantime::parse_rfc3339_weak(local).ok()?;
    let seconds = local.duration_since(UNIX_EPOCH).ok()?.as_secs();
    match offset.starts_with('+') {
        true => seconds.checked_sub(shift),
        false => Some(seconds + shift),
    }
}

/// One object, or the objects of arrays nested to any depth.
pub(super) struct RawItems(pub Vec<Box<RawItem>>);

impl<'de> Deserialize<'de> for RawItems {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawItems(Vec::new()))
    }
}

impl<'de> Visitor<'de> for RawItems {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a page of `workflow_runs` or `jobs`")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut access: A) -> Result<Self, A::Error> {
        while let Some(Self(items)) = access.next_element()? {
            self.0.extend(items);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<Self, A::Error> {
        Ok(Self(vec![Box::deserialize(MapAccessDeserializer::new(
            access,
        ))?]))
    }
}
