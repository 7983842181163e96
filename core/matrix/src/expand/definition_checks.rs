//! The definitions that a combination uses, checked when CI would first read them.

use fanout_syntax::{Checked, Node};

use super::{Config, TagAxis, validate};
use crate::matrix::{Def, Gpu, StdSet, Tag, Version};

impl<'a> Config<'a> {
    pub(super) fn validated_gpu(self) -> Checked<&'a Def<Gpu>> {
        self.check_has(Tag::Gpu)?;
        match self.gpu() {
            Some(gpu) => gpu.validated(),
            None => self.matrix.gpus[self.matrix.gpu_named(self.node_of(Tag::Gpu))?].validated(),
        }
    }

    pub(super) fn check_host(self) -> Checked<()> {
        self.check_has(Tag::Cxx)?;
        let (family, version) = self.host();
        family.validated().and(version.validated()).map(drop)
    }

    pub(super) fn device_stds(self) -> Checked<StdSet> {
        self.device_release()?.stds.clone()
    }

    pub(super) fn check_device(self) -> Checked<()> {
        self.check_has(Tag::Cudacxx)?;
        let release = self.device_release()?;
        if release.has_stds {
            Ok(())
        } else {
            release.stds.clone().map(drop)
        }
    }

    /// `nvcc` has the toolkit's version and standards, and Clang the host compiler's.
    fn device_release(self) -> Checked<&'a Def<Version>> {
        let device = match self.device() {
            Some(device) => device,
            None => {
                &self.matrix.device_compilers[self
                    .matrix
                    .device_compiler_named(self.node_of(Tag::Cudacxx))?]
            }
        };
        if device.validated()?.is_nvcc {
            self.check_has(Tag::Ctk)?;
            Ok(&self.matrix.toolkits[self.combination.toolkit])
        } else {
            self.check_has(Tag::Cxx)?;
            Ok(self.host().1)
        }
    }

    /// What every job of the combination needs.
    pub(super) fn check_describable(self) -> Checked<()> {
        for tag in [Tag::Ctk, Tag::Cpu, Tag::Gpu] {
            self.check_has(tag)?;
        }
        for tag in [Tag::CmakeOptions, Tag::Args] {
            self.value(tag)
                .map_or(Ok(()), |value| validate::check_is_text(tag, &value.node))?;
        }
        // A job's origin holds every value, defaults too, but a GPU only once it has been found.
        let may_fail = |axis: &&TagAxis| match axis.meaning {
            Some(Tag::Gpu) => false,
            // A keyword takes its value from a definition.
            Some(Tag::Std | Tag::Sm) => true,
            _ => !axis.is_json,
        };
        let axes = self.entry.axes.iter();
        axes.filter(may_fail)
            .filter_map(|axis| self.value_on(axis))
            .try_for_each(|value| validate::check_is_json(&value.node))?;
        self.host_names().naming_check.clone()?;
        self.device().map(Def::validated_for_naming).transpose()?;
        self.codegen_target().map(Def::validated).transpose()?;
        self.matrix
            .labels
            .image_prefix
            .as_ref()
            .map(drop)
            .map_err(Clone::clone)
    }

    pub(super) fn check_has(self, tag: Tag) -> Checked<()> {
        match self.entry.axis(tag) {
            Some(_) => Ok(()),
            None => Err(validate::missing_tag(&self.entry.node, tag.name()).into()),
        }
    }

    fn node_of(self, tag: Tag) -> &'a Node {
        self.written(tag)
            .map_or(&self.entry.node, |choice| &choice.value.node)
    }
}
