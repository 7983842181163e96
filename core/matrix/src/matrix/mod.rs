//! A whole matrix: its definitions and its workflows, as written.
//!
//! Reading fails only where CI fails before it looks at any entry. Every other fault waits in its
//! definition until an entry uses it.

mod compilers;
mod definition_reader;
mod definitions;
mod dialect;
mod extensions;
mod generation;
mod host_names;
mod jobs;
mod labels;
mod lookup;
mod sections;
mod stds;
mod table;
mod tag;
mod workflow;

pub(crate) use compilers::version_parts;
pub use compilers::{Found, split_host};
pub use definitions::*;
pub use dialect::DEFINITION_SECTIONS;
pub use dialect::Dialect;
pub(crate) use dialect::{FOR_OTHER_TOOLS, MappingKind, marks_a_matrix};
pub use extensions::Extensions;
pub use generation::Generation;
pub(crate) use host_names::HostNames;
pub(crate) use labels::Labels;
pub use labels::RunnerTemplate;
pub use lookup::{alias_names, host_alias};
pub(crate) use stds::AllStds;
pub use stds::StdSet;
pub(crate) use table::Def;
pub use table::{DefinitionTable, Id};
pub use tag::{CPUS, Tag};
pub use workflow::{DEVCONTAINERS, EXCLUDE, OVERRIDE, PULL_REQUEST, Workflow};

use definition_reader::{DefinitionReader, invalid, read_table};
use fanout_syntax::{Checked, Node, Style, Value};

pub struct Matrix {
    pub root: Node,
    pub generation: Generation,
    pub dialect: &'static Dialect,
    pub has_codegen: bool,
    pub workflows: Vec<Workflow>,
    pub all_stds: AllStds,
    pub toolkits: DefinitionTable<Toolkit>,
    pub hosts: DefinitionTable<HostFamily>,
    pub device_compilers: DefinitionTable<DeviceCompiler>,
    pub jobs: DefinitionTable<JobType>,
    pub projects: DefinitionTable<Project>,
    pub gpus: DefinitionTable<Gpu>,
    pub codegen_targets: DefinitionTable<CodegenTarget>,
    pub tags: DefinitionTable<TagDef>,
    pub labels: Labels,
    /// At most how many values the defaults add to an entry.
    pub default_values: usize,
    /// About how many comparisons it takes to look one name up.
    pub lookup_cost: usize,
}

impl Matrix {
    pub fn read(root: Node) -> Checked<Self> {
        let generation = Generation::of(&root)?;
        let dialect = generation.dialect();
        sections::check_sections(&root, dialect)?;
        let all_stds = AllStds::read(top_level(&root, "all_stds"));
        let toolkits = read_table("toolkit", root.get("ctk_versions"), |fields| {
            compilers::read_version(fields, &all_stds)
        });
        let mut jobs = jobs::read_job_types(root.get("jobs"), &toolkits, dialect);
        let has_codegen = root.get("codegen_targets").is_some();
        let tags = read_table("tag", root.get("tags"), |fields| {
            read_tag(fields, has_codegen)
        });
        let searched = ["ctk_versions", "host_compilers", "tags"]
            .iter()
            .filter_map(|key| root.get(key));
        Ok(Self {
            default_values: tags
                .iter()
                .filter_map(|tag| tag.default.as_ref())
                .map(value_count)
                .sum(),
            lookup_cost: searched.map(value_count).sum::<usize>() / 4,
            generation,
            dialect,
            has_codegen,
            workflows: top_level(&root, "workflows")?
                .pairs()
                .iter()
                .map(Workflow::new)
                .collect(),
            hosts: read_table("host compiler", root.get("host_compilers"), |fields| {
                compilers::read_host_family(fields, &all_stds)
            }),
            device_compilers: read_table(
                "device compiler",
                root.get("device_compilers"),
                compilers::read_device_compiler,
            ),
            projects: read_table("project", root.get("projects"), |fields| {
                jobs::read_project(fields, &all_stds, &mut jobs)
            }),
            gpus: read_table("GPU", root.get("gpus"), |fields| read_gpu(fields, dialect)),
            codegen_targets: read_table(
                "codegen target",
                root.get("codegen_targets"),
                read_codegen_target,
            ),
            tags,
            labels: Labels::read(&root, dialect),
            all_stds,
            toolkits,
            jobs,
            root,
        })
    }

