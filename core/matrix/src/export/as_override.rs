//! Entries as they go into `ci/matrix.yaml`.

use fanout_syntax::{Node, read_yaml};

use crate::matrix::OVERRIDE;
use crate::workspace::Workspace;

const INDENT: &str = "    ";
const DASH: &str = "    - ";

/// The `override:` key with its entries, indented to replace that line of the file. None without entries.
pub fn as_override(workspace: &Workspace) -> Option<String> {
    let entries = workspace
        .workflow(OVERRIDE)?
        .entries()
        .ok()
        .filter(|entries| !entries.is_empty())?;
    let mut block = override_block([]);
    // Where the line of the previous entry ends, so that no comment is taken twice.
    let mut unread = 0;
    for entry in entries {
        let text = &workspace.source(entry.span.source).text;
        let span = entry.span.range();
        let before = text.get(unread..span.start).unwrap_or_default();
        let written = as_written(workspace, entry).unwrap_or_else(|| entry.value.flow());
        let commented = with_comments(before, &written, &text[span.end..]);
        block += &match reads_as(&commented, entry) {
            true => commented,
            false => format!("{DASH}{written}\n"),
        };
        unread = text[span.end..]
            .find('\n')
            .map_or(text.len(), |at| span.end + at);
    }
    Some(block)
}

/// The entry with its dash, under the comment lines just above it and with the comment that ends its line.
fn with_comments(before: &str, entry: &str, after: &str) -> String {
    let mut above = before.split('\n').rev().map(str::trim);
    // The lines around an entry that is itself commented out are other examples.
    let is_live = above.next().is_some_and(|lead| !lead.contains('#'));
    let mut comments: Vec<_> = above
        .take_while(|line| is_live && (line.is_empty() || line.starts_with('#')))
        .filter(|line| !line.is_empty())
        .map(|line| format!("{INDENT}{line}\n"))
        .collect();
    comments.reverse();
    let rest = after
        .lines()
        .next()
        .unwrap_or_default()
        .trim_start_matches(',');
    let trailing = if rest.trim_start().starts_with('#') {
        rest.trim_end()
    } else {
        ""
    };
    format!("{}{DASH}{entry}{trailing}\n", comments.concat())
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
    reads_as(&format!("{DASH}{text}\n"), entry).then_some(text)
}

fn reads_as(list: &str, entry: &Node) -> bool {
    read_yaml(list, entry.span.source).is_ok_and(
        |read| matches!(read.root.as_list(), Some([only]) if only.value.equals(&entry.value)),
    )
}
