//! One text, read once.

use std::rc::{Rc, Weak};

use super::{MATRIX_ID, SAMPLE_ID};
use fanout_syntax::{
    Checked, Code, Diagnostic, Encoding, Node, RepeatedKey, Source, Span, Style, Value, decode,
    limits, reread_yaml,
};

use crate::matrix::{Matrix, OVERRIDE, Workflow};
use crate::paste;
use crate::paste::Content;

/// The built-in matrix: CCCL's vocabulary, with short workflows of our own.
pub const SAMPLE: &str = include_str!("../../../../static/sample-matrix.yaml");
/// The day of CCCL's vocabulary that the sample holds.
pub const SAMPLE_DATE: &str = "2026-08-22";
pub const SAMPLE_NAME: &str = "sample-matrix.yaml";

pub struct Input {
    pub source: Source,
    pub holds: Checked<Holds>,
    pub repeated_keys: Vec<RepeatedKey>,
    /// What surrounded the YAML and was passed over, such as "a Markdown fence".
    pub wrapping: Option<(Span, &'static str)>,
    /// As [`yaml::Document::is_literal`], and with no wrapping.
    is_literal: bool,
    /// The input that this one differs from only inside the braces at the span.
    edit: Option<(Weak<Self>, Span)>,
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
                holds: holds(Content::Matrix(root)),
                repeated_keys: Vec::new(),
                wrapping: None,
                is_literal: true,
                edit: Some((Rc::downgrade(self), edited)),
            }),
            None => Self::read(source),
        }
    }

    /// The braces that hold every difference from `earlier`, if this was reread from it.
    pub fn edited_since(&self, earlier: &Rc<Self>) -> Option<Span> {
        let (original, edited) = self.edit.as_ref()?;
        (original.as_ptr() == Rc::as_ptr(earlier)).then_some(*edited)
    }

    /// Reads a file as it was saved. CI itself reads only UTF-8.
    pub fn decode(name: &str, bytes: Vec<u8>) -> Rc<Self> {
        let refuse = |text: String, line, code, message: &str, help| {
            let source = Source::new(MATRIX_ID, name, text);
            let span = source.line(line).unwrap_or_default().at_start();
            Rc::new(Self::refused(
                source,
                Diagnostic::new(code, span, message, help),
            ))
        };
        if bytes.len() > limits::INPUT_BYTES {
            let message = format!(
                "the file passes Fanout's limit of {} MiB",
                limits::INPUT_BYTES >> 20
            );
            return refuse(
                String::new(),
                1,
                Code::LimitExceeded,
                &message,
                "Check that it is a matrix, or split its workflows between files.",
            );
        }
        let save_as_utf8 =
            "Save the file as UTF-8. In PowerShell, use `Out-File -Encoding utf8` in place of `>`.";
        let decoded = match decode(bytes.as_slice()) {
            Ok(decoded) => decoded,
            Err(error) => {
                return refuse(
                    String::from_utf8_lossy(&bytes).into(),
                    error.position.line,
                    Code::Encoding,
                    &error.message,
                    save_as_utf8,
                );
            }
        };
        let mark = if decoded.had_mark && decoded.encoding == Encoding::Utf8 {
            "\u{feff}"
        } else {
            ""
        };
        let input = Self::read(Source::new(MATRIX_ID, name, [mark, &decoded.text].concat()));
        if decoded.encoding == Encoding::Utf16 && input.matrix().is_some() {
            return refuse(
                decoded.text,
                1,
                Code::Encoding,
                "the file is UTF-16, which CI cannot read",
                save_as_utf8,
            );
        }
        input
    }

    fn refused(source: Source, error: Diagnostic) -> Self {
        Self {
            source,
            holds: Err(error.into()),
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
            Ok(Holds::Nothing) if self.source.id == MATRIX_ID => Some(Diagnostic::new(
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
            limits::WORKFLOWS.check(pairs.len(), start)?;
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
