//! Workflow files that can call one another, and what is wrong with them together.

use std::rc::Rc;

use fanout_syntax::{
    Checked, Code, Diagnostic, Source, SourceId, Vocabulary, excerpt, sort_distinct,
};

use crate::expression::{Contexts, Form};
use crate::limits::{CALL_DEPTH, Effort};
use crate::lint;
use crate::run::typed_input;
use crate::workflow::{DeclaredJob, WorkflowFile};

#[derive(Debug, Default)]
pub struct WorkflowFolder {
    /// The files that were asked about, then those that are only there to be called.
    pub files: Vec<Rc<WorkflowFile>>,
    asked: usize,
    /// For each file, what is wrong with it whatever the event.
    problems: Vec<Vec<Diagnostic>>,
}

impl WorkflowFolder {
    pub fn new(asked: Vec<Rc<WorkflowFile>>, callable: Vec<Rc<WorkflowFile>>) -> Self {
        let mut folder = Self {
            asked: asked.len(),
            files: [asked, callable].concat(),
            problems: Vec::new(),
        };
        let depths = folder.depths();
        let problems = folder.files.iter().map(|file| {
            let sound = file.jobs.iter().filter(|job| !job.is_broken);
            let calls = sound.filter_map(|job| folder.check_call(job, &depths).err());
            file.diagnostics
                .iter()
                .cloned()
                .chain(calls.map(|error| *error))
                .collect()
        });
        folder.problems = problems.collect();
        folder
    }

    /// The files that were asked about. They come first, so their indices are those of `files`.
    pub fn asked(&self) -> &[Rc<WorkflowFile>] {
        &self.files[..self.asked]
    }

    /// The text that a span of one of this folder's answers points into.
    pub fn source(&self, id: SourceId) -> &Source {
        let file = self.files.iter().find(|file| file.source.id == id);
        &file.unwrap_or(&self.files[0]).source
    }

    /// Errors, warnings and notes that hold whatever the event, by file and then by place.
    pub fn check(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for file in self.reached(0..self.asked) {
            let mut diagnostics = self.problems[file].clone();
            if file < self.asked {
                diagnostics.extend(lint::warnings(&self.files[file]));
            } else {
                diagnostics.retain(Diagnostic::is_error);
            }
            sort_distinct(&mut diagnostics);
            found.extend(diagnostics);
        }
        found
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

    /// The errors for which GitHub rejects a workflow: its own, and those of what it calls.
    pub(crate) fn errors(&self, file: usize) -> Vec<Diagnostic> {
        let found = self
            .reached([file])
            .into_iter()
            .flat_map(|file| &self.problems[file]);
        found.filter(|found| found.is_error()).cloned().collect()
    }

    fn reached(&self, from: impl IntoIterator<Item = usize>) -> Vec<usize> {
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

    /// The longest chain of workflows from each one down, counted no further than GitHub's limit.
    fn depths(&self) -> Vec<usize> {
        let callees = |file: &Rc<WorkflowFile>| {
            file.jobs
                .iter()
                .filter_map(|job| self.callee(job))
                .collect()
        };
        let calls: Vec<Vec<usize>> = self.files.iter().map(callees).collect();
        (1..CALL_DEPTH).fold(vec![1; calls.len()], |depths, _| {
            let deepest = |callees: &Vec<usize>| callees.iter().map(|&callee| depths[callee]).max();
            calls
                .iter()
                .map(|callees| 1 + deepest(callees).unwrap_or(0))
                .collect()
        })
    }

    fn check_call(&self, job: &DeclaredJob, depths: &[usize]) -> Checked<()> {
        let (Some(index), Some((_, span))) = (self.callee(job), &job.uses) else {
            return Ok(());
        };
        let (callee, name) = (&self.files[index], excerpt(&self.files[index].file_name));
        let refuse = |span, message: String, help: &str| {
            Err(Diagnostic::new(Code::InvalidCall, span, message, help).into())
        };
        if callee.diagnostics.iter().any(Diagnostic::is_error) {
            return Ok(());
        }
        if depths[index] >= CALL_DEPTH {
            let message =
                format!("the calls from here go round, or past GitHub's {CALL_DEPTH} levels");
            return refuse(*span, message, "Remove a call.");
        }
        let Some(trigger) = callee.trigger("workflow_call") else {
            return refuse(
                *span,
                format!("{name} cannot be called"),
                "Add `workflow_call` to its `on`.",
            );
        };
        let given = |name: &str| job.with.as_ref()?.pair(name);
        if let Some(input) = trigger.inputs.iter().find(|input| {
            input.is_required && input.default.is_none() && given(&input.name).is_none()
        }) {
            return refuse(
                *span,
                format!("{name} requires the input {}", excerpt(&input.name)),
                "Add it under `with`.",
            );
        }
        let Some(Form::Map(pairs)) = job.with.as_ref().map(|with| &with.form) else {
            return Ok(());
        };
        let effort = Effort::default();
        let contexts = Contexts::unknown(&effort);
        for (key, value) in pairs {
            let written = key.evaluate(&contexts)?.text().into_owned();
            let Some(input) = trigger
                .inputs
                .iter()
                .find(|input| input.name.eq_ignore_ascii_case(&written))
            else {
                let help = match trigger.inputs.is_empty() {
                    true => "Declare it under that workflow's `inputs`.".into(),
                    false => Vocabulary::of(trigger.inputs.iter().map(|input| &*input.name))
                        .advice(&written, "input"),
                };
                return refuse(
                    key.span,
                    format!("{name} has no input {}", excerpt(&written)),
                    &help,
                );
            };
            typed_input(input, value.evaluate(&contexts)?, value.span)?;
        }
        Ok(())
    }
}
