//! Entries as they go into `ci/matrix.yaml`.

use fanout_syntax::{Node, read_yaml};

use crate::matrix::OVERRIDE;
use crate::workspace::Workspace;

const DASH: &str = "    - ";

/// The `override:` key with its entries, indented to replace that line of the file. None without entries.
pub fn as_override(workspace: &Workspace) -> Option<String> {
    let entries = workspace
        .workflow(OVERRIDE)?
        .entries()
        .ok()
        .filter(|entries| !entries.is_empty())?;
    Some(override_block(entries.iter().map(|entry| {
        as_written(workspace, entry).unwrap_or_else(|| entry.value.flow())
    })))
}

pub fn override_block(entries: impl IntoIterator<Item = String>) -> String {
    entries
        .into_iter()
        .fold(format!("  {OVERRIDE}:\n"), |block, entry| {
            format!("{block}{DASH}{entry}\n")
        })
}

/// The author's layout and comments, if they still mean the same at the new indent.
fn as_written(workspace: &Workspace, entry: &Node) -> Option<String> {
    let source = workspace.source(entry.span.source);
    let old_indent = source.position(entry.span.start).column as usize - 1;
    let mut lines = source.slice(entry.span).lines();
    let mut text = lines.next()?.to_string();
    for line in lines {
        let blanks = line.len() - line.trim_start_matches(' ').len();
        text += format!(
            "\n{:1$}{2}",
            "",
            DASH.len(),
            &line[blanks.min(old_indent)..]
        )
        .trim_end_matches(' ');
    }
    let read_back = read_yaml(&format!("{DASH}{text}\n"), entry.span.source)
        .ok()?
        .root;
    matches!(read_back.as_list()?, [only] if only.value.equals(&entry.value)).then_some(text)
}
