//! Switches that edit an entry's text, one for each value of each field.

use fanout_matrix::{CPUS, Entry, Matrix, Named, StdKeyword, Tag, Workspace, alias_names};
use fanout_syntax::{Fix, Node, Pair, Span, Style, yaml_quote};

use crate::assist::values_in_use;

/// These have a control even when the entry leaves them out.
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
const MOST_OFFERED: usize = 8;

pub struct Control {
    pub tag: String,
    /// Where the entry gives it.
    pub span: Option<Span>,
    pub settings: Vec<Setting>,
}

pub struct Setting {
    pub label: String,
    pub is_on: bool,
    /// Whether it is in force because the entry leaves the tag out.
    pub is_default: bool,
    /// Adds the value to the field or takes it away, and keeps the comments of the other fields.
    pub toggle: Fix,
}

/// None for an entry that has no fields of its own to edit.
pub fn controls(workspace: &Workspace, entry: &Entry) -> Vec<Control> {
    let is_editable = entry.node.style != Style::Alias
        && entry
            .node
            .pairs()
            .iter()
            .all(|pair| entry.span().contains(pair.key.span));
    if !is_editable || entry.node.pairs().is_empty() {
        return Vec::new();
    }
    let matrix = &workspace.matrix;
    let tags = Tag::ALL
        .iter()
        .filter(|tag| matrix.tags.by_key(tag.name()).is_some());
    tags.filter(|tag| ALWAYS_SHOWN.contains(tag) || entry.node.get(tag.name()).is_some())
        .map(|&tag| control(workspace, entry, tag))
        .collect()
}

fn control(workspace: &Workspace, entry: &Entry, tag: Tag) -> Control {
    let flows = |node: &Node| {
        node.items()
            .iter()
            .take(2 * MOST_OFFERED)
            .map(|item| item.value.flow())
            .collect::<Vec<_>>()
    };
    let pair = entry.node.as_map().and_then(|map| map.pair(tag.name()));
    let on = pair.map(|pair| flows(&pair.value)).unwrap_or_default();
    let defaults = entry
        .axis(tag)
        .filter(|_| pair.is_none())
        .map(|axis| flows(&axis.node))
        .unwrap_or_default();
    let mut values = Vec::new();
    for value in offered(&workspace.matrix, entry, tag)
        .into_iter()
        .take(MOST_OFFERED)
        .chain(on.clone())
        .chain(defaults.clone())
    {
        if !values.contains(&value) {
            values.push(value);
        }
    }
    let setting = |value: &String| {
        let is_on = on.contains(value);
        let chosen: Vec<_> = on
            .iter()
            .filter(|other| *other != value)
            .chain((!is_on).then_some(value))
            .map(String::as_str)
            .collect();
        let label = value
            .strip_prefix('\'')
            .and_then(|text| text.strip_suffix('\''))
            .unwrap_or(value)
            .into();
        Setting {
            label,
            is_on,
            is_default: defaults.contains(value),
            toggle: set_field(workspace, &entry.node, tag, &chosen),
        }
    };
    Control {
        tag: tag.name().into(),
        span: pair.map(|pair| pair.key.span),
        settings: values.iter().map(setting).collect(),
    }
}

