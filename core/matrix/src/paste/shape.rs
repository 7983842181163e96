//! Tells a whole matrix from workflows and entries, by the shape of its YAML.

use fanout_syntax::{Node, Pair, Value};

use super::extract::lines;
use super::{Content, log};
use crate::matrix::marks_a_matrix;

pub(crate) fn classify(root: Node) -> Content {
    let pairs = root.pairs();
    if root.is_null() {
        Content::Empty
    } else if is_matrix(&root) {
        Content::Matrix(root)
    } else if let Some(workflows) = root
        .get("workflows")
        .filter(|found| found.is_null() || found.as_map().is_some())
    {
        Content::Workflows(workflows.pairs().to_vec())
    } else if are_workflows(pairs) {
        Content::Workflows(pairs.to_vec())
    } else {
        Content::Entries(root.items().to_vec())
    }
}

fn is_matrix(root: &Node) -> bool {
    // An entry with `gpus` for `gpu` is still an entry.
    let is_entry = root.get("workflows").is_none()
        && root.get("jobs").is_some_and(|jobs| jobs.as_map().is_none());
    let mut keys = root.pairs().iter().filter_map(|pair| pair.key.as_text());
    !is_entry && keys.any(marks_a_matrix)
}

fn are_workflows(pairs: &[Pair]) -> bool {
    let holds_entries = |pair: &Pair| {
        pair.value
            .items()
            .iter()
            .any(|item| item.as_map().is_some())
    };
    let is_unfilled = |pair: &Pair| match &pair.value.value {
        Value::List(items) => items.iter().all(Node::is_null),
        other => matches!(other, Value::Null),
    };
    !pairs.is_empty()
        && pairs.iter().all(|pair| pair.key.as_text() != Some("jobs"))
        && (pairs.iter().any(holds_entries) || pairs.iter().all(is_unfilled))
}

/// Whether this reading is plainly what was meant, and no wrapping read as YAML by chance.
pub(crate) fn is_convincing(content: &Content) -> bool {
    let is_entry = |item: &Node| item.get("jobs").is_some();
    let is_workflow = |pair: &Pair| {
        let is_heading = pair
            .key
            .as_text()
            .is_some_and(|name| name.contains(log::HEADING));
        !is_heading && (pair.value.as_map().is_none() || is_entry(&pair.value))
    };
    match content {
        Content::Empty => false,
        Content::Matrix(_) => true,
        Content::Workflows(workflows) => workflows.iter().all(is_workflow),
        Content::Entries(entries) => entries.iter().any(is_entry),
    }
}

/// Whether a text, readable or not, has a section of definitions at its left margin.
pub(crate) fn has_definitions(text: &str) -> bool {
    lines(text).any(|line| {
        line.indent == 0
            && line
                .content
                .split_once(':')
                .is_some_and(|(key, _)| marks_a_matrix(key))
    })
}
