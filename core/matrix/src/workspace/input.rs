//! One text, read once.

use std::rc::{Rc, Weak};

use super::{MATRIX_ID, SAMPLE_ID};
use fanout_syntax::{
    Checked, Code, Diagnostic, Node, RepeatedKey, Source, Span, Style, Value, limits, reread_yaml,
};

use crate::matrix::{Matrix, OVERRIDE, Workflow};
use crate::paste;
use crate::paste::Content;

/// The built-in matrix: CCCL's vocabulary, with short workflows of our own.
pub const SAMPLE: &str = include_str!("../../../../static/sample-matrix.yaml");
/// The sample holds CCCL's vocabulary of this day or soon after.
pub const SAMPLE_DATE: &str = "2026-09-03";
pub const SAMPLE_NAME: &str = "sample-matrix.yaml";

pub struct Input {
    pub source: Source,
    pub contents: Checked<InputContents>,
    pub repeated_keys: Vec<RepeatedKey>,
    /// What surrounded the YAML and was passed over, such as "a Markdown fence".
    pub wrapping: Option<(Span, &'static str)>,
    /// As [`yaml::Document::is_literal`], and with no wrapping.
    pub(super) is_literal: bool,
    /// The input that this one differs from only inside the brackets at the span.
    edit: Option<(Weak<Self>, Span)>,
}

/// What went wrong as a front end turned a file's bytes into text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadingFault {
    /// The file passes the size limit, and the text is left empty.
    TooLarge,
    /// The text has a replacement character for each sequence that was not UTF-8.
    NotUtf8,
    /// The text is whole, and the file began with the byte-order mark of UTF-16.
    Utf16,
}

pub enum InputContents {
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
                contents: contents_of(pasted.content),
                repeated_keys: pasted.repeated_keys,
                is_literal: pasted.is_literal && pasted.wrapping.is_none(),
                wrapping: pasted.wrapping,
                edit: None,
            },
            Err(error) => Self::refused(source, *error),
        })
    }

    /// The same as [`Self::read`], with less work if `source` is this matrix after a small edit.
    pub fn reread(self: &Rc<Self>, source: Source) -> Rc<Self> {
        let matrix = self
            .matrix()
            .filter(|_| self.is_literal && source.id == self.source.id);
        match matrix.and_then(|old| reread_yaml(&old.root, &self.source.text, &source.text)) {
            Some((root, edited)) => Rc::new(Self {
                source,
                contents: contents_of(Content::Matrix(root)),
                repeated_keys: Vec::new(),
                wrapping: None,
                is_literal: true,
                edit: Some((Rc::downgrade(self), edited)),
            }),
            None => Self::read(source),
        }
    }

    /// The brackets that hold every difference from `earlier`, if this was reread from it.
    pub fn edited_since(&self, earlier: &Rc<Self>) -> Option<Span> {
        let (original, edited) = self.edit.as_ref()?;
        (original.as_ptr() == Rc::as_ptr(earlier)).then_some(*edited)
    }

    /// Reads a text whose file was not plain UTF-8, which is all that CI reads.
    pub fn read_faulty(source: Source, fault: ReadingFault) -> Rc<Self> {
        let place = source
            .text
            .find(char::REPLACEMENT_CHARACTER)
            .filter(|_| fault == ReadingFault::NotUtf8);
        let start = place.unwrap_or_default();
        let span = Span::new(source.id, start..start);
        let save_as_utf8 =
            "Save the file as UTF-8. In PowerShell, use `Out-File -Encoding utf8` in place of `>`.";
        let error = match fault {
            ReadingFault::TooLarge => Diagnostic::new(
                Code::LimitExceeded,
                span,
                format!(
                    "the file passes Fanout's limit of {} MiB",
                    limits::INPUT_BYTES >> 20
                ),
                "Check that it is a matrix, or split its workflows between files.",
            ),
            ReadingFault::NotUtf8 => Diagnostic::new(
                Code::Encoding,
                span,
                "the file is not valid UTF-8 here",
                save_as_utf8,
            ),
            ReadingFault::Utf16 => {
                // Entries that were saved alone never reach CI in that file.
                let input = Self::read(Source::new(source.id, &source.name, &source.text));
                if input.matrix().is_none() {
                    return input;
                }
                Diagnostic::new(
                    Code::Encoding,
                    span,
                    "the file is UTF-16, which CI cannot read",
                    save_as_utf8,
                )
            }
        };
        Rc::new(Self::refused(source, error))
    }

    /// A text that is not read at all, for this reason.
    pub fn refused(source: Source, error: Diagnostic) -> Self {
        Self {
            source,
            contents: Err(error.into()),
            repeated_keys: Vec::new(),
            wrapping: None,
            is_literal: false,
            edit: None,
        }
    }

    pub fn sample() -> Rc<Self> {
        thread_local! {
            static READ: Rc<Input> = Input::read(Source::new(SAMPLE_ID, SAMPLE_NAME, SAMPLE));
        }
        READ.with(Rc::clone)
    }

    pub fn matrix(&self) -> Option<&Rc<Matrix>> {
        match &self.contents {
            Ok(InputContents::Matrix(matrix)) => Some(matrix),
            _ => None,
        }
    }

    /// The workflows that it holds without definitions.
    pub fn loose_workflows(&self) -> &[Workflow] {
        match &self.contents {
            Ok(InputContents::Workflows(workflows)) => workflows,
            _ => &[],
        }
    }

    /// Why nothing can be made of it. No entries beside a file is fine; an empty file is not.
    pub fn error(&self) -> Option<Diagnostic> {
        match &self.contents {
            Err(error) => Some((**error).clone()),
            Ok(InputContents::Nothing) if self.source.id == MATRIX_ID => Some(Diagnostic::new(
                Code::NotAMatrix,
                Span::new(self.source.id, 0..0),
                "the matrix is empty",
                "Give the text of a `ci/matrix.yaml`, or an entry such as `{jobs: ['test'], project: 'thrust'}`.",
            )),
            Ok(_) => None,
        }
    }
}

fn contents_of(content: Content) -> Checked<InputContents> {
    Ok(match content {
        Content::Empty => InputContents::Nothing,
        Content::Matrix(root) => InputContents::Matrix(Rc::new(Matrix::read(root)?)),
        Content::Workflows(pairs) => {
            let start = pairs.first().map(|pair| pair.key.span).unwrap_or_default();
            limits::WORKFLOWS.check(pairs.len(), start)?;
            InputContents::Workflows(pairs.iter().map(Workflow::new).collect())
        }
        Content::Entries(entries) => match (entries.first(), entries.last()) {
            (Some(first), Some(last)) => {
                let span = first.span.to(last.span);
                let node = Node {
                    value: Value::List(entries.into()),
                    span,
                    style: Style::Block,
                };
                InputContents::Workflows(vec![Workflow {
                    name: OVERRIDE.into(),
                    key: span.at_start(),
                    node,
                }])
            }
            _ => InputContents::Nothing,
        },
    })
}
