//! The one language for choosing jobs, such as `cub test !msvc in nightly`. The table's filter,
//! `--where` and questions all read it. `docs/command.md` describes it.

mod job_name;
mod listing;
mod names;
mod reader;
mod term;
mod words;

pub use listing::JobListing;
pub use term::FilterTerm;

use std::rc::Rc;

use fanout_syntax::{Vocabulary, excerpt};

use crate::expand::Budget;
use crate::index::JobIndex;
use crate::matrix::PULL_REQUEST;
use crate::plan::{Job, Plan, Selection};
use crate::workspace::Workspace;

/// Terms of a filter that is checked, which bounds the search for the entries that come near it.
const MOST_TERMS: usize = 16;

/// What a job must have. The default lets every job through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct JobFilter {
    /// A job matches when all of these hold for it.
    pub terms: Vec<FilterTerm>,
    /// The workflows that the text names, each once.
    pub workflows: Vec<Rc<str>>,
}

impl JobFilter {
    /// Reads a text that may be half typed. A word that names nothing is searched for as text.
    pub fn typed(workspace: &Workspace, text: &str) -> Self {
        reader::read(workspace, text)
    }

    /// The same, but refuses a word that no job could have, since `!msvcc` would else let all through.
    /// The error is a sentence or two.
    pub fn parse(workspace: &Rc<Workspace>, text: &str) -> Result<Self, String> {
        let filter = Self::typed(workspace, text);
        if filter.terms.len() > MOST_TERMS {
            return Err(format!(
                "A filter may have at most {MOST_TERMS} terms. Leave some out."
            ));
        }
        let mut free_words = filter.terms.iter().flat_map(FilterTerm::free_words);
        match free_words.find(|word| !appears(workspace, word)) {
            Some(word) => Err(unknown_word(workspace, word)),
            None => Ok(filter),
        }
    }

    pub fn matches(&self, job: &Job) -> bool {
        (self.workflows.is_empty() || self.workflows.iter().any(|name| is_in(job, name)))
            && self.terms.iter().all(|term| term.holds_for(job))
    }

    /// The jobs that match, in CI's order.
    pub fn jobs(&self, plan: &Plan) -> Vec<JobIndex> {
        let matching = plan.jobs().filter(|job| self.matches(job));
        matching.map(|job| job.index).collect()
    }

    /// `selection`, with the workflows that the filter names, if any, in place of its own.
    pub fn selection(&self, selection: &Selection) -> Selection {
        if self.workflows.is_empty() {
            return selection.clone();
        }
        Selection {
            workflows: self.workflows.iter().map(|name| name.to_string()).collect(),
            ..selection.clone()
        }
    }
}

/// A workflow's `_lite` counts as part of it, and so does an override that runs in its place.
fn is_in(job: &Job, workflow: &str) -> bool {
    let part = job.plan.part_of(job.combination.entry);
    let own = &*part.workflow.name;
    own == workflow
        || (part.is_lite && own.strip_suffix("_lite") == Some(workflow))
        || (job.plan.replaces_request && workflow == PULL_REQUEST)
}

/// Whether some definition has the word in its key, or some job of any workflow shows it.
fn appears(workspace: &Rc<Workspace>, word: &str) -> bool {
    let (term, mut budget) = (FilterTerm::Contains(None, word.into()), Budget::default());
    let has_job = |name: &str| {
        let plan = Plan::new(workspace, &Selection::workflow(name), &mut budget);
        plan.jobs().any(|job| term.holds_for(&job))
    };
    defined_keys(workspace).any(|key| key.to_lowercase().contains(word))
        || workspace
            .runnable_workflows()
            .map(|workflow| &*workflow.name)
            .any(has_job)
}

fn defined_keys(workspace: &Workspace) -> impl Iterator<Item = &str> {
    let matrix = &workspace.matrix;
    (matrix.projects.iter().map(|def| &*def.key))
        .chain(matrix.jobs.iter().map(|def| &*def.key))
        .chain(matrix.hosts.iter().map(|def| &*def.key))
        .chain(matrix.toolkits.iter().map(|def| &*def.key))
        .chain(matrix.gpus.iter().map(|def| &*def.key))
}

fn unknown_word(workspace: &Workspace, word: &str) -> String {
    if workspace.workflow(word).is_some() {
        return format!(
            "{} cannot be used so. Name the workflows to look in.",
            excerpt(word)
        );
    }
    let workflows = workspace
        .runnable_workflows()
        .map(|workflow| &*workflow.name);
    let known = Vocabulary::of(defined_keys(workspace).chain(workflows));
    let advice = match known.nearest(word).first() {
        Some(near) => format!("Did you mean {}?", excerpt(near)),
        None => {
            "Use projects, jobs, compilers, toolkits, GPUs and workflows, or a tag such as `sm=90`."
                .into()
        }
    };
    format!(
        "{} is nothing that the matrix defines. {advice}",
        excerpt(word)
    )
}
