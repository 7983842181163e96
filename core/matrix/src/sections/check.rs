//! The faults at which the parsers of `compile_time` and `sass` stop.

use fanout_syntax::{Code, Diagnostic, Node, Span, Value, Vocabulary, counted, excerpt, limits};
use rustc_hash::FxHashSet;

use super::schema::{Field, FieldKind, Section};
use crate::matrix::{Matrix, PULL_REQUEST};

pub(crate) fn check_sections(matrix: &Matrix) -> Vec<Diagnostic> {
    let mut checker = Checker {
        matrix,
        found: Vec::new(),
    };
    for section in Section::ALL {
        checker.section(section);
    }
    checker.found
}

struct Checker<'a> {
    matrix: &'a Matrix,
    found: Vec<Diagnostic>,
}

type Ids<'a> = FxHashSet<&'a str>;

fn is_id(text: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    text.starts_with(is_plain) && text.chars().all(|c| is_plain(c) || "_.-".contains(c))
}

fn has_right_type(field: &Field, value: &Node) -> bool {
    let is_text = |node: &Node| node.as_text().is_some_and(|text| !text.is_empty());
    let list = value.as_list();
    match (field.kind, &value.value) {
        (FieldKind::Anything, _) | (FieldKind::Boolean, Value::Bool(_)) => true,
        (FieldKind::Count, Value::Int(number)) => *number > 0,
        (FieldKind::Threshold, Value::Int(number)) => *number >= 0,
        (FieldKind::Threshold, Value::Float(number)) => *number >= 0.0,
        (FieldKind::Count | FieldKind::Threshold, Value::BigInt(digits)) => {
            !digits.starts_with('-')
        }
        (FieldKind::Boolean | FieldKind::Count | FieldKind::Threshold, _) => false,
        (FieldKind::Id, _) => value.as_text().is_some_and(is_id),
        (FieldKind::TextList, _) => {
            list.is_some_and(|all| !all.is_empty() && all.iter().all(is_text))
        }
        (FieldKind::Slices, _) => list.is_some_and(|all| !all.is_empty() || !field.is_required),
        (FieldKind::Text, Value::Text(_)) if !field.is_required => true,
        _ => is_text(value),
    }
}

impl<'a> Checker<'a> {
    fn add(&mut self, code: Code, span: Span, message: String, help: impl Into<String>) {
        self.found.push(Diagnostic::new(code, span, message, help));
    }

    fn section(&mut self, section: Section) {
        let name = section.name();
        let Some(node) = self.matrix.root.get(name) else {
            return;
        };
        // Only the parser of `compile_time` takes a blank for an empty list.
        let is_blank = |node: &Node| node.is_null() && section == Section::CompileTime;
        let is_sound = match node.get(PULL_REQUEST) {
            Some(list) => list.as_list().is_some() || is_blank(list),
            None => is_blank(node) || (node.as_map().is_some() && section == Section::CompileTime),
        };
        if !is_sound {
            let span = node.get(PULL_REQUEST).unwrap_or(node).span;
            let message = format!("`{name}` must have a list under `{PULL_REQUEST}`");
            let help = "Start each item with `- `. For no jobs, write `pull_request: []`.";
            self.add(Code::InvalidSection, span, message, help);
        }
        if let (true, None, [other, ..]) = (is_sound, node.get(PULL_REQUEST), node.pairs()) {
            let message =
                format!("`{name}` has no `{PULL_REQUEST}`, so no pull request runs its items");
            let help = format!("Rename this key to `{PULL_REQUEST}`, if that is what it means.");
            self.add(Code::UnknownKey, other.key.span, message, help);
        }
        let mut ids = Ids::default();
        let mut later = Vec::new();
        for item in section.items(self.matrix) {
            match section.later_key(item) {
                Some(key) => later.push(key.span),
                None => self.item(
                    &format!("a `{name}` item"),
                    section.fields(),
                    item,
                    &mut ids,
                ),
            }
        }
        if let Some(&first) = later.first() {
            let items = counted(later.len(), "item");
            let message = format!(
                "`project` marks a later form of `{name}`, which Fanout counts and does not judge ({items})"
            );
            let help = "Run `ci/compile_time/parse_matrix.py` on the file to check it.";
            self.add(Code::UnknownKey, first, message, help);
        }
    }

