//! Tags such as `!!str`, which set the type of a value.

use super::Reader;
use super::properties::is_name_byte;
use crate::diagnostic::{Checked, Code, Diagnostic};
use crate::text::Span;
use crate::yaml::typing::Type;
use crate::yaml::{Node, Value};

const STANDARD_PREFIX: &str = "tag:yaml.org,2002:";
const UNKNOWN: &str = "`!` starts a YAML tag, and CI does not know this one";
const UNKNOWN_HELP: &str = "If this is text, put it in quotes. Otherwise remove the tag.";
pub(super) const SET: &str = "a set";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum YamlTag {
    /// A lone `!`. PyYAML then types even a quoted scalar by its looks.
    Bare,
    Scalar(Type),
    List,
    Pairs,
    Mapping,
    Set,
    Unknown,
}

impl YamlTag {
    fn named(name: &str) -> Self {
        if name == "!" {
            return Self::Bare;
        }
        match name.strip_prefix(STANDARD_PREFIX).unwrap_or_default() {
            "null" => Self::Scalar(Type::Null),
            "bool" => Self::Scalar(Type::Bool),
            "int" => Self::Scalar(Type::Int),
            "float" => Self::Scalar(Type::Float),
            "str" => Self::Scalar(Type::Text),
            "timestamp" => Self::Scalar(Type::Date),
            "binary" => Self::Scalar(Type::Binary),
            "merge" => Self::Scalar(Type::Merge),
            "value" => Self::Scalar(Type::Equals),
            "seq" => Self::List,
            "omap" | "pairs" => Self::Pairs,
            "map" => Self::Mapping,
            "set" => Self::Set,
            _ => Self::Unknown,
        }
    }

    /// The tagged form of a list or mapping, if the tag fits it.
    pub(super) fn apply(self, value: &Value) -> Option<Value> {
        match (self, value) {
            (Self::Bare, _) | (Self::List, Value::List(_)) | (Self::Mapping, Value::Map(_)) => {
                Some(value.clone())
            }
            (Self::Set, Value::Map(_)) => Some(Value::Opaque(SET)),
            (Self::Pairs, Value::List(items)) => items
                .iter()
                .map(as_tuple)
                .collect::<Option<_>>()
                .map(Value::List),
            _ => None,
        }
    }

    pub(super) fn misfit(self, span: Span) -> Box<Diagnostic> {
        let (message, help) = match self {
            Self::Unknown => (UNKNOWN, UNKNOWN_HELP),
            _ => (
                "the value does not fit this YAML tag",
                "Remove the tag, or give a value of its type.",
            ),
        };
        Box::new(Diagnostic::new(Code::YamlSyntax, span, message, help))
    }
}

fn as_tuple(item: &Node) -> Option<Node> {
    let [pair] = item.pairs() else { return None };
    let value = Value::List([pair.key.clone(), pair.value.clone()].into());
    Some(Node { value, ..*item })
}

impl<'a> Reader<'a> {
    pub(super) fn tag(&mut self) -> Checked<(YamlTag, Span)> {
        let start = self.cursor.at;
        let Some(tag) = self.tag_name().as_deref().map(YamlTag::named) else {
            return Err(YamlTag::Unknown.misfit(self.span(start..self.cursor.at)));
        };
        if !self.cursor.at_separator() {
            return Err(self.unexpected(
                "`!` starts a YAML tag, and no space follows this one",
                UNKNOWN_HELP,
            ));
        }
        let span = self.span(start..self.cursor.at);
        self.cursor.end_token(0);
        Ok((tag, span))
    }

    fn tag_name(&mut self) -> Option<String> {
        if self.cursor.blank_ahead(1) {
            self.cursor.at += 1;
            return Some("!".into());
        }
        if self.cursor.ahead(1) == b'<' {
            self.cursor.at += 2;
            let name = self.uri().filter(|_| self.cursor.peek() == b'>')?;
            self.cursor.at += 1;
            return Some(name);
        }
        let handle = self.tag_handle();
        let suffix = self.uri()?;
        let prefix = match (self.tag_handles.get(handle), handle) {
            (Some(prefix), _) => prefix,
            (None, "!!") => STANDARD_PREFIX,
            (None, "!") => handle,
            _ => return None,
        };
        Some(format!("{prefix}{suffix}"))
    }

    /// `!`, `!!` or `!name!`.
    pub(super) fn tag_handle(&mut self) -> &'a str {
        let start = self.cursor.at;
        self.cursor.at += 1;
        self.cursor.skip_while(is_name_byte);
        self.cursor.at = if self.cursor.peek() == b'!' {
            self.cursor.at + 1
        } else {
            start + 1
        };
        self.cursor.since(start)
    }

    pub(super) fn uri(&mut self) -> Option<String> {
        let written = self
            .cursor
            .take_while(|byte| is_name_byte(byte) || b";/?:@&=+$,.!~*'()[]%".contains(&byte));
        let mut parts = written.split('%');
        let mut bytes = Vec::from(parts.next()?);
        for part in parts {
            let (code, rest) = part
                .split_at_checked(2)
                .filter(|_| !part.starts_with('+'))?;
            bytes.push(u8::from_str_radix(code, 16).ok()?);
            bytes.extend(rest.bytes());
        }
        String::from_utf8(bytes).ok().filter(|uri| !uri.is_empty())
    }
}
