//! A workflow's declared inputs, and values as their types.

use fanout_syntax::{Checked, Code, Diagnostic, Span, excerpt};

use crate::datum::Datum;
use crate::expression::Template;

#[derive(Debug)]
pub(crate) struct DeclaredInput {
    pub(crate) name: String,
    pub(crate) kind: InputKind,
    pub(crate) is_required: bool,
    pub(crate) default: Option<Template>,
    pub(crate) has_options: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InputKind {
    Text,
    Boolean,
    Number,
}

impl DeclaredInput {
    pub(crate) fn is_optional(&self) -> bool {
        self.default.is_some() || !(self.is_required || self.has_options)
    }
}

/// What a caller passes, as the type that the input declares. GitHub converts only to text.
pub(crate) fn typed_input(input: &DeclaredInput, value: Datum, span: Span) -> Checked<Datum> {
    let wanted = match (input.kind, &value) {
        (_, Datum::Null) => return Ok(converted(input.kind, &value)),
        (_, Datum::Unknown(_))
        | (InputKind::Boolean, Datum::Bool(_))
        | (InputKind::Number, Datum::Number(_)) => return Ok(value),
        (InputKind::Text, _) if !value.is_collection() => return Ok(value.text().as_ref().into()),
        (InputKind::Text, _) => "text",
        (InputKind::Boolean, _) => "true or false",
        (InputKind::Number, _) => "a number",
    };
    let message = format!(
        "the input {} takes {wanted}, not {}",
        excerpt(&input.name),
        excerpt(&value.to_json())
    );
    let help = "Remove the quotes, or convert the value with `fromJSON` or `toJSON`.";
    Err(Diagnostic::new(Code::InvalidCall, span, message, help).into())
}

/// A default, or what the user typed, as the type that the input declares.
pub(crate) fn converted(kind: InputKind, value: &Datum) -> Datum {
    match (kind, value) {
        (_, Datum::Unknown(_)) => value.clone(),
        (InputKind::Boolean, _) => Datum::Bool(value.text().eq_ignore_ascii_case("true")),
        (InputKind::Number, _) => Datum::Number(value.number()),
        (InputKind::Text, _) => value.text().as_ref().into(),
    }
}
