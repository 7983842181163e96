//! The checks that CI makes on a whole file, before it looks at any entry.

use fanout_syntax::{Checked, Node, excerpt, limits};

use super::definition_reader::invalid;
use super::dialect::DEFINITION_SECTIONS;
use super::{Dialect, top_level, value_count};
use crate::quoting::in_quotes;

pub(super) fn check_sections(root: &Node, dialect: &Dialect) -> Checked<()> {
    for key in ["workflows", "ctk_versions", "host_compilers"] {
        let section = top_level(root, key)?;
        if section.as_map().is_none() {
            let message = format!("`{key}` must be a mapping, and is {}", section.value.kind());
            return Err(invalid(section.span, message, "Indent its keys below it."));
        }
    }
    for family in top_level(root, "host_compilers")?.pairs() {
        if family
            .value
            .get("versions")
            .and_then(Node::as_map)
            .is_none()
        {
            let name = excerpt(&family.key.value.to_text());
            let message = format!("host compiler {name} has no mapping of `versions`");
            return Err(invalid(
                family.key.span,
                message,
                "Add `versions`, with one key for each.",
            ));
        }
    }
    for section in DEFINITION_SECTIONS.iter().filter_map(|key| root.get(key)) {
        limits::DEFINITION_VALUES.check(value_count(section), section.span.at_start())?;
    }
    if dialect.toolkit_keys_must_be_text {
        let toolkits = top_level(root, "ctk_versions")?.pairs();
        toolkits
            .iter()
            .try_for_each(|toolkit| check_toolkit_key(&toolkit.key))?;
    }
    let workflows = top_level(root, "workflows")?;
    limits::WORKFLOWS.check(workflows.pairs().len(), workflows.span.at_start())
}

fn check_toolkit_key(key: &Node) -> Checked<()> {
    if key.as_text().is_some() {
        return Ok(());
    }
    let message = format!(
        "a key of `ctk_versions` must be text, and {} is {}",
        excerpt(&key.value.to_text()),
        key.value.kind()
    );
    Err(invalid(key.span, message, "Put it in quotes.")
        .with_fix(in_quotes(key))
        .into())
}
