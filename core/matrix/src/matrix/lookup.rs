//! Finds what a value names, or says what was probably meant.

use fanout_syntax::{Checked, Code, Diagnostic, Fix, Node, Style, Vocabulary, excerpt, listed};

use super::compilers::{find_host, find_toolkit, is_numbered};
use super::{
    CodegenTarget, Def, DefinitionTable, DeviceCompiler, Found, Gpu, Host, Id, JobType, Matrix,
    Project, Tag, TagDef, Toolkit, Version,
};

const ALIASES_LISTED: usize = 8;

fn named<T>(
    table: &DefinitionTable<T>,
    name: &Node,
    code: Code,
    noun: &str,
    label: fn(&T) -> &str,
) -> Checked<Id<T>> {
    table.find(name).ok_or_else(|| {
        let mut known = Vocabulary::default();
        table
            .iter()
            .for_each(|def| known.add(&def.key, [label(def).into()]));
        known.unknown(code, noun, name).into()
    })
}

pub fn alias_names(version: &Version) -> impl Iterator<Item = &str> {
    version.aliases.iter().flatten().filter_map(Node::as_text)
}

/// What an entry writes for a host compiler's alias: `msvc2022`, `nvhpc-prev`.
pub fn host_alias(family: &str, alias: &str) -> String {
    if is_numbered(alias) {
        format!("{family}{alias}")
    } else {
        format!("{family}-{alias}")
    }
}

impl Matrix {
    pub fn toolkit_named(&self, name: &Node) -> Checked<(Id<Toolkit>, Found)> {
        find_toolkit(&self.toolkits, name)?.ok_or_else(|| {
            let known = self.toolkit_vocabulary();
            let mut error = known.unknown(Code::UnknownToolkit, "toolkit", name);
            let aliases: Vec<_> = self
                .toolkits
                .iter()
                .flat_map(|toolkit| alias_names(toolkit))
                .take(ALIASES_LISTED)
                .map(excerpt)
                .collect();
            let is_certain = error.fix.as_ref().is_some_and(|fix| fix.safe);
            if !is_certain && !aliases.iter().all(|alias| error.help.contains(alias)) {
                // A list of every name is cut short, and its aliases would be listed twice.
                if error.help == known.advice_on_all("toolkit") {
                    let keys = self.toolkits.iter().map(|toolkit| &*toolkit.key);
                    error.help = Vocabulary::of(keys).advice_on_all("toolkit");
                }
                error.help += &format!(" Aliases work too: {}.", listed(aliases, "and"));
            }
            error.into()
        })
    }

    pub fn toolkit_vocabulary(&self) -> Vocabulary {
        let mut known = Vocabulary::default();
        for toolkit in self.toolkits.iter() {
            known.add(
                &toolkit.key,
                ["ctk", "cuda"].map(|prefix| format!("{prefix}{}", toolkit.key)),
            );
        }
        self.toolkits
            .iter()
            .flat_map(|toolkit| alias_names(toolkit))
            .for_each(|alias| known.add(alias, []));
        known
    }

    pub fn project_named(&self, name: &Node) -> Checked<Id<Project>> {
        named(
            &self.projects,
            name,
            Code::UnknownProject,
            "project",
            |project| &project.name,
        )
    }

    pub fn gpu_named(&self, name: &Node) -> Checked<Id<Gpu>> {
        named(&self.gpus, name, Code::UnknownGpu, "GPU", |gpu| &gpu.name)
    }

    pub fn codegen_target_named(&self, name: &Node) -> Checked<Id<CodegenTarget>> {
        named(
            &self.codegen_targets,
            name,
            Code::CodegenTarget,
            "codegen target",
            |target| &target.name,
        )
    }

    pub fn job_named(&self, name: &Node) -> Checked<Id<JobType>> {
        self.jobs
            .find(name)
            .filter(|&id| self.jobs[id].is_defined)
            .ok_or_else(|| {
                let mut known = Vocabulary::default();
                self.jobs
                    .iter()
                    .filter(|job| job.is_defined)
                    .for_each(|job| known.add(&job.key, [job.name.to_string()]));
                known.unknown(Code::UnknownJob, "job", name).into()
            })
    }

    /// A job type that is about to be used, which a `needs` or a `job_map` may have misnamed.
    #[inline]
    pub fn job_in_use(&self, id: Id<JobType>) -> Checked<&Def<JobType>> {
        let job = self.jobs[id].validated()?;
        if !job.is_defined {
            self.job_named(&job.pair.key)?;
        }
        Ok(job)
    }

