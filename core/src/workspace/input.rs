//! One text, read once.

use std::rc::Rc;

use crate::diagnostic::{Checked, Code, Diagnostic};
use crate::matrix::{Matrix, OVERRIDE, Workflow};
use crate::paste::{self, Content};
use crate::text::{Source, SourceId, Span};
use crate::yaml::{Node, RepeatedKey, Style, Value};

/// The built-in matrix: CCCL's vocabulary, with short workflows of our own.
pub const SAMPLE: &str = include_str!("../../../static/sample-matrix.yaml");
/// The day of CCCL's vocabulary that the sample holds.
pub const SAMPLE_DATE: &str = "2026-08-22";
pub const SAMPLE_NAME: &str = "sample-matrix.yaml";

pub struct Input {
    pub source: Source,
    pub holds: Checked<Holds>,
    pub repeated_keys: Vec<RepeatedKey>,
    /// What surrounded the YAML and was passed over, such as "a Markdown fence".
    pub wrapping: Option<(Span, &'static str)>,
}

pub enum Holds {
    Nothing,
    Matrix(Rc<Matrix>),
    /// Workflows without definitions. Entries alone count as `override`.
    Workflows(Vec<Workflow>),
}

impl Input {
    /// Recognises a whole file, a block of workflows or entries, however they were copied.
    pub fn read(source: Source) -> Rc<Self> {
        Rc::new(match paste::recognise(&source) {
            Ok(pasted) => Self {
                source,
                holds: holds(pasted.content),
                repeated_keys: pasted.repeated_keys,
                wrapping: pasted.wrapping,
            },
            Err(error) => Self::refused(source, *error),
        })
    }

    pub fn refused(source: Source, error: Diagnostic) -> Self {
        Self {
            source,
            holds: Err(error.into()),
            repeated_keys: Vec::new(),
            wrapping: None,
        }
    }

    pub fn sample() -> Rc<Self> {
        thread_local! {
            static READ: Rc<Input> = Input::read(Source::new(SourceId::Sample, SAMPLE_NAME, SAMPLE));
        }
        READ.with(Rc::clone)
    }

    pub fn matrix(&self) -> Option<&Rc<Matrix>> {
        match &self.holds {
            Ok(Holds::Matrix(matrix)) => Some(matrix),
            _ => None,
        }
    }

    /// The workflows that it holds without definitions.
    pub fn loose_workflows(&self) -> &[Workflow] {
        match &self.holds {
            Ok(Holds::Workflows(workflows)) => workflows,
            _ => &[],
        }
    }

    /// Why nothing can be made of it. No entries beside a file is fine; an empty file is not.
    pub fn error(&self) -> Option<Diagnostic> {
        match &self.holds {
            Err(error) => Some((**error).clone()),
            Ok(Holds::Nothing) if self.source.id == SourceId::File => Some(Diagnostic::new(
                Code::NotAMatrix,
                Span::new(self.source.id, 0..0),
                "the matrix is empty",
                "Give the text of a `ci/matrix.yaml`, or an entry such as `{jobs: ['test'], project: 'thrust'}`.",
            )),
            Ok(_) => None,
        }
    }
}

fn holds(content: Content) -> Checked<Holds> {
    Ok(match content {
        Content::Empty => Holds::Nothing,
        Content::Matrix(root) => Holds::Matrix(Rc::new(Matrix::read(root)?)),
        Content::Workflows(pairs) => {
            let start = pairs.first().map(|pair| pair.key.span).unwrap_or_default();
            crate::limits::WORKFLOWS.check(pairs.len(), start)?;
            Holds::Workflows(pairs.iter().map(Workflow::new).collect())
        }
        Content::Entries(entries) => match (entries.first(), entries.last()) {
            (Some(first), Some(last)) => {
                let span = first.span.to(last.span);
                let node = Node {
                    value: Value::List(entries.into()),
                    span,
                    style: Style::Block,
                };
                Holds::Workflows(vec![Workflow {
                    name: OVERRIDE.into(),
                    key: span.at_start(),
                    node,
                }])
            }
            _ => Holds::Nothing,
        },
    })
}
