//! The shapes and keys that GitHub demands, and the errors for others.

use fanout_syntax::{Checked, Code, Diagnostic, Node, Pair, Span, Vocabulary, excerpt};

use crate::datum::{Datum, same_text};
use crate::limits::{Effort, KEYS, at_most};

pub(super) const WORKFLOW_KEYS: &str =
    "name run-name description on env defaults concurrency permissions cache-mode jobs";

pub(super) struct FileReader<'a> {
    pub(super) text: &'a str,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) effort: Effort,
}

pub(super) fn invalid(span: Span, message: impl Into<String>, help: &str) -> Box<Diagnostic> {
    Diagnostic::new(Code::WorkflowSyntax, span, message, help).into()
}

/// A scalar as GitHub turns it into text.
pub(super) fn text_of(node: &Node) -> Option<String> {
    Datum::from_scalar(node).map(|value| value.text().into())
}

/// `words` has blanks between them.
pub(super) fn is_among(node: &Node, words: &str) -> bool {
    (node.as_text()).is_some_and(|name| words.split_ascii_whitespace().any(|word| word == name))
}

/// One name, or a list of them.
pub(super) fn names(node: &Node, key: &str) -> Checked<Vec<(String, Span)>> {
    at_most(node.items().len(), KEYS, "items in one list", node.span)?;
    let name = |item: &Node| {
        let name = text_of(item).filter(|name| !name.is_empty());
        let message = || format!("`{key}` must be a name, or a list of names");
        let help = "Write the name here, or remove the key.";
        Ok((
            name.ok_or_else(|| invalid(item.span, message(), help))?,
            item.span,
        ))
    };
    node.items().iter().map(name).collect()
}

pub(super) fn expect_mapping(node: &Node, what: &str) -> Checked<()> {
    if node.as_map().is_none() {
        let help = "Write `key: value` lines under it, indented alike.";
        return Err(invalid(
            node.span,
            format!("{what} must be a mapping"),
            help,
        ));
    }
    Ok(())
}

impl FileReader<'_> {
    /// The value, or nothing once its error is recorded.
    pub(super) fn keep<T>(&mut self, outcome: Checked<T>) -> Option<T> {
        outcome.map_err(|error| self.diagnostics.push(*error)).ok()
    }

    pub(super) fn repeated(&mut self, earlier: &Node, later: &Node) {
        let message = format!(
            "{} is written twice",
            excerpt(&text_of(later).unwrap_or_default())
        );
        let error = invalid(later.span, message, "Keep one of them.");
        self.diagnostics
            .push(error.with_related(earlier.span, "first written here"));
    }

    /// The pairs of a mapping whose keys are the author's own.
    pub(super) fn mapping<'n>(&mut self, node: &'n Node, what: &str) -> Checked<&'n [Pair]> {
        expect_mapping(node, what)?;
        let pairs = node.pairs();
        at_most(pairs.len(), KEYS, "keys in one mapping", node.span)?;
        self.effort
            .spend(pairs.len() * pairs.len() / 2, node.span)?;
        for (place, pair) in pairs.iter().enumerate() {
            let key = pair.key.as_text().unwrap_or("");
            if key == "<<" {
                let help = "Write the keys out, or alias the whole value.";
                return Err(invalid(
                    pair.key.span,
                    "GitHub does not merge with `<<`",
                    help,
                ));
            }
            let is_same =
                |other: &&Pair| other.key.as_text().is_some_and(|text| same_text(text, key));
            if let Some(earlier) = pairs[..place].iter().find(is_same) {
                self.repeated(&earlier.key, &pair.key);
            }
        }
        Ok(pairs)
    }

    /// A key close to a known one is a slip. Any other may be newer than Fanout, and gets a note.
    pub(super) fn known_keys(&mut self, node: &Node, what: &str, known: &str) -> Checked<()> {
        for Pair { key, .. } in self.mapping(node, what)? {
            if !is_among(key, known) {
                self.known_name(key, &format!("key of {what}"), known);
            }
        }
        Ok(())
    }

    pub(super) fn known_name(&mut self, node: &Node, noun: &str, known: &str) {
        if is_among(node, known) {
            return;
        }
        let name = text_of(node).unwrap_or_default();
        let vocabulary = Vocabulary::of(known.split_whitespace());
        let is_slip = vocabulary.respelt(&name).is_some() || !vocabulary.nearest(&name).is_empty();
        let code = if is_slip {
            Code::WorkflowSyntax
        } else {
            Code::UnknownKey
        };
        self.diagnostics.push(vocabulary.unknown(code, noun, node));
    }
}
