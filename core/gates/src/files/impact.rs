//! `ci-impact.json`.

use fanout_syntax::{Checked, listed};

use super::{few_names, globs, version_one};
use crate::glob::Glob;
use crate::input::GateInput;
use crate::json;
use crate::json::{JsonField, JsonValue};

#[derive(Debug)]
pub struct ImpactRules {
    /// Names the keys of the file that Fanout does not know.
    pub note: Option<String>,
    pub file: String,
    pub max_diff_bytes: u64,
    pub max_paths: u64,
    pub known_prefixes: Vec<String>,
    pub known_files: Vec<String>,
    pub full_patterns: Vec<Glob>,
    pub selectors: Vec<Selector>,
    /// Indices of `selectors`, each after its parents.
    pub parents_first: Vec<usize>,
}

#[derive(Debug)]
pub struct Selector {
    pub name: String,
    pub patterns: Vec<Glob>,
    pub parents: Vec<usize>,
    pub own_paths_only: bool,
}

impl ImpactRules {
    pub fn read(input: GateInput) -> Checked<Self> {
        let (read, note) = json::read(input, |root| {
            version_one(&root.get("schema_version"))?;
            let limits = root.get("limits");
            let entries = root.get("selectors").entries()?;
            let names: Vec<&str> = entries.iter().map(|entry| entry.0).collect();
            let selectors = entries
                .iter()
                .map(|(name, field)| selector(name, field, &names));
            let selectors = selectors.collect::<Checked<Vec<_>>>()?;
            Ok(Self {
                note: None,
                file: input.name.to_owned(),
                max_diff_bytes: positive(&limits.object()?.get("max_diff_bytes"))?,
                max_paths: positive(&limits.get("max_paths"))?,
                known_prefixes: root.get("known_prefixes").list(prefix)?,
                known_files: root.get("known_files").names()?,
                full_patterns: globs(&root.get("full_patterns"))?,
                parents_first: parents_first(&selectors, &entries, input)?,
                selectors,
            })
        })?;
        Ok(Self { note, ..read })
    }

    pub fn defines(&self, selector: &str) -> bool {
        self.selectors.iter().any(|known| known.name == selector)
    }
}

fn positive(field: &JsonField) -> Checked<u64> {
    match field.value {
        Some(JsonValue::Whole(number @ 1..)) => Ok(*number),
        _ => Err(field.must_be("a positive whole number")),
    }
}

fn prefix(field: &JsonField) -> Checked<String> {
    match field.name()? {
        prefix if prefix.ends_with('/') => Ok(prefix),
        _ => Err(field.refuse(
            "must end in `/`",
            "Add the slash, or move it to `known_files`.",
        )),
    }
}

fn selector(name: &str, field: &JsonField, names: &[&str]) -> Checked<Selector> {
    if name.is_empty() || name.trim() != name {
        return Err(field.refuse("its name is blank or padded", "Rename the selector."));
    }
    let own_paths_only = field.object()?.get("own_paths_only");
    let selector = Selector {
        name: name.to_owned(),
        patterns: field.get("patterns").or_default(globs)?,
        parents: field
            .get("inherits")
            .or_default(|inherits| parents(inherits, names))?,
        own_paths_only: own_paths_only.or_default(JsonField::flag)?,
    };
    let (problem, help) = match &selector {
        Selector {
            own_paths_only: false,
            ..
        } => return Ok(selector),
        Selector { parents, .. } if !parents.is_empty() => (
            "the selector has parents in `inherits`",
            "Remove one of the two keys.",
        ),
        Selector { patterns, .. } if patterns.is_empty() => (
            "the selector has no `patterns`",
            "List the paths that set it.",
        ),
        _ => return Ok(selector),
    };
    Err(own_paths_only.refuse(problem, help))
}

fn parents(inherits: &JsonField, names: &[&str]) -> Checked<Vec<usize>> {
    let parent = |(parent, item): (String, JsonField)| {
        names
            .iter()
            .position(|name| *name == parent)
            .ok_or_else(|| {
                let help = format!("Use one of {}.", listed(names, "or"));
                item.refuse("that selector is unknown", &help)
            })
    };
    few_names(inherits)?
        .into_iter()
        .zip(inherits.items()?)
        .map(parent)
        .collect()
}

fn parents_first(
    selectors: &[Selector],
    entries: &[(&str, JsonField)],
    input: GateInput,
) -> Checked<Vec<usize>> {
    let (mut order, mut placed) = (Vec::new(), vec![false; selectors.len()]);
    for start in 0..selectors.len() {
        let mut trail = vec![start];
        while let Some(&at) = trail.last() {
            let Some(&parent) = selectors[at]
                .parents
                .iter()
                .find(|&&parent| !placed[parent])
            else {
                if !std::mem::replace(&mut placed[at], true) {
                    order.push(at);
                }
                trail.pop();
                continue;
            };
            let looped = trail.iter().position(|&earlier| earlier == parent);
            trail.push(parent);
            if let Some(from) = looped {
                let names: Vec<&str> = trail[from..]
                    .iter()
                    .map(|&at| &*selectors[at].name)
                    .collect();
                let message = format!(
                    "`selectors.{}.inherits` makes a cycle: {}",
                    names[0],
                    names.join(" → ")
                );
                let span = entries[parent].1.get("inherits").span;
                return Err(input.fault(span.range(), message, "Remove one of these parents."));
            }
        }
    }
    Ok(order)
}
