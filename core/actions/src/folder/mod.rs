//! Workflow files that can call one another, and what is wrong with them together.

mod calls;
mod permissions;
mod unseen;

use std::rc::Rc;

use fanout_syntax::{Diagnostic, Source, SourceId};

use crate::paths_filter::{FilterFile, FilterSource, FilterStep, PathFilter};
use crate::workflow::{DeclaredJob, WorkflowFile};
pub use unseen::UnseenPart;

/// What is known of the repository around some workflows.
#[derive(Debug, Default)]
pub struct Surroundings {
    /// The name of every file in `.github/workflows`, if the folder is known whole.
    pub workflow_names: Option<Vec<String>>,
    /// Those of [`WorkflowFile::filter_files`] that could be read.
    pub filter_files: Vec<FilterFile>,
    /// The texts that say which checks are required, into which a finding may point.
    pub rule_sources: Vec<Source>,
}

#[derive(Debug, Default)]
pub struct WorkflowFolder {
    /// The files that were asked about, then those that are only there to be called or followed.
    pub files: Vec<Rc<WorkflowFile>>,
    asked: usize,
    surroundings: Surroundings,
    /// For each file, what is wrong with it whatever the event.
    pub(crate) problems: Vec<Vec<Diagnostic>>,
}

impl WorkflowFolder {
    pub fn new(asked: Vec<Rc<WorkflowFile>>, callable: Vec<Rc<WorkflowFile>>) -> Self {
        Self::within(asked, callable, Surroundings::default())
    }

    pub fn within(
        asked: Vec<Rc<WorkflowFile>>,
        callable: Vec<Rc<WorkflowFile>>,
        surroundings: Surroundings,
    ) -> Self {
        let mut folder = Self {
            asked: asked.len(),
            files: [asked, callable].concat(),
            surroundings,
            problems: Vec::new(),
        };
        let problems = folder.files.iter().zip(calls::errors(&folder));
        let problems = problems.map(|(file, calls)| [file.diagnostics.clone(), calls].concat());
        folder.problems = problems.collect();
        folder
    }

    /// The files that were asked about. They come first, so their indices are those of `files`.
    pub fn asked(&self) -> &[Rc<WorkflowFile>] {
        &self.files[..self.asked]
    }

    /// The text that a span of one of this folder's answers points into.
    pub fn source(&self, id: SourceId) -> &Source {
        let filters = self
            .surroundings
            .filter_files
            .iter()
            .map(|file| &file.source);
        let workflows = self.files.iter().map(|file| &file.source);
        let mut sources = workflows.chain(filters).chain(self.rule_sources());
        sources
            .find(|source| source.id == id)
            .unwrap_or_else(|| &self.files[0].source)
    }

    pub fn rule_sources(&self) -> &[Source] {
        &self.surroundings.rule_sources
    }

    /// The branch that the filters name most, which the usual events take as the default one.
    pub fn likely_branch(&self) -> &str {
        let triggers = self.files.iter().flat_map(|file| &file.triggers);
        let lists = triggers.filter_map(|trigger| trigger.branches.as_ref());
        let patterns = lists
            .filter(|list| !list.ignores())
            .flat_map(|list| &list.patterns);
        let named: Vec<_> = patterns.filter_map(|pattern| pattern.literal()).collect();
        let count = |branch: &&str| named.iter().filter(|name| *name == branch).count();
        let usual = ["trunk", "devel", "develop", "dev", "master", "main"];
        usual.into_iter().max_by_key(count).unwrap_or("main")
    }

    /// The variable, input, job or output in a given value's name that no file has: a likely slip.
    pub fn unwritten_word<'a>(&self, value_name: &'a str) -> Option<&'a str> {
        let keys: Vec<_> = value_name.split('.').collect();
        let words = match keys[..] {
            ["vars" | "inputs", key] => vec![key],
            ["needs", job, "result"] => job.split('/').collect(),
            ["needs", job, "outputs", key] => job.split('/').chain([key]).collect(),
            _ => Vec::new(),
        };
        let is_between_words = |c: char| !c.is_alphanumeric() && c != '_' && c != '-';
        words.into_iter().find(|word| {
            let texts = self.files.iter().map(|file| &file.source.text);
            !texts
                .flat_map(|text| text.split(is_between_words))
                .any(|written| written.eq_ignore_ascii_case(word))
        })
    }

    /// Whether the file of this index, and all that it calls, is free of errors.
    pub fn is_sound(&self, file: usize) -> bool {
        self.errors(file).is_empty()
    }

    pub(crate) fn callee(&self, job: &DeclaredJob) -> Option<usize> {
        let name = job.callee()?;
        self.files.iter().position(|file| file.file_name == name)
    }

    /// The names of the repository's workflows, if they are all known and `name` is not among them.
    pub(crate) fn lacking(&self, name: &str) -> Option<&[String]> {
        let names = self.surroundings.workflow_names.as_deref()?;
        names.iter().all(|known| known != name).then_some(names)
    }

    /// None if they are unknown, or their file was not given.
    pub(crate) fn filters_of<'a>(&'a self, step: &'a FilterStep) -> Option<&'a [PathFilter]> {
        match &step.filters {
            FilterSource::Inline(filters) => Some(filters),
            FilterSource::File(path) => self.filter_file(path)?.filters.as_deref(),
            FilterSource::Refused(_) | FilterSource::Unknown => None,
        }
    }

    fn filter_file(&self, path: &str) -> Option<&FilterFile> {
        let mut files = self.surroundings.filter_files.iter();
        files.find(|file| file.path == path)
    }

    /// The errors for which GitHub rejects a workflow: its own, and those of what it calls.
    pub(crate) fn errors(&self, file: usize) -> Vec<Diagnostic> {
        let found = self
            .reached([file])
            .into_iter()
            .flat_map(|file| &self.problems[file]);
        found.filter(|found| found.is_error()).cloned().collect()
    }

    /// These files, and all that they call at any depth.
    pub(crate) fn reached(&self, from: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let (mut reached, mut next): (Vec<_>, _) = (from.into_iter().collect(), 0);
        while let Some(&file) = reached.get(next) {
            for callee in self.files[file]
                .jobs
                .iter()
                .filter_map(|job| self.callee(job))
            {
                if !reached.contains(&callee) {
                    reached.push(callee);
                }
            }
            next += 1;
        }
        reached
    }
}
