//! What each section of a matrix defines.

use std::rc::Rc;

use fanout_syntax::{Checked, Node, Span};

use super::{DefinitionTable, Extensions, HostNames, Id, StdSet, Tag};

/// A value with the text that CI prints for it.
#[derive(Clone)]
pub struct Printed {
    pub node: Node,
    pub text: Rc<str>,
}

impl Printed {
    pub fn new(node: &Node) -> Self {
        Self {
            node: node.clone(),
            text: node.value.to_text(),
        }
    }

    pub fn leaves(node: &Node) -> Vec<Self> {
        let mut leaves = Vec::new();
        node.for_each_leaf(&mut |leaf| leaves.push(Self::new(leaf)));
        leaves
    }
}

/// A version of the toolkit or of a host compiler.
pub struct Version {
    /// Without `stds`, no job can use it. With a faulty one, only `std` keywords fail.
    pub has_stds: bool,
    pub stds: Checked<StdSet>,
    pub aliases: Checked<Vec<Node>>,
}

pub(crate) type Toolkit = Version;

pub struct HostFamily {
    pub name: Rc<str>,
    pub container_tag: Rc<str>,
    pub exe: Rc<str>,
    pub versions: DefinitionTable<Version>,
    /// What each version is called, in the order of `versions`.
    pub names: Vec<HostNames>,
    pub newest: Checked<Id<Version>>,
}

/// A host compiler at one version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Host {
    pub family: Id<HostFamily>,
    pub version: Id<Version>,
}

pub struct DeviceCompiler {
    pub name: Rc<str>,
    pub exe: Rc<str>,
    /// False for Clang, the only other device compiler that CI knows.
    pub is_nvcc: bool,
}

#[derive(Default)]
pub struct JobType {
    /// False for a name that only a `needs` or a `job_map` mentions.
    pub is_defined: bool,
    pub name: Rc<str>,
    pub on_gpu: bool,
    /// If it has any list, even an empty one, that replaces its project's.
    pub(super) extensions: Option<Checked<Extensions>>,
    pub needs: Option<Id<JobType>>,
    pub producer_toolkit: Option<Id<Toolkit>>,
    pub script_prefix: Rc<str>,
    pub script_args: Rc<str>,
}

pub struct Project {
    pub name: Rc<str>,
    pub stds: Checked<StdSet>,
    pub job_map: Vec<JobMapping>,
    pub(super) extensions: Option<Checked<Extensions>>,
}

pub struct JobMapping {
    pub from: Id<JobType>,
    pub to: Checked<Vec<Id<JobType>>>,
    pub span: Span,
}

pub struct Gpu {
    pub name: Rc<str>,
    pub runner: Rc<str>,
    pub runner_id: Rc<str>,
    pub count: Printed,
    pub testing: bool,
    /// What `sm: gpu` becomes; a list is crossed.
    pub sm: Vec<Printed>,
}

pub struct CodegenTarget {
    pub name: Rc<str>,
    pub cmake_target: Rc<str>,
}

pub struct TagDef {
    pub meaning: Option<Tag>,
    pub required: bool,
    /// A default counts as absent when it is empty, zero, false or null.
    pub default: Option<Node>,
}
