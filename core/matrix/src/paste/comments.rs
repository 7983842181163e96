//! Examples that a matrix holds as comments, with sentences between them.

use super::extract::{Extract, Line, Unwrapped, lines};

pub(crate) fn unwrap(text: &str) -> Option<Unwrapped> {
    if lines(text).any(Line::is_code) {
        return None;
    }
    let comments = lines(text)
        .filter(|line| !line.content.is_empty())
        .map(|line| (line.start, line.after(1)));
    let comments = comments.filter(|(_, line)| line.is_code());
    // An entry without a dash or braces is known by its `jobs`.
    let bare_indent = comments
        .clone()
        .find(|(_, line)| key_of(*line) == Some("jobs"))
        .map(|(_, line)| line.indent);
    let (mut inside, mut mark) = (Extract::default(), None);
    let mut entry_indent = None;
    for (hash, line) in comments {
        let starts_entry = line.flow_entry().is_some() || line.item().and_then(key_of).is_some();
        let is_bare_tag = Some(line.indent) == bare_indent && key_of(line).is_some();
        let continues = entry_indent
            .is_some_and(|indent| line.indent > indent || line.content.starts_with(['}', ']']));
        if !continues {
            entry_indent = (starts_entry || is_bare_tag).then_some(line.indent);
        }
        if entry_indent.is_some() || is_workflow_name(line) {
            mark.get_or_insert(hash..hash + 1);
            inside.copy(text, line.whole());
        }
    }
    let has_jobs = ["jobs:", "\"jobs\":"]
        .iter()
        .any(|key| inside.text.contains(key));
    has_jobs.then_some(Unwrapped {
        inside,
        mark: mark?,
        name: "comment marks",
    })
}

/// Keys are in lower case, which tells `override:` from "Example:".
fn key_of(line: Line<'_>) -> Option<&str> {
    let (key, _) = line.content.split_once(':')?;
    let is_name = key
        .bytes()
        .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-'));
    (is_name && !matches!(key, "" | "example" | "examples")).then_some(key)
}

fn is_workflow_name(line: Line) -> bool {
    key_of(line).is_some_and(|key| !line.after(key.len() + 1).is_code())
}
