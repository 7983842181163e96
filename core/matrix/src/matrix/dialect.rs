//! The one table of what each generation of the format has. No other code compares generations.

use super::Generation;

/// What CI does with a file of one generation.
pub struct Dialect {
    pub generation: Generation,
    pub(super) period: &'static str,
    /// A GPU has a `name` and a `runner`. Otherwise both come from its key.
    pub(crate) gpus_are_named: bool,
    /// The label of a GPU runner when the file has no `runner_labels`.
    pub(crate) gpu_runner: &'static str,
    /// `devcontainer_image_includes_version` can take the version out of an image's tag.
    pub(crate) image_version_is_optional: bool,
    /// A Windows image's tag is `<host>-cuda<ctk>`, and not `cuda<ctk>-<host>`.
    pub(crate) windows_tag_starts_with_host: bool,
    /// Each job in `workflow.json` has `os` and `gpu_count`.
    pub(crate) jobs_list_hardware: bool,
    /// A standalone job merges into an equal consumer, as it does into an equal producer.
    pub(crate) consumers_absorb_standalone: bool,
    /// Job types and projects have a list `ext`, in place of the job type's flag `cuda_ext`.
    pub(crate) has_extension_lists: bool,
    /// A key of `ctk_versions` that is not text rejects the whole file.
    pub(crate) toolkit_keys_must_be_text: bool,
}

const GPU_KEYS: Dialect = Dialect {
    generation: Generation::GpuKeys,
    period: "September 2025 to June 2026",
    gpus_are_named: false,
    gpu_runner: "{os}-{cpu}-gpu-{gpu_runner}{gpu_testing}",
    image_version_is_optional: false,
    windows_tag_starts_with_host: false,
    jobs_list_hardware: false,
    consumers_absorb_standalone: false,
    has_extension_lists: false,
    toolkit_keys_must_be_text: false,
};

const GPU_RUNNERS: Dialect = Dialect {
    generation: Generation::GpuRunners,
    period: "summer 2026",
    gpus_are_named: true,
    ..GPU_KEYS
};

const RUNNER_TEMPLATES: Dialect = Dialect {
    generation: Generation::RunnerTemplates,
    period: "after August 2026",
    gpu_runner: "{os}-{cpu}-gpu-{gpu_runner}-{gpu_count}{gpu_testing}",
    image_version_is_optional: true,
    windows_tag_starts_with_host: true,
    jobs_list_hardware: true,
    consumers_absorb_standalone: true,
    ..GPU_RUNNERS
};

const EXTENSIONS: Dialect = Dialect {
    generation: Generation::Extensions,
    period: "September 2026 and later",
    has_extension_lists: true,
    toolkit_keys_must_be_text: true,
    ..RUNNER_TEMPLATES
};

impl Generation {
    pub(super) fn dialect(self) -> &'static Dialect {
        match self {
            Self::GpuKeys => &GPU_KEYS,
            Self::GpuRunners => &GPU_RUNNERS,
            Self::RunnerTemplates => &RUNNER_TEMPLATES,
            Self::Extensions => &EXTENSIONS,
        }
    }
}

/// Top-level keys that the expander passes over.
pub(crate) const FOR_OTHER_TOOLS: [&str; 2] = ["compile_time", "sass"];

/// The top-level keys whose values are named definitions.
pub const DEFINITION_SECTIONS: [&str; 8] = [
    "ctk_versions",
    "host_compilers",
    "device_compilers",
    "jobs",
    "projects",
    "gpus",
    "codegen_targets",
    "tags",
];

const TOP_LEVEL_SETTINGS: [&str; 7] = [
    "workflows",
    "devcontainer_version",
    "cuda99_gcc_version",
    "cuda99_clang_version",
    "all_stds",
    "runner_labels",
    "devcontainer_image",
];

/// Whether this top-level key marks a whole matrix. Pasted entries have `jobs` too, and pasted workflows `workflows`.
pub(crate) fn marks_a_matrix(key: &str) -> bool {
    let is_known = DEFINITION_SECTIONS.contains(&key)
        || TOP_LEVEL_SETTINGS.contains(&key)
        || FOR_OTHER_TOOLS.contains(&key);
    is_known && !matches!(key, "jobs" | "workflows")
}

/// A kind of mapping whose keys are the format's own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MappingKind {
    TopLevel,
    Toolkit,
    DeviceCompiler,
    HostCompiler,
    CompilerVersion,
    JobType,
    Invoke,
    Project,
    Gpu,
    CodegenTarget,
    Tag,
    RunnerLabels,
}

impl Dialect {
    /// The keys that have a meaning in such a mapping.
    pub(crate) fn keys(&self, kind: MappingKind) -> Vec<&'static str> {
        let when = |has: bool, keys: &'static [&'static str]| if has { keys } else { &[] };
        let extension_list = when(self.has_extension_lists, &["ext"]);
        let lists: &[&[&str]] = match kind {
            MappingKind::TopLevel => &[
                &TOP_LEVEL_SETTINGS,
                &DEFINITION_SECTIONS,
                &FOR_OTHER_TOOLS,
                when(
                    self.image_version_is_optional,
                    &["devcontainer_image_includes_version"],
                ),
            ],
            MappingKind::Toolkit => &[&["stds", "alias"]],
            MappingKind::DeviceCompiler => &[&["name", "exe"]],
            MappingKind::HostCompiler => &[&["name", "container_tag", "exe", "versions"]],
            MappingKind::CompilerVersion => &[&[
                "stds",
                "alias",
                "id",
                "name",
                "container_tag",
                "exe",
                "version",
            ]],
            MappingKind::JobType => &[
                &["name", "gpu", "needs", "invoke", "force_producer_ctk"],
                when(!self.has_extension_lists, &["cuda_ext"]),
                extension_list,
            ],
            MappingKind::Invoke => &[&["prefix", "args"]],
            MappingKind::Project => &[&["name", "stds", "job_map"], extension_list],
            MappingKind::Gpu => &[
                &["sm", "testing"],
                when(self.gpus_are_named, &["name", "runner"]),
                when(self.jobs_list_hardware, &["gpu_count", "runner_id"]),
            ],
            MappingKind::CodegenTarget => &[&["name", "cmake_target"]],
            MappingKind::Tag => &[&["required", "default"]],
            MappingKind::RunnerLabels => &[&["cpu", "gpu"]],
        };
        lists.concat()
    }
}
