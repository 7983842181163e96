//! What a host compiler is called at one version. A version's own fields outrank its family's.

use fanout_syntax::{Checked, Node, Value};

use super::definition_reader::DefinitionReader;
use super::{Def, Printed, Version};

pub struct HostNames {
    /// The family as a job's origin names it: `clang`.
    pub id: Printed,
    /// As a job's name shows it: `Clang`.
    pub name: Printed,
    /// As an image names it: `llvm`.
    pub container_tag: Printed,
    pub exe: Printed,
    pub version: Printed,
    /// Whether CI can describe a job with these.
    pub naming_check: Checked<()>,
}

impl HostNames {
    pub(super) fn read(family: &DefinitionReader, version: &Def<Version>) -> Self {
        let own = |field| version.pair.value.get(field).map(Printed::new);
        let as_text = |text| {
            Printed::new(&Node {
                value: Value::Text(text),
                ..version.pair.key.clone()
            })
        };
        // A family that lacks the field is unusable, so what stands in for it is never shown.
        let inherited = |field| {
            own(field)
                .or_else(|| family.get(field).map(Printed::new))
                .unwrap_or_else(|| as_text(family.key()))
        };
        let (id, name, container_tag, number) = (
            own("id").unwrap_or_else(|| as_text(family.key())),
            inherited("name"),
            inherited("container_tag"),
            own("version").unwrap_or_else(|| as_text(version.key.clone())),
        );
        Self {
            naming_check: (family.check_is_text("container_tag", &container_tag.node))
                .and(family.check_is_text("id", &id.node))
                .and(family.check_is_text("version", &number.node))
                .and(family.check_is_json("name", &name.node)),
            id,
            name,
            container_tag,
            exe: inherited("exe"),
            version: number,
        }
    }

    pub fn is_windows(&self) -> bool {
        &*self.container_tag.text == "cl"
    }
}