    pub fn device_compiler_named(&self, name: &Node) -> Checked<Id<DeviceCompiler>> {
        self.device_compilers.find(name).ok_or_else(|| {
            // A job's log prints the compiler with its version.
            let written = name.value.to_text();
            let mut known = Vocabulary::default();
            for device in self.device_compilers.iter() {
                let versioned = written
                    .strip_prefix(&*device.key)
                    .is_some_and(is_numbered)
                    .then(|| written.to_string());
                known.add(
                    &device.key,
                    [device.name.to_string(), device.exe.to_string()]
                        .into_iter()
                        .chain(versioned),
                );
            }
            known
                .unknown(Code::UnknownDeviceCompiler, "device compiler", name)
                .into()
        })
    }

    pub fn host_named(&self, name: &Node) -> Checked<(Host, Found)> {
        let Some(text) = name.as_text() else {
            let message = format!(
                "`cxx` must be text, and {} is {}",
                excerpt(&name.value.to_text()),
                name.value.kind()
            );
            let help = "Name a compiler with or without its version, such as `'gcc'` or `'gcc12'`.";
            return Err(Diagnostic::new(Code::WrongType, name.span, message, help).into());
        };
        find_host(&self.hosts, text)?.ok_or_else(|| {
            self.host_vocabulary()
                .unknown(Code::UnknownCompiler, "host compiler", name)
                .into()
        })
    }

    /// Every way to name a host compiler, with the spellings of images, labels and executables.
    pub fn host_vocabulary(&self) -> Vocabulary {
        let mut known = Vocabulary::default();
        for family in self.hosts.iter() {
            let spellings = |suffix: &str| {
                [&family.container_tag, &family.name, &family.exe]
                    .map(|stem| format!("{stem}{suffix}"))
            };
            known.add(&family.key, spellings(""));
            for version in family.versions.iter() {
                known.add(
                    &format!("{}{}", family.key, version.key),
                    spellings(&version.key),
                );
                alias_names(version)
                    .for_each(|alias| known.add(&host_alias(&family.key, alias), []));
            }
        }
        known
    }

    pub fn tag_named(&self, key: &Node) -> Checked<Id<TagDef>> {
        self.tags.find(key).ok_or_else(|| {
            self.missing_space(key)
                .unwrap_or_else(|| self.unknown_tag(key))
                .into()
        })
    }

    fn unknown_tag(&self, key: &Node) -> Diagnostic {
        let mut known = Vocabulary::default();
        for tag in self.tags.iter() {
            let others: &[&str] = match tag.meaning {
                Some(Tag::Jobs) => &["job"],
                Some(Tag::Ctk) => &["cuda", "toolkit"],
                Some(Tag::Cxx) => &["host", "compiler"],
                Some(Tag::Environment) => &["env"],
                Some(Tag::PyVersion) => &["python"],
                _ => &[],
            };
            known.add(
                &tag.key,
                others
                    .iter()
                    .map(|other| other.to_string())
                    .chain([format!("{}s", tag.key)]),
            );
        }
        known.unknown(Code::UnknownTag, "tag", key)
    }

    /// `{cxx:gcc12}` is one key with no value.
    fn missing_space(&self, key: &Node) -> Option<Diagnostic> {
        let (tag, value) = key
            .as_text()
            .filter(|_| key.style == Style::Plain)?
            .split_once(':')?;
        self.tags.by_key(tag)?;
        let message = format!(
            "{} is read as one key, because no space follows the colon",
            excerpt(key.as_text()?)
        );
        let help = match value.chars().next().filter(|first| first.is_whitespace()) {
            Some(odd) => format!(
                "Replace the U+{:04X} after `{tag}:` with an ordinary space.",
                odd as u32
            ),
            None => format!("Put a space after `{tag}:`."),
        };
        let mut after_colon = key.span.at_start();
        after_colon.start += tag.len() as u32 + 1;
        // Text copied from a web page may have a no-break space there, which YAML takes for a letter.
        let false_space = value.len() - value.trim_start().len();
        after_colon.end = after_colon.start + false_space as u32;
        let fix = (!value.is_empty()).then(|| Fix::replace("Add the space", after_colon, " "));
        Some(Diagnostic::new(Code::UnknownTag, key.span, message, help).with_fix(fix))
    }
}
