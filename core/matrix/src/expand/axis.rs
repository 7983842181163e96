//! One tag of an entry or of an exclusion rule, with its values looked up.

use fanout_syntax::{Checked, Diagnostic, Node, Span};

use crate::matrix::{
    CodegenTarget, DeviceCompiler, Found, Gpu, Host, Id, Matrix, Printed, Project, Tag, TagDef,
    Toolkit,
};

pub struct TagAxis {
    pub tag: Id<TagDef>,
    pub meaning: Option<Tag>,
    /// Where the entry gives the tag; none for a default.
    pub key: Option<Span>,
    pub node: Node,
    /// Empty for `jobs` and `environment`, which are never crossed.
    pub choices: Vec<AxisValue>,
    /// How many combinations in a row take the same choice.
    pub(super) stride: u32,
    /// Whether JSON can hold all of its values.
    pub(super) is_json: bool,
}

pub struct AxisValue {
    pub value: Printed,
    pub names: Named,
}

/// The definition that a value names.
#[derive(Clone, Copy)]
pub enum Named {
    Nothing,
    Toolkit(Id<Toolkit>, Found),
    Host(Host, Found),
    Project(Id<Project>),
    Device(Id<DeviceCompiler>),
    Gpu(Id<Gpu>),
    CodegenTarget(Id<CodegenTarget>),
}

impl TagAxis {
    /// A toolkit or host compiler that cannot be found is an error; other names are left to their use.
    pub(super) fn new(
        matrix: &Matrix,
        tag: Id<TagDef>,
        key: Option<Span>,
        node: &Node,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let meaning = matrix.tags[tag].meaning;
        let mut axis = Self {
            tag,
            meaning,
            key,
            node: node.clone(),
            choices: Vec::new(),
            stride: 1,
            is_json: super::check_is_json(node).is_ok(),
        };
        if axis.is_crossed() {
            axis.choices = Vec::with_capacity(node.items().len());
            node.for_each_leaf(&mut |leaf| {
                let found = super::has_room(errors).then(|| look_up(matrix, meaning, leaf));
                let names = found.and_then(|found| found.map_err(|error| errors.push(*error)).ok());
                axis.choices.push(AxisValue {
                    value: Printed::new(leaf),
                    names: names.unwrap_or(Named::Nothing),
                });
            });
        }
        axis
    }

    pub fn is_crossed(&self) -> bool {
        self.meaning.is_none_or(Tag::is_crossed)
    }

    /// The choice that a combination of the entry takes.
    pub fn choice(&self, ordinal: u32) -> Option<&AxisValue> {
        self.choices.get(self.choice_place(ordinal))
    }

    /// The place of that choice among `choices`.
    pub fn choice_place(&self, ordinal: u32) -> usize {
        match self.choices.len() {
            0 | 1 => 0,
            count => (ordinal / self.stride) as usize % count,
        }
    }
}

fn look_up(matrix: &Matrix, meaning: Option<Tag>, name: &Node) -> Checked<Named> {
    let named = match meaning {
        Some(Tag::Ctk) => {
            return matrix
                .toolkit_named(name)
                .map(|(id, found)| Named::Toolkit(id, found));
        }
        Some(Tag::Cxx) => {
            return matrix
                .host_named(name)
                .map(|(host, found)| Named::Host(host, found));
        }
        Some(Tag::Project) => matrix.projects.find(name).map(Named::Project),
        Some(Tag::Cudacxx) => matrix.device_compilers.find(name).map(Named::Device),
        Some(Tag::Gpu) => matrix.gpus.find(name).map(Named::Gpu),
        Some(Tag::CodegenTarget) => matrix.codegen_targets.find(name).map(Named::CodegenTarget),
        _ => None,
    };
    Ok(named.unwrap_or(Named::Nothing))
}
