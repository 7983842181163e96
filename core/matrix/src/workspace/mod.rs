//! The texts at hand, put together: a matrix for its definitions, and the workflows to expand.

mod committed;
mod input;

pub use input::{Input, InputContents, ReadingFault, SAMPLE, SAMPLE_DATE, SAMPLE_NAME};

use std::rc::Rc;

use fanout_syntax::{Diagnostic, Source, SourceId, Span};

use crate::checkout::CheckoutReader;
use crate::matrix::{EXCLUDE, Matrix, OVERRIDE, PULL_REQUEST, Workflow};

/// The text of entries that are tried beside a matrix. It sorts first, so its diagnostics lead.
pub const ENTRY_ID: SourceId = SourceId(1);
/// The text of the matrix.
pub const MATRIX_ID: SourceId = SourceId(2);
/// The built-in sample, when it stands in for a matrix.
pub(crate) const SAMPLE_ID: SourceId = SourceId(3);

pub struct Workspace {
    pub file: Option<Rc<Input>>,
    pub entry: Option<Rc<Input>>,
    /// The input whose definitions are in force: the last whole matrix given, or else the sample.
    pub base: Rc<Input>,
    pub matrix: Rc<Matrix>,
    /// The matrix's own, with those of the other inputs laid over them by name.
    pub workflows: Vec<Workflow>,
    /// The files around the matrix, if it was found in its repository.
    pub checkout: Option<Rc<CheckoutReader>>,
}

impl Workspace {
    /// `file` is read as [`MATRIX_ID`], and `entry` as [`ENTRY_ID`].
    pub fn new(file: Option<Rc<Input>>, entry: Option<Rc<Input>>) -> Rc<Self> {
        Self::in_checkout(file, entry, None)
    }

    pub fn in_checkout(
        file: Option<Rc<Input>>,
        entry: Option<Rc<Input>>,
        checkout: Option<Rc<CheckoutReader>>,
    ) -> Rc<Self> {
        let file = file.map(|file| {
            let fault = match checkout.is_some() || committed::is_named_as_committed(&file) {
                true => committed::fault(&file),
                false => entry.as_ref().and_then(|_| committed::not_a_matrix(&file)),
            };
            let Source { id, name, text, .. } = &file.source;
            match fault {
                Some(fault) => Rc::new(Input::refused(Source::new(*id, name, text), fault)),
                None => file,
            }
        });
        let given = || [&file, &entry].into_iter().flatten();
        let base = given()
            .rfind(|input| input.matrix().is_some())
            .cloned()
            .unwrap_or_else(Input::sample);
        let matrix = base.matrix().expect("the sample is a whole matrix").clone();
        let mut workflows = matrix.workflows.clone();
        for loose in given().flat_map(|input| input.loose_workflows()) {
            match workflows
                .iter_mut()
                .find(|workflow| workflow.name == loose.name)
            {
                Some(workflow) => *workflow = loose.clone(),
                None => workflows.push(loose.clone()),
            }
        }
        Rc::new(Self {
            // A repository's scripts say nothing about the sample's definitions.
            checkout: checkout.filter(|_| base.source.id != SAMPLE_ID),
            file,
            entry,
            base,
            matrix,
            workflows,
        })
    }

    /// Reads a file, by name and text, and entries to try against it.
    pub fn read(file: Option<(&str, &str)>, entry: Option<&str>) -> Rc<Self> {
        let file = file.map(|(name, text)| Input::read(Source::new(MATRIX_ID, name, text)));
        Self::new(
            file,
            entry.map(|text| Input::read(Source::new(ENTRY_ID, "entry", text))),
        )
    }

    /// The inputs that were given; the sample is none of them.
    pub fn inputs(&self) -> impl DoubleEndedIterator<Item = &Rc<Input>> {
        [&self.file, &self.entry].into_iter().flatten()
    }

    /// Why no plan can be made at all, such as broken YAML. A page keeps its last plan, marked stale.
    pub fn errors(&self) -> Vec<Diagnostic> {
        self.inputs().filter_map(|input| input.error()).collect()
    }

    pub fn source(&self, id: SourceId) -> &Source {
        &self
            .inputs()
            .find(|input| input.source.id == id)
            .unwrap_or(&self.base)
            .source
    }

    pub fn slice(&self, span: Span) -> &str {
        self.source(span.source).slice(span)
    }

    /// The text at the span on one line, cut short if it is long, to show beside its line number.
    pub fn one_line(&self, span: Span) -> String {
        const LONGEST: usize = 200;
        let words: Vec<_> = self.slice(span).split_whitespace().take(LONGEST).collect();
        let line = words.join(" ");
        match line.char_indices().nth(LONGEST) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line,
        }
    }

    /// `NAME:LINE:COLUMN`.
    pub fn locate(&self, span: Span) -> String {
        self.source(span.source).locate(span.start)
    }

    pub fn line(&self, span: Span) -> u32 {
        self.source(span.source).position(span.start).line
    }

    /// Whether no text has an anchor or the like, so that a value means what its own text says.
    pub(crate) fn is_literal(&self) -> bool {
        self.base.is_literal && self.inputs().all(|input| input.is_literal)
    }

    /// Whether the definitions are the sample's. They never stand in for a file that cannot be read.
    pub fn uses_sample(&self) -> bool {
        self.base.source.id == SAMPLE_ID && self.file.iter().all(|file| file.error().is_none())
    }

    pub fn workflow(&self, name: &str) -> Option<&Workflow> {
        self.workflows
            .iter()
            .find(|workflow| &*workflow.name == name)
    }

    /// Every workflow but `exclude`.
    pub fn runnable_workflows(&self) -> impl Iterator<Item = &Workflow> {
        self.workflows
            .iter()
            .filter(|workflow| &*workflow.name != EXCLUDE)
    }

    pub fn has_override(&self) -> bool {
        self.workflow(OVERRIDE)
            .is_some_and(|workflow| !workflow.is_empty())
    }

    /// The workflow to show when none is asked for: one that was pasted alone, or else the one
    /// that a pull request would run.
    pub fn usual_workflow(&self) -> Rc<str> {
        let loose = || {
            self.inputs()
                .rev()
                .flat_map(|input| input.loose_workflows())
                .filter(|w| !w.is_empty() && &*w.name != EXCLUDE)
        };
        let named = |name: &str| loose().find(|workflow| &*workflow.name == name);
        match named(OVERRIDE).or(named(PULL_REQUEST)).or(loose().next()) {
            Some(workflow) => workflow.name.clone(),
            None if self.has_override() => OVERRIDE.into(),
            None => PULL_REQUEST.into(),
        }
    }
}
