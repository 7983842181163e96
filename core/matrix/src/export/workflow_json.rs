//! CI's `workflow.json`.

use std::io::{self, Write};

use fanout_syntax::limits::Limit;
use fanout_syntax::{Checked, Code, Diagnostic, Value, limits, python_json, write_python_json};
use index_vec::IndexVec;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::lazy::LazyList;
use super::origin::{EntryOrigin, JobOrigin, entry_origin};
use crate::expand::Role;
use crate::index::EntryIndex;
use crate::plan::{Group, Job, Plan};

const USUAL_COMMAND_BYTES: usize = 256;

/// Each job repeats its whole entry, so the file can be far larger than the plan.
pub struct WorkflowJson<'a> {
    plan: &'a Plan,
    /// Only an entry that comes first for some job has one.
    origins: IndexVec<EntryIndex, Option<EntryOrigin<'a>>>,
}

/// The whole text, for a place that cannot take it piece by piece.
pub fn workflow_json(plan: &Plan) -> Checked<String> {
    python_json(&WorkflowJson::within(plan, limits::ORIGIN_TEXT_HELD)?).ok_or_else(|| {
        let message = "a definition holds a value that CI cannot write as JSON";
        let span = plan.matrix().root.span.at_start();
        Diagnostic::new(Code::WrongType, span, message, "Put each date in quotes.").into()
    })
}

impl<'a> WorkflowJson<'a> {
    /// A plan that CI would reject has no such file, and gives its first error.
    pub fn new(plan: &'a Plan) -> Checked<Self> {
        Self::within(plan, limits::ORIGIN_TEXT)
    }

    fn within(plan: &'a Plan, limit: Limit) -> Checked<Self> {
        if let Some(error) = plan.errors.first() {
            return Err(error.clone().into());
        }
        let mut origins: IndexVec<EntryIndex, Option<EntryOrigin>> =
            plan.entries.iter().map(|_| None).collect();
        let mut repeated = 0;
        for job in plan.jobs() {
            let entry = job.combination.entry;
            repeated += origins[entry]
                .get_or_insert_with(|| entry_origin(plan, entry))
                .written_bytes;
            limit.check(repeated, job.entry.span())?;
        }
        Ok(Self { plan, origins })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write_python_json(out, self)
    }

    fn job(&'a self, job: Job<'a>) -> JobJson<'a> {
        let origin = self.origins[job.combination.entry].as_ref();
        JobJson { job, origin }
    }
}

impl Serialize for WorkflowJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let groups = self.plan.groups.iter();
        serializer.collect_map(groups.map(|group| (&group.name, GroupJson { file: self, group })))
    }
}

struct GroupJson<'a> {
    file: &'a WorkflowJson<'a>,
    group: &'a Group,
}

impl Serialize for GroupJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { file, group } = *self;
        let with_role = |role| {
            file.plan
                .jobs_in(group.jobs.clone())
                .filter(move |job| job.role == role)
        };
        let mut arrays = serializer.serialize_map(None)?;
        if with_role(Role::Standalone).next().is_some() {
            let jobs = || with_role(Role::Standalone).map(|job| file.job(job));
            arrays.serialize_entry("standalone", &LazyList(jobs))?;
        }
        if with_role(Role::Producer).next().is_some() {
            let stages = || {
                with_role(Role::Producer).map(|producer| StageJson {
                    producers: [file.job(producer)],
                    consumers: LazyList(move || producer.consumers().map(|job| file.job(job))),
                    id: producer.stage_id(),
                })
            };
            arrays.serialize_entry("two_stage", &LazyList(stages))?;
        }
        arrays.end()
    }
}

#[derive(Serialize)]
struct StageJson<'a, Consumers> {
    producers: [JobJson<'a>; 1],
    consumers: Consumers,
    id: String,
}

struct JobJson<'a> {
    job: Job<'a>,
    origin: Option<&'a EntryOrigin<'a>>,
}

impl Serialize for JobJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (job, mut fields) = (self.job, serializer.serialize_map(None)?);
        // One buffer serves every field that must be spelt.
        let mut text = String::with_capacity(USUAL_COMMAND_BYTES);
        let mut spell = |fields: &mut S::SerializeMap, key, write: fn(&Job, &mut String)| {
            text.clear();
            write(&job, &mut text);
            fields.serialize_entry::<str, str>(key, &text)
        };
        fields.serialize_entry("cuda", job.cuda())?;
        spell(&mut fields, "host", |job, out| job.write_host_tag(out))?;
        spell(&mut fields, "name", |job, out| job.write_name(out))?;
        spell(&mut fields, "runner", |job, out| job.write_runner(out))?;
        spell(&mut fields, "image", |job, out| job.write_image(out))?;
        fields.serialize_entry("environment", job.environment())?;
        spell(&mut fields, "command", |job, out| job.write_command(out))?;
        fields.serialize_entry(
            "origin",
            &self.origin.map(|entry| JobOrigin::new(job, entry)),
        )?;
        if job.matrix.dialect.jobs_list_hardware {
            let gpus = job.runs_on().map(|gpu| &gpu.count.node.value);
            fields.serialize_entry("os", job.os())?;
            fields.serialize_entry("gpu_count", gpus.unwrap_or(&Value::Int(0)))?;
        }
        fields.serialize_entry("id", job.id().as_str())?;
        fields.end()
    }
}
