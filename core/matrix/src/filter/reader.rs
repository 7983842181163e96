//! Turns the words of a filter into terms.

use super::names::{self, Scope};
use super::words::{Word, words};
use super::{FilterTerm, JobFilter, job_name};
use crate::describe::Column;
use crate::matrix::Matrix;
use crate::workspace::Workspace;

/// Words that only make a question read well.
const FILLERS: [&str; 9] = ["in", "on", "with", "and", "or", "for", "does", "is", "the"];
const NEGATIONS: [&str; 3] = ["not", "no", "without"];
/// Words in the longest display name that is looked for.
const LONGEST_NAME: usize = 6;
/// Words that are read, which bounds the work for each job. No filter that is checked has so many.
const MOST_WORDS: usize = 256;

pub(super) fn read(workspace: &Workspace, text: &str) -> JobFilter {
    let (terms, rest) = job_name::split(workspace, text).unwrap_or((Vec::new(), text.into()));
    let mut filter = JobFilter {
        terms,
        workflows: Vec::new(),
    };
    let mut words = words(&rest);
    words.truncate(MOST_WORDS);
    let (mut at, mut is_negated) = (0, false);
    while let Some(word) = words.get_mut(at) {
        if word.text.starts_with('!') || word.text.contains("!=") {
            word.text = word.text.replacen('!', "", 1);
            is_negated = true;
        }
        // `-msvc` leaves MSVC out, as in a search engine, but `-lid0` is a script's flag to look for.
        if let Some(name) = word.text.strip_prefix('-')
            && !matches!(
                names::bare(&workspace.matrix, name),
                FilterTerm::Contains(None, _)
            )
        {
            word.text = name.into();
            is_negated = true;
        }
        let lowered = word.text.to_lowercase();
        let mut workflows = workspace.runnable_workflows();
        let workflow = workflows.find(|workflow| workflow.name.eq_ignore_ascii_case(&word.text));
        at += match workflow {
            Some(workflow) if !is_negated => {
                if !filter.workflows.contains(&workflow.name) {
                    filter.workflows.push(workflow.name.clone());
                }
                1
            }
            _ if lowered.is_empty() || FILLERS.contains(&&*lowered) => 1,
            _ if NEGATIONS.contains(&&*lowered) && at + 1 < words.len() => {
                is_negated = true;
                1
            }
            _ => {
                let (term, used) = next_term(&workspace.matrix, &words[at..]);
                let is_negated = std::mem::take(&mut is_negated);
                if let Some(term) = term {
                    add(
                        &mut filter.terms,
                        if is_negated { negated(term) } else { term },
                    );
                }
                used
            }
        };
    }
    filter
}

fn negated(term: FilterTerm) -> FilterTerm {
    match term {
        FilterTerm::Not(term) => *term,
        term => FilterTerm::Not(Box::new(term)),
    }
}

/// No job has two projects or two compilers, so a second of one kind is an alternative.
fn add(terms: &mut Vec<FilterTerm>, term: FilterTerm) {
    let kind = |term: &FilterTerm| match (term, term.column()) {
        (FilterTerm::Not(_), _) | (_, Some(Column::Options | Column::Runner | Column::Group)) => {
            None
        }
        (_, Some(Column::Family)) => Some(Column::Host),
        (_, column) => column,
    };
    let same = terms
        .iter_mut()
        .find(|other| kind(&term).is_some() && kind(other) == kind(&term));
    match same {
        Some(other) if *other == term => {}
        Some(FilterTerm::Either(others)) => others.push(term),
        Some(other) => *other = FilterTerm::Either(vec![other.clone(), term]),
        None => terms.push(term),
    }
}

/// The term that starts at the first word, and how many words it takes. `cxx:` alone gives none.
fn next_term(matrix: &Matrix, words: &[Word]) -> (Option<FilterTerm>, usize) {
    let first = &*words[0].text;
    let joinable = words[1..]
        .iter()
        .take(LONGEST_NAME - 1)
        .take_while(|word| !word.is_set_apart);
    let texts: Vec<_> = [first]
        .into_iter()
        .chain(joinable.map(|word| &*word.text))
        .collect();
    let scoped = first
        .split_once([':', '='])
        .and_then(|(key, value)| Some((Scope::named(matrix, key)?, value)));
    if let Some((scope, value)) = scoped {
        let with_version = texts
            .get(1)
            .and_then(|next| names::versioned(matrix, value, next));
        return match with_version.filter(|_| scope == Scope::Column(Column::Host)) {
            Some(term) => (Some(term), 2),
            None => (either(value, |value| scope.term(matrix, value)), 1),
        };
    }
    for count in (2..=texts.len()).rev() {
        if let Some(term) = names::by_display_name(matrix, &texts[..count].join(" ")) {
            return (Some(term), count);
        }
    }
    match texts
        .get(1)
        .and_then(|next| names::pair(matrix, first, next))
    {
        Some(term) => (Some(term), 2),
        None => (either(first, |word| names::bare(matrix, word)), 1),
    }
}

fn either(values: &str, term: impl Fn(&str) -> FilterTerm) -> Option<FilterTerm> {
    let values = values.split('|').filter(|value| !value.is_empty());
    let mut terms: Vec<_> = values.take(MOST_WORDS).map(term).collect();
    match terms.len() {
        0 | 1 => terms.pop(),
        _ => Some(FilterTerm::Either(terms)),
    }
}
