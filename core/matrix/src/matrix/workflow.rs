//! A workflow as it is written.

use std::rc::Rc;

use fanout_syntax::{
    Checked, Code, Diagnostic, Edit, Fix, Node, Pair, Source, Span, Style, excerpt,
};

pub const OVERRIDE: &str = "override";
pub const PULL_REQUEST: &str = "pull_request";
pub const EXCLUDE: &str = "exclude";
pub const DEVCONTAINERS: &str = "devcontainers";

/// A named list of entries, as written.
#[derive(Clone)]
pub struct Workflow {
    pub name: Rc<str>,
    /// The name, or the start of entries that were given without one.
    pub key: Span,
    pub node: Node,
}

impl Workflow {
    pub fn new(pair: &Pair) -> Self {
        Self {
            name: pair.key.value.to_text(),
            key: pair.key.span,
            node: pair.value.clone(),
        }
    }

    pub fn span(&self) -> Span {
        self.key.to(self.node.span)
    }

    pub fn is_empty(&self) -> bool {
        !self.node.value.truthy()
    }

    pub fn entries(&self) -> Checked<&[Node]> {
        if self.is_empty() {
            return Ok(&[]);
        }
        self.node.as_list().ok_or_else(|| {
            let message = format!(
                "workflow {} must be a list of entries, and is {}",
                excerpt(&self.name),
                self.node.value.kind()
            );
            let dash = Edit {
                span: self.node.span.at_start(),
                text: "- ".into(),
            };
            let fix = (self.node.style == Style::Flow).then(|| Fix {
                title: "Add the dash".into(),
                edits: vec![dash],
                safe: true,
            });
            Diagnostic::new(
                Code::InvalidWorkflow,
                self.node.span,
                message,
                "Start each entry with `- `.",
            )
            .with_fix(fix)
            .into()
        })
    }

    /// CI looks for the workflow's line as plain text, and fails if it finds none.
    pub fn check_has_own_line(&self, source: &Source) -> Checked<()> {
        let starts_with_name = |line: &str| {
            let found = line
                .trim_start_matches(' ')
                .split_at_checked(self.name.len());
            found.is_some_and(|(name, rest)| {
                name.eq_ignore_ascii_case(&self.name) && rest.starts_with(':')
            })
        };
        let (before, from_key) = source.text.split_at(self.key.range().start);
        let on_own_line =
            before.trim_end_matches(' ').ends_with(['\n', '\r']) && starts_with_name(from_key);
        if self.is_empty() || on_own_line || source.text.split(['\n', '\r']).any(starts_with_name) {
            return Ok(());
        }
        let heading = excerpt(&format!("{}:", self.name));
        let message = format!(
            "CI finds a workflow by a line that starts with {heading}, and the file has none"
        );
        let help =
            "Write `workflows` in block style, with each name unquoted on a line of its own.";
        Err(Diagnostic::new(Code::InvalidWorkflow, self.key, message, help).into())
    }
}
