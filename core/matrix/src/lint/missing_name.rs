//! A name that many places use and nothing defines: its definition was misspelt, renamed or removed.

use fanout_syntax::{Code, Diagnostic, Span, Vocabulary, excerpt};

use super::safety::for_each_node;
use crate::matrix::{DefinitionTable, Matrix};
use crate::workspace::{SAMPLE_ID, Workspace};

/// The name that a finding calls unknown. All the versions of an unknown compiler share one.
pub(super) fn missing_name<'a>(matrix: &Matrix, found: &'a Diagnostic) -> Option<&'a str> {
    let (_, rest) = found.message.split_once("unknown ")?;
    let name = rest.split('`').nth(1)?;
    match found.code {
        Code::UnknownCompiler if matrix.hosts.by_key(family(name)).is_none() => Some(family(name)),
        Code::UnknownCompiler
        | Code::UnknownDeviceCompiler
        | Code::UnknownGpu
        | Code::UnknownJob
        | Code::UnknownProject
        | Code::UnknownToolkit
        | Code::DeadExclusion => Some(name),
        _ => None,
    }
}

/// `gcc` of `gcc12`, and `nvhpc` of `nvhpc-prev`.
fn family(name: &str) -> &str {
    let end = name.find(|c: char| c.is_ascii_digit() || c == '-');
    &name[..end.filter(|&end| end > 0).unwrap_or(name.len())]
}

/// The definition nearest to the name, if nothing uses it, and the cure to give there.
pub(super) fn misspelt_definition(
    workspace: &Workspace,
    code: Code,
    name: &str,
) -> Option<(Span, String)> {
    fn keys<T>(table: &DefinitionTable<T>) -> Vec<(&str, Span)> {
        table.iter().map(|def| (&*def.key, def.span())).collect()
    }
    let matrix = &workspace.matrix;
    let mut defined = match code {
        Code::UnknownCompiler => keys(&matrix.hosts),
        Code::UnknownDeviceCompiler => keys(&matrix.device_compilers),
        Code::UnknownGpu => keys(&matrix.gpus),
        Code::UnknownJob => keys(&matrix.jobs),
        Code::UnknownProject => keys(&matrix.projects),
        _ => return None,
    };
    // A job that `needs` names has a place in the table, even without a definition.
    defined.retain(|(key, span)| *key != name && span.source != SAMPLE_ID);
    let known = Vocabulary::of(defined.iter().map(|(key, _)| *key));
    let nearest = *known.nearest(name).first()?;
    let (key, span) = *defined.iter().find(|(key, _)| *key == nearest)?;
    let mut is_used = false;
    for input in workspace.inputs() {
        for_each_node(input, &mut |node, _| {
            is_used |= node.span != span
                && node.as_text().is_some_and(|text| {
                    text == key || (code == Code::UnknownCompiler && family(text) == key)
                });
        });
    }
    let help = format!(
        "Nothing uses {}, which is defined here. If it is misspelt, change it to {}.",
        excerpt(key),
        excerpt(name)
    );
    (!is_used).then_some((span, help))
}