    pub fn host(&self, host: Host) -> (&Def<HostFamily>, &Def<Version>) {
        let family = &self.hosts[host.family];
        (family, &family.versions[host.version])
    }

    pub(crate) fn any_host(&self) -> Option<Host> {
        self.hosts.ids().find_map(|family| {
            let version = self.hosts[family].versions.ids().next()?;
            Some(Host { family, version })
        })
    }

    pub fn host_names(&self, host: Host) -> &HostNames {
        &self.hosts[host.family].names[host.version.index()]
    }

    /// The extensions of the image in which a project runs a job type.
    #[inline]
    pub fn extensions(&self, project: Id<Project>, job: Id<JobType>) -> Checked<Extensions> {
        let listed = self.jobs[job]
            .extensions
            .as_ref()
            .or(self.projects[project].extensions.as_ref());
        listed.map_or(Ok(Extensions::default()), Clone::clone)
    }

    /// A host compiler as an entry names it: `gcc12`.
    pub fn host_key(&self, host: Host) -> String {
        let (family, version) = self.host(host);
        [&*family.key, &*version.key].concat()
    }

    /// A host compiler as a job's name shows it: `GCC12`.
    pub fn host_label(&self, host: Host) -> String {
        let names = self.host_names(host);
        [&*names.name.text, &*names.version.text].concat()
    }
}

pub(crate) fn top_level<'a>(root: &'a Node, key: &str) -> Checked<&'a Node> {
    root.get(key).ok_or_else(|| {
        let first_key = root
            .pairs()
            .first()
            .map_or(root.span.at_start(), |pair| pair.key.span);
        invalid(
            first_key,
            format!("the matrix has no `{key}`"),
            format!("Add `{key}` at the top level, or use the whole file."),
        )
    })
}

/// The node itself and every value under it.
pub(crate) fn value_count(node: &Node) -> usize {
    let in_list: usize = node
        .as_list()
        .unwrap_or_default()
        .iter()
        .map(value_count)
        .sum();
    1 + in_list
        + node
            .pairs()
            .iter()
            .map(|pair| value_count(&pair.value))
            .sum::<usize>()
}

fn read_gpu(fields: &mut DefinitionReader, dialect: &Dialect) -> Gpu {
    let (name, runner) = if dialect.gpus_are_named {
        fields.expect_text("name");
        (fields.required("name"), fields.required("runner"))
    } else {
        (
            fields.key().to_uppercase().into(),
            format!("{}-latest-1", fields.key()).into(),
        )
    };
    if dialect.jobs_list_hardware {
        fields.expect_json("gpu_count");
    }
    let sm = fields.checked("sm");
    let one = Node {
        value: Value::Int(1),
        span: fields.span(),
        style: Style::Plain,
    };
    Gpu {
        name,
        runner,
        runner_id: fields.printed("runner_id").unwrap_or_else(|| fields.key()),
        count: Printed::new(fields.get("gpu_count").unwrap_or(&one)),
        testing: fields.flag("testing"),
        sm: fields.keep(sm).map(Printed::leaves).unwrap_or_default(),
    }
}

fn read_codegen_target(fields: &mut DefinitionReader) -> CodegenTarget {
    CodegenTarget {
        name: fields.required("name"),
        cmake_target: fields.required("cmake_target"),
    }
}

fn read_tag(fields: &mut DefinitionReader, has_codegen: bool) -> TagDef {
    let default = fields.get("default");
    TagDef {
        meaning: Tag::named(&fields.key()).filter(|&tag| has_codegen || tag != Tag::CodegenTarget),
        required: default.is_none() && fields.flag("required"),
        default: default.filter(|node| node.value.truthy()).cloned(),
    }
}