/// A few telling values from the matrix, as YAML.
fn offered(matrix: &Matrix, entry: &Entry, tag: Tag) -> Vec<String> {
    let texts = |names: &mut dyn Iterator<Item = &str>| {
        names.take(MOST_OFFERED).map(yaml_quote).collect::<Vec<_>>()
    };
    match tag {
        Tag::Jobs => {
            let projects = entry
                .axis(Tag::Project)
                .filter(|axis| axis.key.is_some())
                .map_or(&[][..], |axis| &axis.choices);
            let maps = projects.iter().filter_map(|choice| {
                if let Named::Project(id) = choice.names {
                    Some(&matrix.projects[id].job_map)
                } else {
                    None
                }
            });
            let own = maps
                .flatten()
                .flat_map(|mapping| mapping.to.iter().flatten())
                .map(|&job| &matrix.jobs[job])
                .filter(|job| job.needs.is_some());
            texts(
                &mut ["build", "test"]
                    .into_iter()
                    .chain(own.map(|job| &*job.key).take(4)),
            )
        }
        Tag::Project => {
            let usual = matrix
                .tags
                .iter()
                .find(|def| def.meaning == Some(tag))
                .and_then(|def| def.default.as_ref());
            let others = ["cudax", "python", "packaging"]
                .into_iter()
                .filter(|key| matrix.projects.by_key(key).is_some());
            texts(
                &mut usual
                    .map_or(&[][..], Node::items)
                    .iter()
                    .filter_map(Node::as_text)
                    .chain(others),
            )
        }
        Tag::Ctk => {
            let numbered = |toolkit| {
                alias_names(toolkit).find(|alias| alias.starts_with(|c: char| c.is_ascii_digit()))
            };
            texts(&mut matrix.toolkits.iter().filter_map(|toolkit| {
                numbered(toolkit).or(alias_names(toolkit)
                    .next()
                    .is_none()
                    .then_some(&toolkit.key))
            }))
        }
        Tag::Cxx => {
            let families = || {
                matrix
                    .hosts
                    .iter()
                    .filter(|family| family.versions.iter().count() > 2)
            };
            let oldest = families().filter_map(|family| {
                Some(yaml_quote(&format!(
                    "{}{}",
                    family.key,
                    family.versions.iter().next()?.key
                )))
            });
            families()
                .map(|family| yaml_quote(&family.key))
                .chain(oldest)
                .collect()
        }
        Tag::Std => matrix
            .all_stds
            .values
            .iter()
            .map(|std| std.node.value.flow())
            .chain(StdKeyword::NAMES.map(|(name, _)| yaml_quote(name)))
            .collect(),
        Tag::Gpu => texts(&mut matrix.gpus.iter().map(|gpu| &*gpu.key)),
        Tag::Sm => ["'gpu'", "75", "90", "'75;90'", "'all-major-cccl'"]
            .map(String::from)
            .into(),
        Tag::Cpu => CPUS.map(yaml_quote).into(),
        Tag::Cudacxx => texts(&mut matrix.device_compilers.iter().map(|device| &*device.key)),
        Tag::CodegenTarget => texts(&mut matrix.codegen_targets.iter().map(|target| &*target.key)),
        Tag::CmakeOptions => vec![yaml_quote("-DCMAKE_CUDA_FLAGS=\"-lineinfo\"")],
        Tag::PyVersion | Tag::PyCtkMode | Tag::Environment | Tag::Args => {
            values_in_use(matrix, tag)
                .iter()
                .map(|value| yaml_quote(value))
                .collect()
        }
    }
}

fn set_field(workspace: &Workspace, entry: &Node, tag: Tag, values: &[&str]) -> Fix {
    let value = match values {
        [only] if tag.is_crossed() => only.to_string(),
        _ => format!("[{}]", values.join(", ")),
    };
    let pairs = entry.pairs();
    let (span, text) = match pairs
        .iter()
        .position(|pair| pair.key.as_text() == Some(tag.name()))
    {
        Some(at) if values.is_empty() && tag != Tag::Jobs && pairs.len() > 1 => {
            (removal(workspace, pairs, at), String::new())
        }
        Some(at) => (
            pairs[at]
                .key
                .span
                .at_end()
                .to(pairs[at].value.span.at_end()),
            format!(": {value}"),
        ),
        None => addition(workspace, entry, &format!("{}: {value}", tag.name())),
    };
    Fix::replace(format!("Set {}", tag.name()), span, text)
}

fn removal(workspace: &Workspace, pairs: &[Pair], at: usize) -> Span {
    let whole = pairs[at].key.span.to(pairs[at].value.span);
    match (
        pairs.get(at + 1),
        at.checked_sub(1)
            .map(|before| pairs[before].value.span.at_end().to(whole)),
    ) {
        (Some(next), _) => whole.to(next.key.span.at_start()),
        (None, Some(from_previous)) if !workspace.slice(from_previous).contains('#') => {
            from_previous
        }
        _ => whole,
    }
}

/// After the last field, on a line of its own if that one has.
fn addition(workspace: &Workspace, entry: &Node, field: &str) -> (Span, String) {
    let Some(last) = entry.pairs().iter().max_by_key(|pair| pair.key.span) else {
        return (entry.span, format!("{{{field}}}"));
    };
    let source = workspace.source(entry.span.source);
    let indent = " ".repeat(source.position(last.key.span.start).column as usize - 1);
    let starts_line = source
        .slice(source.line_at(last.key.span.start))
        .starts_with(&indent);
    match entry.style {
        Style::Flow if starts_line => (last.value.span.at_end(), format!(",\n{indent}{field}")),
        Style::Flow => (last.value.span.at_end(), format!(", {field}")),
        _ => (
            source
                .line_at(last.value.span.end.saturating_sub(1))
                .at_end(),
            format!("\n{indent}{field}"),
        ),
    }
}
