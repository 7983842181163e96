//! The filter language over legs, such as `test os:windows !state:skipped`. `docs/command.md` describes it.

use fanout_syntax::{excerpt, listed, straightened};

use crate::run::ActionsJob;

const COLUMNS: [&str; 6] = ["name", "id", "workflow", "runner", "state", "why"];

/// What a leg must have. The default lets every leg through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LegFilter {
    terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Term {
    /// One of [`COLUMNS`], or a key of the matrix. Without one, the text may be anywhere.
    column: Option<String>,
    /// In lower case. One of them must match.
    values: Vec<String>,
    is_negated: bool,
}

impl LegFilter {
    /// Any text is a filter, so that one can be half typed.
    pub fn new(text: &str) -> Self {
        let mut terms: Vec<Term> = Vec::new();
        for term in words(&straightened(text).to_lowercase())
            .iter()
            .filter_map(|word| Term::new(word))
        {
            let is_alternative = |known: &&mut Term| {
                term.column.is_some()
                    && known.column == term.column
                    && known.is_negated == term.is_negated
            };
            match terms.iter_mut().find(is_alternative) {
                Some(known) => known.values.extend(term.values),
                None => terms.push(term),
            }
        }
        Self { terms }
    }

    /// `workflow` is the name of the file that the event starts.
    pub fn matches(&self, workflow: &str, job: &ActionsJob) -> bool {
        self.terms
            .iter()
            .all(|term| term.is_found(workflow, job) != term.is_negated)
    }

    /// A sentence on the first term that fits none of these legs, since `!windos` would let all through.
    pub fn idle_term<'a>(
        &self,
        legs: impl Iterator<Item = (&'a str, &'a ActionsJob)> + Clone,
    ) -> Option<String> {
        let is_idle = |term: &&Term| {
            !legs
                .clone()
                .any(|(workflow, job)| term.is_found(workflow, job))
        };
        let term = self
            .terms
            .iter()
            .filter(|term| term.column.as_deref() != Some("state"))
            .find(is_idle)?;
        let values = listed(term.values.iter().map(|value| excerpt(value)), "or");
        Some(match &term.column {
            Some(column) => format!("No job has {values} as its {}.", excerpt(column)),
            None => format!("No job shows {values}."),
        })
    }
}

impl Term {
    fn new(word: &str) -> Option<Self> {
        let plain = word.strip_prefix(['!', '-']).unwrap_or(word);
        let (column, values) = match plain.split_once([':', '=']) {
            Some((column, values)) if !column.contains(' ') => (Some(column), values),
            _ => (None, plain),
        };
        let values = values.split('|').filter(|value| !value.is_empty());
        let term = Self {
            is_negated: (plain != word) != column.is_some_and(|name| name.ends_with('!')),
            column: column.map(|name| name.trim_end_matches('!').into()),
            values: values.map(String::from).collect(),
        };
        (!term.values.is_empty()).then_some(term)
    }

    fn is_found(&self, workflow: &str, job: &ActionsJob) -> bool {
        let has_part = |text: &str| {
            let text = text.to_lowercase();
            self.values.iter().any(|value| text.contains(value))
        };
        let cell = |column: &str| match column {
            "name" => has_part(&job.name),
            // A file's name is matched whole, so that `ci.yml` is never satisfied by `docs-ci.yml`.
            "workflow" => self.values.iter().any(|value| {
                match value.ends_with(".yml") || value.ends_with(".yaml") {
                    true => workflow.eq_ignore_ascii_case(value),
                    false => workflow.to_lowercase().contains(value),
                }
            }),
            "runner" => has_part(&job.runner()),
            "state" => has_part(job.state.name()),
            "why" => job.cause().is_some_and(|reason| has_part(&reason.text)),
            // An id is matched whole, so that `id:unit` is never satisfied by `unit-docs`.
            _ => {
                let id = format!("/{}/", job.id.to_lowercase());
                self.values
                    .iter()
                    .any(|value| id.contains(&format!("/{value}/")))
            }
        };
        match self.column.as_deref() {
            Some(column) if COLUMNS.contains(&column) => cell(column),
            Some(column) => {
                let key = column.strip_prefix("matrix.").unwrap_or(column);
                let mut pairs = job.matrix.pairs().into_iter();
                pairs.any(|pair| pair.0.eq_ignore_ascii_case(key) && has_part(&pair.1))
            }
            None => {
                ["name", "runner", "state"].into_iter().any(cell)
                    || has_part(&job.id)
                    || job.matrix.pairs().iter().any(|pair| has_part(&pair.1))
            }
        }
    }
}

/// Blanks and commas part words, unless they are in quotes or follow a column's name.
fn words(text: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), String::new(), None);
    for character in text.chars() {
        match character {
            _ if quote == Some(character) => quote = None,
            _ if quote.is_some() => word.push(character),
            '\'' | '"' => quote = Some(character),
            ' ' if word.ends_with([':', '=', '|']) => {}
            _ if character == ',' || character.is_whitespace() => {
                words.push(std::mem::take(&mut word))
            }
            _ => word.push(character),
        }
    }
    words.push(word);
    words
}
