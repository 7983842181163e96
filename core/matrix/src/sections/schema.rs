//! The keys of each section's items, for the checks and for completion.

use crate::matrix::FOR_OTHER_TOOLS;
use FieldKind::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    CompileTime,
    Sass,
}

/// What a key's value must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    Anything,
    /// Text, which may be empty only under an optional key.
    Text,
    Id,
    OneOf(&'static [&'static str]),
    Boolean,
    Count,
    Threshold,
    TextList,
    Slices,
    Gpu,
    LaunchArgs,
    Toolkit,
    Compiler,
    Project,
}

pub struct Field {
    pub key: &'static str,
    pub kind: FieldKind,
    pub is_required: bool,
}

const fn required(key: &'static str, kind: FieldKind) -> Field {
    Field {
        key,
        kind,
        is_required: true,
    }
}

const fn optional(key: &'static str, kind: FieldKind) -> Field {
    Field {
        key,
        kind,
        is_required: false,
    }
}

const COMPILE_TIME: &[Field] = &[
    required("id", Id),
    required("name", Text),
    required("gpu", Gpu),
    required("launch_args", LaunchArgs),
    required("baseline_ref", Text),
    required("preset", Text),
    required("targets", TextList),
    required("slices", Slices),
    optional("args", Text),
    optional("comment", Boolean),
    optional("artifact_retention_days", Count),
];

const SASS: &[Field] = &[
    required("id", Anything),
    required("ctk", Toolkit),
    required("cxx", Compiler),
    required("preset", Anything),
    required("archs", Anything),
    required("target_filters", Anything),
    optional("project", Project),
];

impl Field {
    /// The keys of an item of `slices` or `children`.
    pub const OF_SLICE: &[Self] = &[
        required("id", Id),
        required("title", Text),
        required("filter", Text),
        required("timing", OneOf(&["inclusive", "exclusive"])),
        required("sort", OneOf(&["total", "avg", "avg-root-tu", "max"])),
        required("top", Count),
        required("threshold", Threshold),
        optional("scope_filter", Text),
        optional("exclusive_scope", Text),
        optional("children", Slices),
    ];
}

impl FieldKind {
    /// To follow the words "must be".
    pub fn wanted(self) -> &'static str {
        match self {
            Anything => "any value",
            Text | LaunchArgs => "text",
            Id => "a name of small letters, digits, `_`, `.` and `-`",
            OneOf(_) => "one of a few words",
            Boolean => "`true` or `false`",
            Count => "a whole number above 0",
            Threshold => "a number from 0 up",
            TextList => "a list of one or more texts",
            Slices => "a list of slices",
            Gpu => "the name of a GPU",
            Toolkit => "a toolkit's version or alias",
            Compiler => "a host compiler with its version",
            Project => "the name of a project",
        }
    }
}

impl Section {
    pub const ALL: [Self; 2] = [Self::CompileTime, Self::Sass];

    /// Its top-level key.
    pub const fn name(self) -> &'static str {
        let [compile_time, sass] = FOR_OTHER_TOOLS;
        match self {
            Self::CompileTime => compile_time,
            Self::Sass => sass,
        }
    }

    pub fn fields(self) -> &'static [Field] {
        match self {
            Self::CompileTime => COMPILE_TIME,
            Self::Sass => SASS,
        }
    }

    /// The tag of a commit message that skips its jobs.
    pub fn skip_tag(self) -> &'static str {
        match self {
            Self::CompileTime => "[skip-compile-time-bench]",
            Self::Sass => "[skip-sass-diff]",
        }
    }
}
