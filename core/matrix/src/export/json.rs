//! JSON laid out as CI's files are: two spaces a level, ASCII only, keys in the order written.

use fanout_syntax::{Node, Value, json_string};

use crate::matrix::Def;

#[derive(Default)]
pub(super) struct Json {
    pub text: String,
    depth: usize,
    has_items: bool,
}

impl Json {
    pub(crate) fn object(&mut self, fill: impl FnOnce(&mut Self)) {
        self.enclose('{', '}', fill);
    }

    pub(crate) fn array(&mut self, fill: impl FnOnce(&mut Self)) {
        self.enclose('[', ']', fill);
    }

    fn enclose(&mut self, open: char, close: char, fill: impl FnOnce(&mut Self)) {
        self.text.push(open);
        self.depth += 1;
        self.has_items = false;
        fill(self);
        self.depth -= 1;
        if self.has_items {
            self.new_line();
        }
        self.text.push(close);
        self.has_items = true;
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        const SPACES: &str = "                                ";
        let mut width = 2 * self.depth;
        while width > 0 {
            let spaces = &SPACES[..width.min(SPACES.len())];
            self.text.push_str(spaces);
            width -= spaces.len();
        }
    }

    /// Starts the next item of an array.
    pub(crate) fn item(&mut self) -> &mut Self {
        if std::mem::replace(&mut self.has_items, true) {
            self.text.push(',');
        }
        self.new_line();
        self
    }

    pub(crate) fn key(&mut self, key: &str) -> &mut Self {
        self.item().string(key);
        self.text.push_str(": ");
        self
    }

    /// A key of the format's own, which needs no escapes.
    #[inline]
    pub(crate) fn name(&mut self, key: &'static str) -> &mut Self {
        self.item().text.push('"');
        self.text.push_str(key);
        self.text.push_str("\": ");
        self
    }

    pub(crate) fn string(&mut self, text: &str) {
        json_string(&mut self.text, text);
    }

    /// A definition's field with the type that it was written with, or else its default.
    pub(crate) fn field<T>(&mut self, def: &Def<T>, field: &str, default: &str) {
        match def.pair.value.get(field) {
            Some(node) => self.node(node),
            None => self.string(default),
        }
    }

    pub(crate) fn node(&mut self, node: &Node) {
        match &node.value {
            Value::Text(text) => self.string(text),
            Value::List(items) => {
                self.array(|json| items.iter().for_each(|item| json.item().node(item)))
            }
            Value::Map(mapping) => self.object(|json| {
                for pair in &mapping.pairs {
                    let key = pair
                        .key
                        .as_text()
                        .map_or_else(|| scalar(&pair.key), Into::into);
                    json.key(&key).node(&pair.value);
                }
            }),
            _ => self.text.push_str(&scalar(node)),
        }
    }
}

fn scalar(node: &Node) -> String {
    node.value.json().unwrap_or_else(|_| "null".into())
}
