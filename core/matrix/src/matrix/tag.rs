//! The tags that the rules give a meaning. Any other tag is crossed and carried along.

macro_rules! tags {
    ($($variant:ident $name:literal $about:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Tag {
            $($variant,)*
        }

        impl Tag {
            /// In the order in which people write them.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn about(self) -> &'static str {
                match self { $(Self::$variant => $about,)* }
            }
        }
    };
}

tags! {
    Jobs "jobs" "The job types to run, as a list";
    Project "project" "The project to build or test";
    CodegenTarget "codegen_target" "What a `codegen_filecheck` job checks";
    Ctk "ctk" "The CUDA toolkit, by version or alias";
    Cxx "cxx" "The host compiler; a bare family is its newest version";
    Cudacxx "cudacxx" "The device compiler";
    Std "std" "The C++ standard: a number, or all, min, max or minmax";
    Gpu "gpu" "The GPU that tests run on";
    Sm "sm" "The GPU architectures to compile for; gpu takes that of the entry's GPU";
    Cpu "cpu" "The runner's processor: amd64 or arm64";
    PyVersion "py_version" "The Python version, in quotes";
    PyCtkMode "py_ctk_mode" "Where Python tests get their toolkit";
    CmakeOptions "cmake_options" "Extra options for CMake";
    Environment "environment" "A list of NAME=value items to set in the job";
    Args "args" "Text to append to the job's command";
}

impl Tag {
    /// Whether a list of values gives one combination for each.
    pub fn is_crossed(self) -> bool {
        !matches!(self, Self::Jobs | Self::Environment)
    }
}

/// The values of `cpu` that runners exist for.
pub const CPUS: [&str; 2] = ["amd64", "arm64"];
