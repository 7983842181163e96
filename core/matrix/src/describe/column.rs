//! The facets by which jobs are shown, filtered, sorted and compared.

use crate::expand::Spec;
use crate::matrix::Tag;

macro_rules! columns {
    ($($variant:ident $name:literal $title:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Column {
            $($variant,)*
        }

        impl Column {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Stable, for links and filters.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)* }
            }
        }
    };
}

columns! {
    Project "project" "Project";
    Job "job" "Job";
    Toolkit "ctk" "Toolkit";
    Host "cxx" "Host compiler";
    Device "cudacxx" "Device compiler";
    Std "std" "C++";
    Sm "sm" "SM";
    Runner "runner" "Runner";
    Options "options" "Options";
    Family "family" "Compiler family";
    Gpu "gpu" "GPU";
    Cpu "cpu" "CPU";
    Os "os" "System";
    Python "py_version" "Python";
    Role "role" "Role";
    Group "group" "CI group";
}

impl Column {
    pub const TABLE: [Self; 9] = [
        Self::Project,
        Self::Job,
        Self::Toolkit,
        Self::Host,
        Self::Device,
        Self::Std,
        Self::Sm,
        Self::Runner,
        Self::Options,
    ];
    /// Those that suit an axis of the coverage grid.
    pub const AXES: [Self; 12] = [
        Self::Project,
        Self::Job,
        Self::Toolkit,
        Self::Host,
        Self::Family,
        Self::Device,
        Self::Std,
        Self::Sm,
        Self::Gpu,
        Self::Cpu,
        Self::Os,
        Self::Python,
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|column| column.name() == name)
    }

    /// Empty where the job has no such value.
    pub fn text(self, job: &Spec) -> String {
        let mut text = String::new();
        self.write(job, &mut text);
        text
    }

    pub fn write(self, job: &Spec, out: &mut String) {
        let text = match self {
            Self::Project => &job.project().name,
            Self::Job => &job.job_type().key,
            Self::Toolkit => job.cuda(),
            Self::Host => {
                out.push_str(&job.host_names().name.text);
                &job.host_names().version.text
            }
            Self::Device => job.device().map_or("", |device| &device.name),
            Self::Std => job.text(Tag::Std).unwrap_or_default(),
            Self::Sm => job.text(Tag::Sm).unwrap_or_default(),
            Self::Runner => return job.write_runner(out),
            Self::Options => return write_options(job, out),
            Self::Family => &job.host_names().name.text,
            Self::Gpu => job.runs_on().map_or("", |gpu| &gpu.name),
            Self::Cpu => job.cpu(),
            Self::Os => job.os(),
            Self::Python => job.text(Tag::PyVersion).unwrap_or_default(),
            Self::Role => job.role.name(),
            Self::Group => &job.group_name(),
        };
        out.push_str(text);
    }

    /// A value as a sentence holds it: `CTK 13.3`, `C++20`, `no GPU`.
    pub fn phrase(self, text: &str) -> String {
        match (self, text) {
            (Self::Std, "") => "no `std`".into(),
            (Self::Sm, "") => "no `sm`".into(),
            (Self::Python, "") => "no Python version".into(),
            (Self::Options, "") => "no options".into(),
            (Self::Toolkit, _) => format!("CTK {text}"),
            (Self::Std, _) => format!("C++{text}"),
            (Self::Sm, _) => format!("SM {text}"),
            (Self::Python, _) => format!("Python {text}"),
            _ => self.label(text).into(),
        }
    }

    /// What to show for a value, which may be empty.
    pub fn label(self, text: &str) -> &str {
        match self {
            _ if !text.is_empty() => text,
            Self::Std | Self::Sm => "default",
            Self::Gpu => "no GPU",
            _ => "none",
        }
    }
}

/// All that tells two jobs apart and has no column of its own in the table.
fn write_options(job: &Spec, out: &mut String) {
    let start = out.len();
    let mut add = |lead: &str, text: Option<&str>| {
        if let Some(text) = text {
            out.extend([if out.len() > start { " " } else { "" }, lead, text]);
        }
    };
    let set = |tag| {
        job.carried(tag)
            .filter(|value| value.node.value.truthy())
            .map(|value| &*value.text)
    };
    add("py", set(Tag::PyVersion));
    add("ctk-", set(Tag::PyCtkMode));
    add("", job.codegen_target().map(|target| &*target.name));
    add("", set(Tag::CmakeOptions));
    add("", set(Tag::Args));
    if let Some(environment) = job
        .value(Tag::Environment)
        .filter(|list| list.node.value.truthy())
    {
        environment
            .node
            .items()
            .iter()
            .for_each(|item| add("", Some(&item.value.to_text())));
    }
}
