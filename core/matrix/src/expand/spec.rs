//! The fields of a job, formatted on demand from a few indices.

use std::ops::Deref;

use fanout_syntax::Checked;

use super::{Config, Role};
use crate::matrix::{Def, Extensions, Gpu, Id, JobType, Printed, Tag, Toolkit};

/// One job of one combination.
#[derive(Clone, Copy)]
pub struct Spec<'a> {
    pub config: Config<'a>,
    pub job: Id<JobType>,
    /// The combination's, unless a consumer forces another on this producer.
    pub toolkit: Id<Toolkit>,
    pub role: Role,
    /// Whether CI described it as a producer. That stays so if leaving out GPU jobs makes it standalone.
    pub is_described_as_producer: bool,
}

impl<'a> Deref for Spec<'a> {
    type Target = Config<'a>;

    fn deref(&self) -> &Config<'a> {
        &self.config
    }
}

macro_rules! push {
    ($out:expr, $($part:expr),+) => {{ $($out.push_str($part);)+ }};
}

/// Most names, images and commands fit, so writing one allocates once.
const USUAL_FIELD_BYTES: usize = 80;

macro_rules! as_strings {
    ($($field:ident from $writer:ident),*) => {
        $(pub fn $field(&self) -> String {
            let mut text = String::with_capacity(USUAL_FIELD_BYTES);
            self.$writer(&mut text);
            text
        })*
    };
}

impl<'a> Spec<'a> {
    as_strings!(name from write_name, runner from write_runner, image from write_image, command from write_command, host_tag from write_host_tag);

