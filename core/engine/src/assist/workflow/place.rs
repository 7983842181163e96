//! Where a cursor stands in a workflow, told from the indents, since a half-typed line is seldom valid YAML.

use std::ops::Range;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Slot<'a> {
    Key,
    Value,
    /// With the names that lead to the word, as `needs` and `plan` do in `needs.plan.outputs`.
    Expression(Vec<&'a str>),
}

pub(super) struct Place<'a> {
    /// The keys that the word is under, from the top of the file.
    pub keys: Vec<&'a str>,
    pub slot: Slot<'a>,
    pub word: Range<usize>,
    pub line: Range<usize>,
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_-".contains(c)
}

/// A line's indent, counting a list's dash, and what follows it.
fn indented(line: &str) -> (usize, &str) {
    let rest = line.trim_start_matches([' ', '-']);
    (line.len() - rest.len(), rest)
}

fn key_of(rest: &str) -> Option<&str> {
    let (key, value) = rest.split_once(':')?;
    let key = key.trim_matches(['"', '\'']);
    (key.chars().all(is_in_name) && !value.starts_with(|c| c != ' ' && c != '\r')).then_some(key)
}

impl<'a> Place<'a> {
    /// None in a comment, and in an expression's quotes.
    pub(super) fn at(text: &'a str, offset: usize) -> Option<Self> {
        let (before, after) = text.split_at_checked(offset)?;
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let (mut indent, typed) = indented(&before[start..]);
        if typed.starts_with('#') || typed.contains(" #") {
            return None;
        }
        let (mut keys, own_key) = (Vec::new(), key_of(typed));
        for (depth, rest) in before[..start].lines().rev().map(indented) {
            if let Some(key) = key_of(rest).filter(|_| depth < indent) {
                keys.insert(0, key);
                indent = depth;
            }
        }
        keys.extend(own_key);
        let opened = typed
            .rsplit_once("${{")
            .map(|(_, inside)| inside)
            .filter(|inside| !inside.contains("}}"));
        let is_condition = keys.last() == Some(&"if") && !typed.contains("}}");
        let expression = opened.or(is_condition.then_some(typed));
        let is_in_word = |c: char| is_in_name(c) || expression.is_none() && "./".contains(c);
        let lead = before.trim_end_matches(is_in_word);
        let slot = match expression {
            Some(inside) if inside.matches('\'').count() % 2 == 1 => return None,
            Some(_) => {
                let chain = &lead[lead.trim_end_matches(|c| is_in_name(c) || c == '.').len()..];
                Slot::Expression(chain.split_terminator('.').collect())
            }
            None if own_key.is_some() => Slot::Value,
            // An item of a list is a value, but for a mapping in a matrix.
            None if before[start..].trim_start().starts_with("- ") && !keys.contains(&"matrix") => {
                Slot::Value
            }
            None => Slot::Key,
        };
        Some(Self {
            keys,
            slot,
            word: lead.len()..text.len() - after.trim_start_matches(is_in_word).len(),
            line: start..after.find('\n').map_or(text.len(), |at| offset + at),
        })
    }
}
