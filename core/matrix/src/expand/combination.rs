//! One point of an entry's cross-product.

use std::rc::Rc;

use fanout_syntax::{Node, Span};

use super::{AxisValue, Entry, Named, TagAxis};
use crate::index::EntryIndex;
use crate::matrix::{
    CodegenTarget, Def, DeviceCompiler, Gpu, Host, HostFamily, HostNames, Id, Matrix, Printed,
    Project, Tag, Toolkit, Version,
};

#[derive(Clone)]
pub struct Combination {
    pub entry: EntryIndex,
    /// Its place in the entry's cross-product, which gives the value of every tag.
    pub ordinal: u32,
    pub project: Id<Project>,
    pub toolkit: Id<Toolkit>,
    pub host: Host,
    /// None if the name is unknown, which CI minds only once it describes a job.
    pub device: Option<Id<DeviceCompiler>>,
    pub gpu: Option<Id<Gpu>>,
    /// The place in `all_stds` that a keyword chose.
    pub std: Option<u8>,
    /// Whether that standard is spelt `20.0` where `all_stds` has `20`, or the reverse.
    pub is_std_respelt: bool,
    /// The place among its GPU's `sm` values that `sm: gpu` chose.
    pub sm: Option<u16>,
    /// What an exclusion left of `environment`.
    pub environment: Option<Rc<Printed>>,
    /// False if a project filter or an exclusion took all of it.
    pub is_kept: bool,
}

impl Combination {
    /// None if a name that it needs is unknown. For an absent `ctk` or `cxx`, any one stands in:
    /// the combination is then dropped or refused, and never shown.
    pub(super) fn at(
        matrix: &Matrix,
        entry: &Entry,
        index: EntryIndex,
        ordinal: u32,
    ) -> Option<Self> {
        let names = |tag| {
            entry
                .axis(tag)
                .and_then(|axis| axis.choice(ordinal))
                .map(|choice| choice.names)
        };
        let Named::Project(project) = names(Tag::Project)? else {
            return None;
        };
        let toolkit = match names(Tag::Ctk) {
            Some(Named::Toolkit(toolkit, _)) => toolkit,
            Some(_) => return None,
            None => matrix.toolkits.ids().next()?,
        };
        let host = match names(Tag::Cxx) {
            Some(Named::Host(host, _)) => host,
            Some(_) => return None,
            None => matrix.any_host()?,
        };
        let device = if let Some(Named::Device(device)) = names(Tag::Cudacxx) {
            Some(device)
        } else {
            None
        };
        let gpu = if let Some(Named::Gpu(gpu)) = names(Tag::Gpu) {
            Some(gpu)
        } else {
            None
        };
        Some(Self {
            entry: index,
            ordinal,
            project,
            toolkit,
            host,
            device,
            gpu,
            std: None,
            is_std_respelt: false,
            sm: None,
            environment: None,
            is_kept: true,
        })
    }
}

/// A combination together with what its indices point into.
#[derive(Clone, Copy)]
pub struct Config<'a> {
    pub matrix: &'a Matrix,
    pub entry: &'a Entry,
    pub combination: &'a Combination,
}

impl<'a> Config<'a> {
    /// The value as the entry or the default has it.
    pub fn written(self, tag: Tag) -> Option<&'a AxisValue> {
        self.entry.axis(tag)?.choice(self.combination.ordinal)
    }

    /// The value once `std` keywords and `sm: gpu` are resolved.
    #[inline]
    pub fn value(self, tag: Tag) -> Option<&'a Printed> {
        match tag {
            Tag::Std | Tag::Sm | Tag::Environment => self.value_on(self.entry.axis(tag)?),
            _ => self.written(tag).map(|choice| &choice.value),
        }
    }

    pub fn value_on(self, axis: &'a TagAxis) -> Option<&'a Printed> {
        match (axis.meaning, self.combination.std, self.combination.sm) {
            (Some(Tag::Std), Some(place), _) if self.combination.is_std_respelt => {
                self.matrix.all_stds.respelt.get(place as usize)
            }
            (Some(Tag::Std), Some(place), _) => self.matrix.all_stds.values.get(place as usize),
            (Some(Tag::Sm), _, Some(place)) => self.gpu()?.sm.get(place as usize),
            (Some(Tag::Environment), ..) => self
                .combination
                .environment
                .as_deref()
                .or(self.entry.environment.as_ref()),
            _ => axis
                .choice(self.combination.ordinal)
                .map(|choice| &choice.value),
        }
    }

    /// Where the entry gives this value, or else the entry itself.
    pub fn span_of(self, tag: Tag) -> Span {
        self.given(tag).map_or(self.entry.span(), |node| node.span)
    }

    /// The value, unless it is a default.
    pub fn given(self, tag: Tag) -> Option<&'a Node> {
        self.entry.axis(tag)?.key?;
        self.written(tag).map(|choice| &choice.value.node)
    }

    pub fn text(self, tag: Tag) -> Option<&'a str> {
        self.value(tag).map(|value| &*value.text)
    }

    pub fn project(self) -> &'a Def<Project> {
        &self.matrix.projects[self.combination.project]
    }

    pub fn host(self) -> (&'a Def<HostFamily>, &'a Def<Version>) {
        self.matrix.host(self.combination.host)
    }

    pub fn host_names(self) -> &'a HostNames {
        self.matrix.host_names(self.combination.host)
    }

    pub fn device(self) -> Option<&'a Def<DeviceCompiler>> {
        Some(&self.matrix.device_compilers[self.combination.device?])
    }

    pub fn gpu(self) -> Option<&'a Def<Gpu>> {
        Some(&self.matrix.gpus[self.combination.gpu?])
    }

    pub fn codegen_target(self) -> Option<&'a Def<CodegenTarget>> {
        match self.written(Tag::CodegenTarget)?.names {
            Named::CodegenTarget(id) => Some(&self.matrix.codegen_targets[id]),
            _ => None,
        }
    }

    pub fn uses_nvcc(self) -> bool {
        self.device().is_none_or(|device| device.is_nvcc)
    }

    pub fn is_windows(self) -> bool {
        self.host_names().is_windows()
    }

    /// The name of its group, without the workflow that may lead it.
    pub fn group_name(self) -> String {
        let device = self.device().map_or("", |device| &device.name);
        if self.uses_nvcc() {
            format!(
                "{} {device} {}",
                self.project().name,
                self.host_names().name.text
            )
        } else {
            format!("{} {device}", self.project().name)
        }
    }
}