    fn item(&mut self, what: &str, fields: &[Field], item: &'a Node, ids: &mut Ids<'a>) {
        if self.found.len() >= limits::FINDINGS {
            return;
        }
        let Some(map) = item.as_map() else {
            let message = format!("{what} must be a mapping, and is {}", item.value.kind());
            return self.add(
                Code::InvalidSection,
                item.span,
                message,
                "Give it `id` and its other keys.",
            );
        };
        let absent = || fields.iter().filter(|field| map.get(field.key).is_none());
        let mut misspelt = Vec::new();
        for key in map.pairs.iter().map(|pair| &pair.key) {
            let name = key.value.to_text();
            if fields.iter().any(|field| *field.key == *name) {
                continue;
            }
            let known = Vocabulary::of(absent().map(|field| field.key));
            let near = known.nearest(&name);
            match absent().find(|field| field.is_required && near.first() == Some(&field.key)) {
                Some(meant) => {
                    misspelt.push(meant.key);
                    self.found
                        .push(known.unknown(Code::InvalidSection, "key", key));
                }
                None => {
                    let message = format!(
                        "{} is a key of {what} that Fanout does not know, so CI may differ",
                        excerpt(&name)
                    );
                    self.add(
                        Code::UnknownKey,
                        key.span,
                        message,
                        known.advice(&name, "key"),
                    );
                }
            }
        }
        let start = map.pairs.first().map_or(item.span, |pair| pair.key.span);
        for field in fields {
            let (key, wanted) = (field.key, field.kind.wanted());
            match map.get(key) {
                Some(value) if has_right_type(field, value) => self.value(field, value, ids),
                Some(value) => {
                    let message = format!("`{key}` cannot be {}", excerpt(&value.value.flow()));
                    let is_number = matches!(value.value, Value::Int(_) | Value::Float(_));
                    let help = match field.kind {
                        FieldKind::Toolkit | FieldKind::Text | FieldKind::Id if is_number => {
                            "Put it in quotes: YAML reads it as a number.".into()
                        }
                        _ => format!("It must be {wanted}."),
                    };
                    self.add(Code::InvalidSection, value.span, message, help);
                }
                None if field.is_required && !misspelt.contains(&key) => {
                    let message = format!("{what} has no `{key}`");
                    self.add(
                        Code::InvalidSection,
                        start,
                        message,
                        format!("Add `{key}`."),
                    );
                }
                None => {}
            }
        }
    }

    fn value(&mut self, field: &Field, value: &'a Node, ids: &mut Ids<'a>) {
        let (matrix, text) = (self.matrix, value.as_text().unwrap_or_default());
        let recoded = |code| move |error: Box<Diagnostic>| Diagnostic { code, ..*error };
        let (error, warning) = (
            recoded(Code::InvalidSection),
            recoded(Code::UndefinedInSection),
        );
        match field.kind {
            FieldKind::Id if !ids.insert(text) => {
                let message = format!("the id {} is used twice", excerpt(text));
                self.add(
                    Code::InvalidSection,
                    value.span,
                    message,
                    "Give each its own.",
                );
            }
            FieldKind::OneOf(words) if !words.contains(&text) => {
                let known = Vocabulary::of(words.iter().copied());
                self.found
                    .push(known.unknown(Code::InvalidSection, field.key, value));
            }
            FieldKind::Slices => {
                // A slice's id is unique in its whole item, children included.
                let mut own = Ids::default();
                let ids = if field.is_required { &mut own } else { ids };
                for slice in value.items() {
                    self.item("a slice", Field::OF_SLICE, slice, ids);
                }
            }
            FieldKind::Gpu => self
                .found
                .extend(matrix.gpu_named(value).err().map(warning)),
            FieldKind::Project => self
                .found
                .extend(matrix.project_named(value).err().map(warning)),
            FieldKind::Toolkit => self
                .found
                .extend(matrix.toolkit_named(value).err().map(error)),
            FieldKind::Compiler => self.compiler(value, text),
            FieldKind::LaunchArgs => self.launch_args(value, text),
            _ => {}
        }
    }

    /// CI adds the version to the image's name as it is written, so an alias or a bare family names no image.
    fn compiler(&mut self, value: &Node, text: &str) {
        let key = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let code = match self.matrix.hosts.by_key(key) {
            Some(family)
                if self.matrix.hosts[family]
                    .versions
                    .by_key(&text[key.len()..])
                    .is_some() =>
            {
                return;
            }
            Some(_) => Code::UndefinedInSection,
            None => Code::InvalidSection,
        };
        let mut known = Vocabulary::default();
        for family in self.matrix.hosts.iter() {
            for version in family.versions.iter() {
                let image = format!("{}{}", family.container_tag, version.key);
                known.add(&format!("{}{}", family.key, version.key), [image]);
            }
        }
        self.found
            .push(known.unknown(code, "compiler version", value));
    }

    fn launch_args(&mut self, value: &Node, text: &str) {
        let matrix = self.matrix;
        let has_host = |name: &str| {
            matrix.hosts.iter().any(|family| {
                let version = name.strip_prefix(&*family.container_tag);
                version.is_some_and(|version| family.versions.by_key(version).is_some())
            })
        };
        let words: Vec<_> = text.split_whitespace().collect();
        for pair in words.windows(2) {
            let section = match pair[0] {
                "--cuda" | "-c" if matrix.toolkits.by_key(pair[1]).is_none() => "ctk_versions",
                "--host" | "-H" if !has_host(pair[1]) => "host_compilers",
                _ => continue,
            };
            let message = format!("`{section}` has no {}", excerpt(pair[1]));
            let help = "Name a version that the matrix defines, as its image does: `--cuda 13.3 --host llvm21`.";
            self.add(Code::UndefinedInSection, value.span, message, help);
        }
    }
}