    pub fn job_type(&self) -> &'a Def<JobType> {
        &self.matrix.jobs[self.job]
    }

    pub fn cuda(&self) -> &'a str {
        &self.matrix.toolkits[self.toolkit].key
    }

    /// The GPU that it runs on. A CPU job has none, whatever its `gpu` tag says.
    pub fn runs_on(&self) -> Option<&'a Def<Gpu>> {
        self.gpu().filter(|_| self.job_type().on_gpu)
    }

    pub fn os(&self) -> &'static str {
        if self.is_windows() {
            "windows"
        } else {
            "linux"
        }
    }

    pub fn cpu(&self) -> &'a str {
        self.text(Tag::Cpu).unwrap_or_default()
    }

    /// The value of a tag that this job carries: a producer has no `py_ctk_mode`.
    #[inline]
    pub fn carried(&self, tag: Tag) -> Option<&'a Printed> {
        self.value(tag)
            .filter(|_| tag != Tag::PyCtkMode || !self.is_described_as_producer)
    }

    pub fn extensions(&self) -> Extensions {
        self.matrix
            .extensions(self.combination.project, self.job)
            .unwrap_or_default()
    }

    pub fn environment(&self) -> &'a str {
        self.text(Tag::Environment).unwrap_or("[]")
    }

    /// The version of the device compiler.
    pub fn device_version(&self) -> &'a str {
        if self.uses_nvcc() {
            self.cuda()
        } else {
            &self.host_names().version.text
        }
    }

    #[inline]
    fn if_set(&self, tag: Tag) -> Option<&'a str> {
        self.carried(tag)
            .filter(|value| value.node.value.truthy())
            .map(|value| &*value.text)
    }

    pub fn write_name(&self, out: &mut String) {
        let host = self.host_names();
        push!(
            out,
            "[CTK",
            self.cuda(),
            " ",
            &host.name.text,
            &host.version.text
        );
        for (tag, lead) in [
            (Tag::Std, " C++"),
            (Tag::PyVersion, " py"),
            (Tag::PyCtkMode, " ctk-"),
        ] {
            if let Some(value) = self.carried(tag) {
                push!(out, lead, &value.text);
            }
        }
        push!(out, "] ", &self.job_type().name);
        if let Some(target) = self.codegen_target() {
            push!(out, " ", &target.name);
        }
        push!(out, "(", self.cpu());
        if let Some(gpu) = self.runs_on() {
            push!(out, ", ", &gpu.name);
        }
        let (sm, cmake_options, args) = (
            self.text(Tag::Sm),
            self.text(Tag::CmakeOptions),
            self.if_set(Tag::Args),
        );
        out.push_str(if sm.or(cmake_options).or(args).is_some() {
            "):"
        } else {
            ")"
        });
        if let Some(sm) = sm {
            push!(out, " sm{", sm, "}");
        }
        for extra in [cmake_options, args].into_iter().flatten() {
            push!(out, " ", extra);
        }
    }

    pub fn write_runner(&self, out: &mut String) {
        let labels = &self.matrix.labels;
        if let Ok(template) = if self.job_type().on_gpu {
            &labels.gpu_runner
        } else {
            &labels.cpu_runner
        } {
            template.write(out, self.os(), self.cpu(), self.runs_on().map(Deref::deref));
        }
    }

    /// The host compiler as images name it: `llvm21`.
    pub fn write_host_tag(&self, out: &mut String) {
        let host = self.host_names();
        push!(out, &host.container_tag.text, &host.version.text);
    }

    pub fn write_image(&self, out: &mut String) {
        out.push_str(
            self.matrix
                .labels
                .image_prefix
                .as_deref()
                .unwrap_or_default(),
        );
        let version = &*self.host_names().version.text;
        let (host, cuda, ext) = (
            &*self.host_names().container_tag.text,
            self.cuda(),
            self.extensions().suffix(),
        );
        match host {
            "cl" if self.matrix.dialect.windows_tag_starts_with_host => {
                push!(out, host, version, "-cuda", cuda, ext)
            }
            "cl" => push!(out, "cuda", cuda, ext, "-", host, version),
            "nvhpc" => push!(out, "cpp-", host, version),
            _ => push!(out, "cpp-", host, version, "-cuda", cuda, ext),
        }
    }

    pub fn write_command(&self, out: &mut String) {
        let job = self.job_type();
        let (folder, ending) = if self.is_windows() {
            ("\"./ci/windows/", ".ps1\"")
        } else {
            ("\"./ci/", ".sh\"")
        };
        push!(
            out,
            folder,
            &job.script_prefix,
            "_",
            &self.project().key,
            ending
        );
        if !job.script_args.is_empty() {
            push!(out, " ", &job.script_args);
        }
        let options = [
            (
                " -std \"",
                self.text(Tag::Std).filter(|std| !std.is_empty()),
            ),
            (" -arch \"", self.if_set(Tag::Sm)),
            (
                " -cuda \"",
                self.device()
                    .filter(|device| !device.is_nvcc)
                    .map(|device| &*device.exe),
            ),
            (" -cmake-options \"", self.if_set(Tag::CmakeOptions)),
            (" -py-version \"", self.if_set(Tag::PyVersion)),
            (" -ctk-mode \"", self.if_set(Tag::PyCtkMode)),
        ];
        for (option, value) in options {
            if let Some(value) = value {
                push!(out, option, value, "\"");
            }
        }
        if let Some(target) = self.codegen_target() {
            push!(
                out,
                " -target \"",
                &target.cmake_target,
                "\" -cmake-options \"-DLIBCUDACXX_CODEGEN_FILECHECK_TESTS=",
                &target.key,
                "\""
            );
        }
        if let Some(args) = self.if_set(Tag::Args) {
            push!(out, " ", args);
        }
    }

    pub(super) fn check(&self) -> Checked<()> {
        let labels = &self.matrix.labels;
        let template = if self
            .matrix
            .job_in_use(self.job)?
            .validated_for_naming()?
            .on_gpu
        {
            self.validated_gpu()?.validated_for_naming()?;
            &labels.gpu_runner
        } else {
            &labels.cpu_runner
        };
        self.matrix.extensions(self.combination.project, self.job)?;
        template.as_ref().map(drop).map_err(Clone::clone)
    }
}
