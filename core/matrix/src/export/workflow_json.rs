//! CI's `workflow.json`.

use fanout_syntax::limits::Limit;
use fanout_syntax::{Checked, limits};
use index_vec::IndexVec;

use super::json::Json;
use crate::expand::{Axis, Role};
use crate::index::EntryIndex;
use crate::matrix::{Generation, Tag};
use crate::plan::{Job, Plan};

const PIECE_BYTES: usize = 60_000;

/// CI writes these tags of `matrix_job` first, and the others by name.
const LEADING_TAGS: [Tag; 8] = [
    Tag::Project,
    Tag::Jobs,
    Tag::CodegenTarget,
    Tag::Ctk,
    Tag::Gpu,
    Tag::Std,
    Tag::Sm,
    Tag::Cpu,
];

/// What the jobs of one entry share.
struct EntryOrigin<'a> {
    location: String,
    as_written: String,
    axes: Vec<&'a Axis>,
}

/// Each job repeats its whole entry, so the file can be far larger than the plan.
pub struct WorkflowJson<'a> {
    plan: &'a Plan,
    origins: IndexVec<EntryIndex, Option<EntryOrigin<'a>>>,
}

/// The whole text, for a place that cannot take it piece by piece.
pub fn workflow_json(plan: &Plan) -> Checked<String> {
    let mut text = String::new();
    WorkflowJson::within(plan, limits::ORIGIN_TEXT_HELD)?.write(&mut |piece| text.push_str(piece));
    Ok(text)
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
                .get_or_insert_with(|| origin(plan, entry))
                .as_written
                .len();
            limit.check(repeated, job.entry.span())?;
        }
        Ok(Self { plan, origins })
    }

    pub fn write(&self, sink: &mut dyn FnMut(&str)) {
        let mut writer = JobWriter {
            origins: &self.origins,
            scratch: String::new(),
            sink,
        };
        let mut json = Json::default();
        json.object(|json| {
            for group in &self.plan.groups {
                json.key(&group.name)
                    .object(|json| writer.group(json, self.plan.jobs_in(group.jobs.clone())));
            }
        });
        sink(&json.text);
    }
}

fn origin(plan: &Plan, index: EntryIndex) -> EntryOrigin<'_> {
    let entry = &plan.entries[index];
    let source = plan.workspace.source(entry.span().source);
    let mut axes: Vec<_> = entry
        .axes
        .iter()
        .filter(|axis| !matches!(axis.meaning, Some(Tag::Cxx | Tag::Cudacxx)))
        .collect();
    let rank = |axis: &Axis| {
        LEADING_TAGS
            .iter()
            .position(|&tag| axis.meaning == Some(tag))
            .unwrap_or(LEADING_TAGS.len())
    };
    axes.sort_by_key(|axis| (rank(axis), &plan.matrix().tags[axis.tag].key));
    EntryOrigin {
        location: format!(
            "{}:{} (job {})",
            source.name,
            plan.workspace.line(entry.span()),
            plan.places[index].number
        ),
        as_written: entry.node.value.json().unwrap_or_default().replace('"', ""),
        axes,
    }
}

struct JobWriter<'a> {
    origins: &'a IndexVec<EntryIndex, Option<EntryOrigin<'a>>>,
    scratch: String,
    sink: &'a mut dyn FnMut(&str),
}

impl<'a> JobWriter<'a> {
    fn group(&mut self, json: &mut Json, jobs: impl Iterator<Item = Job<'a>> + Clone) {
        let with_role = |role| jobs.clone().filter(move |job| job.role == role);
        if with_role(Role::Standalone).next().is_some() {
            json.name("standalone")
                .array(|json| with_role(Role::Standalone).for_each(|job| self.job(json, job)));
        }
        if with_role(Role::Producer).next().is_some() {
            json.name("two_stage").array(|json| {
                with_role(Role::Producer).for_each(|producer| self.stage(json, producer))
            });
        }
    }

    fn stage(&mut self, json: &mut Json, producer: Job<'a>) {
        json.item().object(|json| {
            json.name("producers")
                .array(|json| self.job(json, producer));
            json.name("consumers")
                .array(|json| producer.consumers().for_each(|job| self.job(json, job)));
            json.name("id").string(&producer.stage_id());
        });
    }

    fn formatted(&mut self, json: &mut Json, key: &'static str, write: impl FnOnce(&mut String)) {
        self.scratch.clear();
        write(&mut self.scratch);
        json.name(key).string(&self.scratch);
    }

    fn job(&mut self, json: &mut Json, job: Job<'a>) {
        if json.text.len() >= PIECE_BYTES {
            (self.sink)(&json.text);
            json.text.clear();
        }
        json.item().object(|json| {
            json.name("cuda").string(job.cuda());
            self.formatted(json, "host", |out| job.write_host_tag(out));
            self.formatted(json, "name", |out| job.write_name(out));
            self.formatted(json, "runner", |out| job.write_runner(out));
            self.formatted(json, "image", |out| job.write_image(out));
            json.name("environment").string(job.environment());
            self.formatted(json, "command", |out| job.write_command(out));
            if let Some(origin) = &self.origins[job.combination.entry] {
                json.name("origin")
                    .object(|json| write_origin(json, job, origin));
            }
            if job.matrix.generation == Generation::RunnerTemplates {
                json.name("os").string(job.os());
                match job.runs_on() {
                    Some(gpu) => json.name("gpu_count").node(&gpu.count.node),
                    None => json.name("gpu_count").text.push('0'),
                }
            }
            json.name("id").string(&job.id());
        });
    }
}

fn write_origin<'a>(json: &mut Json, job: Job<'a>, origin: &EntryOrigin<'a>) {
    json.name("filename")
        .string(&job.plan.workspace.source(job.entry.span().source).name);
    json.name("workflow_name")
        .string(&job.plan.part_of(job.combination.entry).workflow.name);
    json.name("workflow_location").string(&origin.location);
    json.name("original_matrix_job").string(&origin.as_written);
    json.name("matrix_job").object(|json| {
        origin
            .axes
            .iter()
            .for_each(|axis| write_tag(json, job, axis));
        json.name("job_name")
            .field(job.job_type(), "name", &job.job_type().name);
        let host = job.host_names();
        json.name("cxx")
            .string(&[&*host.id.text, &host.version.text].concat());
        json.name("cxx_family").node(&host.name.node);
        if let Some(device) = job.device() {
            json.name("cudacxx")
                .string(&[&device.key, job.device_version()].concat());
            json.name("cudacxx_family").field(device, "name", "");
        }
    });
}

fn write_tag<'a>(json: &mut Json, job: Job<'a>, axis: &'a Axis) {
    let name = &job.matrix.tags[axis.tag].key;
    match (axis.meaning, job.value_on(axis)) {
        (Some(Tag::Jobs), _) => json
            .key(name)
            .array(|json| json.item().node(&job.job_type().pair.key)),
        (Some(Tag::Ctk), _) => json.key(name).string(job.cuda()),
        (Some(Tag::CodegenTarget), _) => json
            .key(name)
            .string(job.codegen_target().map_or("", |target| &target.name)),
        (Some(Tag::Gpu), _) if !job.job_type().on_gpu => {}
        (Some(Tag::PyCtkMode), _) if job.role == Role::Producer => {}
        (Some(Tag::Args), Some(args)) if !args.node.value.truthy() => {}
        (_, Some(value)) => json.key(name).node(&value.node),
        (_, None) => {}
    }
}
