//! What an image has beyond its compiler and toolkit.

use fanout_syntax::{Checked, Code, Vocabulary};

use super::definition_reader::DefinitionReader;

const NAMES: [&str; 2] = ["cuda", "tidy"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Extensions {
    /// The extra CUDA libraries.
    pub cuda: bool,
    /// clang-tidy.
    pub tidy: bool,
}

impl Extensions {
    /// The definition's `ext`, if it has one. CI minds a fault in it only once a job uses it.
    pub(super) fn read(definition: &DefinitionReader) -> Option<Checked<Self>> {
        let node = definition.get("ext")?;
        let Some(items) = node.as_list() else {
            let help = "Put the names in brackets, such as `[cuda]`; `[]` means none.";
            return Some(Err(definition.wrong_type("ext", node, "a list", help)));
        };
        Some(items.iter().try_fold(Self::default(), |found, item| {
            match item.as_text() {
                Some("cuda") => Ok(Self {
                    cuda: true,
                    ..found
                }),
                Some("tidy") => Ok(Self {
                    tidy: true,
                    ..found
                }),
                _ => Err(Vocabulary::of(NAMES)
                    .unknown(Code::InvalidDefinition, "extension", item)
                    .into()),
            }
        }))
    }

    /// As `ext` lists them, in CI's order.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let flags = NAMES.into_iter().zip([self.cuda, self.tidy]);
        flags.filter_map(|(name, is_present)| is_present.then_some(name))
    }

    /// What follows the toolkit in the name of an image or a devcontainer.
    pub fn suffix(self) -> &'static str {
        match (self.cuda, self.tidy) {
            (false, false) => "",
            (true, false) => "ext",
            (false, true) => "tidy",
            (true, true) => "exttidy",
        }
    }
}
