//! Switches that edit an entry's text, one for each value of each field.

use fanout_matrix::{Entry, Tag, Workspace};
use fanout_syntax::{Fix, Node, Span, Style};

use super::field_edits::set_field;
use super::offered::{MOST_OFFERED, offered};

/// These have switches even when the entry leaves them out.
const ALWAYS_SHOWN: [Tag; 9] = [
    Tag::Jobs,
    Tag::Project,
    Tag::Ctk,
    Tag::Cxx,
    Tag::Std,
    Tag::Gpu,
    Tag::Sm,
    Tag::Cpu,
    Tag::CmakeOptions,
];

#[derive(Clone)]
pub struct FieldSwitches {
    pub tag: &'static str,
    /// Where the entry gives it.
    pub span: Option<Span>,
    pub switches: Vec<ValueSwitch>,
}

#[derive(Clone)]
pub struct ValueSwitch {
    /// As YAML.
    value: String,
    pub is_on: bool,
    /// Whether it is in force because the entry leaves the tag out.
    pub is_default: bool,
    /// Adds the value to the field or takes it away, and keeps the comments of the other fields.
    pub toggle: Fix,
}

impl ValueSwitch {
    pub fn label(&self) -> &str {
        unquoted(&self.value)
    }
}

fn unquoted(value: &str) -> &str {
    let inside = value
        .strip_prefix('\'')
        .and_then(|text| text.strip_suffix('\''));
    inside.unwrap_or(value)
}

/// None for an entry that has no fields of its own to edit. After a switch has made this entry,
/// give the `earlier` switches: they all stay, in their places, so that none moves from under a pointer.
pub fn switches(
    workspace: &Workspace,
    entry: &Entry,
    earlier: &[FieldSwitches],
) -> Vec<FieldSwitches> {
    let pairs = entry.node.pairs();
    let is_editable = entry.node.style != Style::Alias
        && pairs
            .iter()
            .all(|pair| entry.span().contains(pair.key.span));
    if !is_editable || pairs.is_empty() {
        return Vec::new();
    }
    let known = Tag::ALL
        .iter()
        .filter(|tag| workspace.matrix.tags.by_key(tag.name()).is_some());
    let shown = known.filter_map(|&tag| {
        let values = match earlier.iter().find(|field| field.tag == tag.name()) {
            Some(field) => field.switches.iter().map(|one| one.value.clone()).collect(),
            None if ALWAYS_SHOWN.contains(&tag) || entry.node.get(tag.name()).is_some() => {
                let mut values = offered(&workspace.matrix, entry, tag);
                values.truncate(MOST_OFFERED);
                values
            }
            None => return None,
        };
        Some(field(workspace, entry, tag, values))
    });
    shown.collect()
}

fn field(workspace: &Workspace, entry: &Entry, tag: Tag, offered: Vec<String>) -> FieldSwitches {
    let flows =
        |node: &Node| -> Vec<_> { node.items().iter().map(|item| item.value.flow()).collect() };
    let pair = entry.node.as_map().and_then(|map| map.pair(tag.name()));
    let on = pair.map(|pair| flows(&pair.value)).unwrap_or_default();
    let defaults = entry.axis(tag).filter(|_| pair.is_none());
    let defaults = defaults.map(|axis| flows(&axis.node)).unwrap_or_default();
    let in_force = on.iter().chain(&defaults).take(2 * MOST_OFFERED);
    let mut values = Vec::new();
    for value in offered.iter().chain(in_force.clone()) {
        // `90` and `'90'` have one label, so the one that the entry has takes the switch.
        let written = in_force
            .clone()
            .find(|own| unquoted(own) == unquoted(value));
        let value = written.unwrap_or(value);
        if !values.contains(&value) {
            values.push(value);
        }
    }
    let source = workspace.source(entry.span().source);
    let switch = |value: &String| {
        let is_on = on.contains(value);
        let others = on.iter().filter(|other| *other != value);
        let chosen = others.chain((!is_on).then_some(value)).map(String::as_str);
        ValueSwitch {
            value: value.clone(),
            is_on,
            is_default: defaults.contains(value),
            toggle: set_field(source, &entry.node, tag, &chosen.collect::<Vec<_>>()),
        }
    };
    FieldSwitches {
        tag: tag.name(),
        span: pair.map(|pair| pair.key.span),
        switches: values.into_iter().map(switch).collect(),
    }
}
