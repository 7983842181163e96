//! The `origin` of a job in `workflow.json`: its entry, as written and as resolved.

use fanout_syntax::{JsonString, Order};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::expand::TagAxis;
use crate::index::EntryIndex;
use crate::matrix::Tag;
use crate::plan::{Job, Plan};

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
pub(super) struct EntryOrigin<'a> {
    filename: JsonString,
    workflow: JsonString,
    location: JsonString,
    as_written: JsonString,
    /// The length of `as_written`, before escapes.
    pub written_bytes: usize,
    axes: Vec<&'a TagAxis>,
}

pub(super) fn entry_origin(plan: &Plan, index: EntryIndex) -> EntryOrigin<'_> {
    let entry = &plan.entries[index];
    let source = plan.workspace.source(entry.span().source);
    let mut axes: Vec<_> = entry
        .axes
        .iter()
        .filter(|axis| !matches!(axis.meaning, Some(Tag::Cxx | Tag::Cudacxx)))
        .collect();
    let rank = |axis: &TagAxis| {
        LEADING_TAGS
            .iter()
            .position(|&tag| axis.meaning == Some(tag))
            .unwrap_or(LEADING_TAGS.len())
    };
    axes.order_by_key(|axis| (rank(axis), &plan.matrix().tags[axis.tag].key));
    let (line, number) = (plan.workspace.line(entry.span()), plan.places[index].number);
    let mut as_written = entry.node.value.json().unwrap_or_default();
    as_written.retain(|character| character != '"');
    EntryOrigin {
        filename: JsonString::new(&source.name),
        workflow: JsonString::new(&plan.part_of(index).workflow.name),
        location: JsonString::new(&format!("{}:{line} (job {number})", source.name)),
        as_written: JsonString::new(&as_written),
        written_bytes: as_written.len(),
        axes,
    }
}

#[derive(Serialize)]
pub(super) struct JobOrigin<'a> {
    filename: &'a JsonString,
    workflow_name: &'a JsonString,
    workflow_location: &'a JsonString,
    original_matrix_job: &'a JsonString,
    matrix_job: ResolvedTags<'a>,
}

impl<'a> JobOrigin<'a> {
    pub(super) fn new(job: Job<'a>, entry: &'a EntryOrigin<'a>) -> Self {
        Self {
            filename: &entry.filename,
            workflow_name: &entry.workflow,
            workflow_location: &entry.location,
            original_matrix_job: &entry.as_written,
            matrix_job: ResolvedTags {
                job,
                axes: &entry.axes,
            },
        }
    }
}

struct ResolvedTags<'a> {
    job: Job<'a>,
    axes: &'a [&'a TagAxis],
}

impl Serialize for ResolvedTags<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (job, mut tags) = (self.job, serializer.serialize_map(None)?);
        for axis in self.axes {
            let name = &*job.matrix.tags[axis.tag].key;
            match (axis.meaning, job.value_on(axis)) {
                (Some(Tag::Jobs), _) => tags.serialize_entry(name, &[&job.job_type().pair.key])?,
                (Some(Tag::Ctk), _) => tags.serialize_entry(name, job.cuda())?,
                (Some(Tag::CodegenTarget), _) => tags.serialize_entry(
                    name,
                    job.codegen_target().map_or("", |target| &target.name),
                )?,
                (Some(Tag::Gpu), _) if !job.job_type().on_gpu => {}
                (Some(Tag::PyCtkMode), _) if job.is_described_as_producer => {}
                (Some(Tag::Args), Some(args)) if !args.node.value.truthy() => {}
                (_, Some(value)) => tags.serialize_entry(name, &value.node)?,
                (_, None) => {}
            }
        }
        // A name keeps the type that it was written with.
        match job.job_type().pair.value.get("name") {
            Some(name) => tags.serialize_entry("job_name", name)?,
            None => tags.serialize_entry("job_name", &*job.job_type().name)?,
        }
        let host = job.host_names();
        tags.serialize_entry("cxx", &[&*host.id.text, &host.version.text].concat())?;
        tags.serialize_entry("cxx_family", &host.name.node)?;
        if let Some(device) = job.device() {
            tags.serialize_entry("cudacxx", &[&device.key, job.device_version()].concat())?;
            tags.serialize_entry("cudacxx_family", &device.pair.value.get("name"))?;
        }
        tags.end()
    }
}
