//! Says which valid name an unknown one probably stands for.

use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::order::Order;
use crate::text::{CURLY_QUOTES, excerpt, listed};
use crate::yaml::{Node, Style, read_yaml, yaml_quote};

const NEAREST: usize = 3;
/// Longer text is no misspelling of a name, and slow to compare.
const LONGEST_NAME: usize = 48;
/// Keeps the search quick in a file that defines far more names than any real one.
const MOST_NAMES: usize = 200;

/// Valid names, each with the other spellings that people meet.
#[derive(Default)]
pub struct Vocabulary {
    names: Vec<Known>,
}

/// A name, and its other spellings, folded.
type Known = (String, Vec<String>);

fn folded(name: &str) -> String {
    let is_kept = |c: &char| !matches!(c, '-' | '_' | ' ') && !CURLY_QUOTES.contains(c);
    name.chars()
        .take(LONGEST_NAME)
        .filter(is_kept)
        .flat_map(char::to_lowercase)
        .collect()
}

impl Vocabulary {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut vocabulary = Self::default();
        names.into_iter().for_each(|name| vocabulary.add(name, []));
        vocabulary
    }

    pub fn add(&mut self, name: &str, spellings: impl IntoIterator<Item = String>) {
        if self.names.len() < MOST_NAMES && name.len() <= LONGEST_NAME {
            self.names.push((
                name.into(),
                spellings.into_iter().map(|other| folded(&other)).collect(),
            ));
        }
    }

    /// The one name that `written` is another spelling of.
    pub fn respelt(&self, written: &str) -> Option<&str> {
        if written.chars().nth(LONGEST_NAME).is_some() {
            return None;
        }
        let wanted = folded(written);
        let only = |matches: &dyn Fn(&Known) -> bool| {
            let mut found = self
                .names
                .iter()
                .filter(|known| matches(known))
                .map(|(name, _)| name.as_str());
            let first = found.next()?;
            found.all(|other| other == first).then_some(first)
        };
        only(&|(name, _)| folded(name) == wanted)
            .or_else(|| only(&|(_, spellings)| spellings.contains(&wanted)))
    }

    /// The names within a few slips of `written`, nearest first.
    pub fn nearest(&self, written: &str) -> Vec<&str> {
        let wanted = folded(written);
        let distance = |name: &str| {
            let slips = strsim::osa_distance(name, &wanted);
            let extends =
                wanted.len() > 1 && (name.starts_with(&wanted) || wanted.starts_with(name));
            (slips <= wanted.len().div_ceil(3) || extends).then_some(slips)
        };
        let mut near: Vec<_> = self
            .names
            .iter()
            .enumerate()
            .filter_map(|(place, (name, spellings))| {
                let slips = spellings
                    .iter()
                    .chain([&folded(name)])
                    .filter_map(|other| distance(other))
                    .min()?;
                Some((slips, place))
            })
            .collect();
        near.order_by(Ord::cmp);
        let best = near.first().map_or(0, |(slips, _)| *slips);
        near.iter()
            .take(NEAREST)
            .filter(|(slips, _)| *slips <= best + 1)
            .map(|(_, place)| self.names[*place].0.as_str())
            .collect()
    }

    /// A sentence that offers the nearest names, or all of them.
    pub fn advice(&self, written: &str, noun: &str) -> String {
        self.offer(&self.likely(written, self.respelt(written)), noun)
    }

    /// A sentence that offers all the names.
    pub fn advice_on_all(&self, noun: &str) -> String {
        self.offer(&[], noun)
    }

    /// The name that it respells, or else the nearest ones.
    fn likely<'a>(&'a self, written: &str, respelt: Option<&'a str>) -> Vec<&'a str> {
        respelt.map_or_else(|| self.nearest(written), |name| vec![name])
    }

    fn offer(&self, nearest: &[&str], noun: &str) -> String {
        if !nearest.is_empty() {
            format!(
                "Did you mean {}?",
                listed(nearest.iter().map(|name| excerpt(name)), "or")
            )
        } else if self.names.is_empty() {
            format!("Define it first: the matrix has no {noun} at all.")
        } else {
            format!(
                "Use {}.",
                listed(self.names.iter().map(|(name, _)| excerpt(name)), "or")
            )
        }
    }

    /// The cure for several names in one value, such as `msvc gcc`.
    fn run_together(&self, node: &Node) -> Option<(String, Option<Fix>)> {
        let names: Vec<_> = words(node.as_text()?)
            .take(MOST_NAMES)
            .map(|word| self.respelt(word).map(|name| spelt_like(node, name)))
            .collect::<Option<_>>()?;
        let list = format!("[{}]", names.join(", "));
        let help = format!(
            "Put commas between the names, in a list: {}.",
            excerpt(&list)
        );
        let fix =
            is_inline(node).then(|| Fix::replace(format!("Change to {list}"), node.span, list));
        (2..MOST_NAMES)
            .contains(&names.len())
            .then(|| (help, fix.map(Fix::guess)))
    }

    pub fn unknown(&self, code: Code, noun: &str, node: &Node) -> Diagnostic {
        let written = node.value.to_text();
        let unknown = format!("unknown {noun} {}", excerpt(&written));
        if let Some((help, fix)) = self.run_together(node) {
            return Diagnostic::new(code, node.span, unknown, help).with_fix(fix);
        }
        let respelt = self.respelt(&written);
        let nearest = self.likely(&written, respelt);
        let (message, help) = match respelt {
            _ if node.as_list().is_some() || node.as_map().is_some() => (
                format!("this is {}, not the name of one {noun}", node.value.kind()),
                "Remove the inner brackets: names go in one flat list.".into(),
            ),
            _ if node.is_null() => (format!("the {noun} is left blank"), self.advice("", noun)),
            Some(name) if node.as_text().is_none() => (
                format!(
                    "{unknown}: without quotes it is {}, not a name",
                    node.value.kind()
                ),
                format!("Put it in quotes: `{}`.", yaml_quote(name)),
            ),
            Some(name) if written.contains(CURLY_QUOTES) => (
                format!("{unknown}: curly quotes are part of the name"),
                format!("Use straight quotes: `{}`.", yaml_quote(name)),
            ),
            _ if written.contains(CURLY_QUOTES) => (
                unknown,
                format!("Use straight quotes. {}", self.offer(&nearest, noun)),
            ),
            _ => (unknown, self.offer(&nearest, noun)),
        };
        let fix = match respelt {
            // The nearest name would stand for one of the words, and drop the others.
            None if words(&written).nth(1).is_some() && !is_slip_of(&written, &nearest) => None,
            Some(name) => replace_text(node, name),
            None => nearest
                .first()
                .and_then(|name| replace_text(node, name))
                .map(Fix::guess),
        };
        Diagnostic::new(code, node.span, message, help).with_fix(fix.filter(|_| !node.is_null()))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', ';', '/'])
        .filter(|word| !word.is_empty())
}

/// Whether the nearest name stands for the whole text, and not only for its start.
fn is_slip_of(written: &str, nearest: &[&str]) -> bool {
    nearest
        .first()
        .is_some_and(|name| strsim::osa_distance(&folded(name), &folded(written)) <= 1)
}

fn is_inline(node: &Node) -> bool {
    !matches!(node.style, Style::Alias | Style::Block | Style::Flow)
}

/// Puts other text in a scalar's place, with quotes if it had or needs them.
pub fn replace_text(node: &Node, text: &str) -> Option<Fix> {
    let replacement = spelt_like(node, text);
    is_inline(node)
        .then(|| Fix::replace(format!("Change to {replacement}"), node.span, replacement))
}

fn spelt_like(node: &Node, text: &str) -> String {
    let is_word = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
        && read_yaml(text, node.span.source)
            .is_ok_and(|document| document.root.as_text().is_some());
    let was_bare = node
        .as_text()
        .is_some_and(|written| !written.contains(CURLY_QUOTES));
    match node.style {
        Style::Plain if is_word && was_bare => text.into(),
        Style::DoubleQuoted => serde_json::Value::from(text).to_string(),
        _ => yaml_quote(text),
    }
}
