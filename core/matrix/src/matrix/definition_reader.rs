//! Reads the fields of one definition, and keeps the first fault for when it is used.

use std::rc::Rc;

use fanout_syntax::{Checked, Code, Diagnostic, Node, Pair, Span, excerpt};

use super::{Def, DefinitionTable};

pub(super) struct DefinitionReader<'a> {
    noun: &'static str,
    pair: &'a Pair,
    fault: Option<Box<Diagnostic>>,
    naming_fault: Option<Box<Diagnostic>>,
}

pub(super) fn invalid(
    span: Span,
    message: impl Into<String>,
    help: impl Into<String>,
) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(
        Code::InvalidDefinition,
        span,
        message,
        help,
    ))
}

pub(super) fn read_table<T>(
    noun: &'static str,
    section: Option<&Node>,
    mut read: impl FnMut(&mut DefinitionReader) -> T,
) -> DefinitionTable<T> {
    let mut table = DefinitionTable::default();
    for pair in section.map_or(&[][..], Node::pairs) {
        let mut fields = DefinitionReader {
            noun,
            pair,
            fault: None,
            naming_fault: None,
        };
        fields.fault = fields.check_is_mapping().err();
        let body = read(&mut fields);
        table.insert(Def {
            key: fields.key(),
            pair: pair.clone(),
            fault: fields.fault,
            naming_fault: fields.naming_fault,
            body,
        });
    }
    table
}

impl<'a> DefinitionReader<'a> {
    pub(crate) fn key(&self) -> Rc<str> {
        self.pair.key.value.to_text()
    }

    pub(crate) fn span(&self) -> Span {
        self.pair.key.span
    }

    /// Such as "GPU `h100`".
    pub(crate) fn subject(&self) -> String {
        format!("{} {}", self.noun, excerpt(&self.key()))
    }

    pub(crate) fn get(&self, field: &str) -> Option<&'a Node> {
        self.pair.value.get(field)
    }

    pub(crate) fn flag(&self, field: &str) -> bool {
        self.get(field).is_some_and(|node| node.value.truthy())
    }

    pub(crate) fn printed(&self, field: &str) -> Option<Rc<str>> {
        self.get(field).map(|node| node.value.to_text())
    }

    pub(crate) fn checked(&self, field: &str) -> Checked<&'a Node> {
        self.get(field).ok_or_else(|| {
            let message = format!("{} has no `{field}`", self.subject());
            invalid(
                self.span(),
                message,
                format!("Add `{field}` to its definition."),
            )
        })
    }

    pub(crate) fn required(&mut self, field: &str) -> Rc<str> {
        let node = self.checked(field);
        self.keep(node)
            .map(|node| node.value.to_text())
            .unwrap_or_default()
    }

    /// For a field that CI reads only when it describes a job.
    pub(crate) fn required_to_name(&mut self, field: &str) -> Rc<str> {
        self.note_for_naming(self.checked(field).map(drop));
        self.printed(field).unwrap_or_default()
    }

    pub(crate) fn expect_text(&mut self, field: &str) {
        if let Some(node) = self.get(field) {
            self.note_for_naming(self.check_is_text(field, node));
        }
    }

    pub(crate) fn expect_json(&mut self, field: &str) {
        if let Some(node) = self.get(field) {
            self.note_for_naming(self.check_is_json(field, node));
        }
    }

    fn note_for_naming(&mut self, check: Checked<()>) {
        self.naming_fault = self.naming_fault.take().or(check.err());
    }

    /// For the fields that CI joins to other text without printing them first.
    pub(crate) fn check_is_text(&self, field: &str, node: &Node) -> Checked<()> {
        match node.as_text() {
            Some(_) => Ok(()),
            None => Err(self.wrong_type(field, node, "text", "Put it in quotes.")),
        }
    }

    /// For the fields that CI copies into `workflow.json` as they are.
    pub(crate) fn check_is_json(&self, field: &str, node: &Node) -> Checked<()> {
        if node.as_text().is_none() && node.value.json().is_none() {
            return self.check_is_text(field, node);
        }
        Ok(())
    }

    /// A field that is a mapping if it is there at all.
    pub(crate) fn mapping(&mut self, field: &str) -> Option<&'a Node> {
        let node = self.get(field)?;
        if node.as_map().is_none() {
            self.reject(self.wrong_type(
                field,
                node,
                "a mapping",
                "Write it as `{key: value}`, or remove it.",
            ));
        }
        Some(node)
    }

    pub(crate) fn wrong_type(
        &self,
        field: &str,
        node: &Node,
        wanted: &str,
        help: &str,
    ) -> Box<Diagnostic> {
        let message = format!(
            "`{field}` of {} must be {wanted}, and is {}",
            self.subject(),
            node.value.kind()
        );
        invalid(node.span, message, help)
    }

    pub(crate) fn wrong_value(&self, field: &str, node: &Node, help: &str) -> Box<Diagnostic> {
        let message = format!(
            "`{field}` of {} names nothing: {}",
            self.subject(),
            excerpt(&node.value.to_text())
        );
        invalid(node.span, message, help)
    }

    /// Whether the definition is a text or a list that does not hold `word`.
    pub(crate) fn is_other_without(&self, word: &str) -> bool {
        let value = &self.pair.value;
        match value.as_list() {
            Some(items) => items.iter().all(|item| item.as_text() != Some(word)),
            None => value.as_text().is_some_and(|text| !text.contains(word)),
        }
    }

    pub(crate) fn check_is_mapping(&self) -> Checked<()> {
        match self.pair.value.as_map() {
            Some(_) => Ok(()),
            None => Err(invalid(
                self.span(),
                format!(
                    "{} must be a mapping, and is {}",
                    self.subject(),
                    self.pair.value.value.kind()
                ),
                "Give it fields, or write `{}` for none.",
            )),
        }
    }

    pub(crate) fn reject(&mut self, fault: Box<Diagnostic>) {
        self.fault.get_or_insert(fault);
    }

    pub(crate) fn keep<T>(&mut self, result: Checked<T>) -> Option<T> {
        result.map_err(|fault| self.reject(fault)).ok()
    }
}
