//! The steps that use `dorny/paths-filter`, and the filters that they are given.

mod glob;

use fanout_syntax::{Node, Source, SourceId, Span, YamlVersion, read_yaml_as};

use crate::changed_file::{ChangedFile, FileChange};
use crate::expression::{Allowed, Template};
use crate::limits::{FILE_BYTES, KEYS};
pub(crate) use glob::Glob;

#[derive(Debug)]
pub(crate) struct FilterStep {
    pub(crate) id: String,
    /// None if it has no `if`. The inner value is none if its `if` cannot be read.
    pub(crate) condition: Option<Option<Template>>,
    pub(crate) filters: FilterSource,
    /// A file must match every item of a filter, and not just one.
    pub(crate) is_every: bool,
    /// It names the commits to compare on a push.
    pub(crate) has_base: bool,
    pub(crate) lists_files: bool,
}

#[derive(Debug)]
pub(crate) enum FilterSource {
    Inline(Vec<PathFilter>),
    /// A path in the repository.
    File(String),
    /// Inline text that is no set of filters.
    Refused(String),
    /// An expression gives them, or the step has an option that Fanout does not model.
    Unknown,
}

/// A file that a step names as its `filters`.
#[derive(Debug)]
pub struct FilterFile {
    pub(crate) path: String,
    pub(crate) source: Source,
    pub(crate) filters: Option<Vec<PathFilter>>,
}

#[derive(Debug)]
pub(crate) struct PathFilter {
    pub(crate) name: String,
    pub(crate) items: Vec<FilterItem>,
}

#[derive(Debug)]
pub(crate) struct FilterItem {
    /// The kinds of change that it takes, as in `added|modified`. None stands for all.
    pub(crate) kinds: Option<String>,
    /// One of them must match.
    pub(crate) patterns: Vec<Glob>,
}

impl FilterStep {
    /// None for any other step. `file` is the text that the step was read from.
    pub(crate) fn read(step: &Node, file: &str) -> Option<Self> {
        let action = step.get("uses")?.as_text()?.split('@').next()?;
        if !action.eq_ignore_ascii_case("dorny/paths-filter") {
            return None;
        }
        let with = step.get("with")?;
        let quantifier = with.get("predicate-quantifier").map(Node::as_text);
        let is_modelled = matches!(quantifier, None | Some(Some("some" | "every")));
        let written = with.get("filters")?;
        let filters = match written.as_text().map(str::trim) {
            Some(text) if !is_modelled || text.contains("${{") => FilterSource::Unknown,
            Some(text) if text.contains(['\n', ':']) => {
                let text = written.as_text()?;
                let place = |inner: Span| place_in_scalar(text, inner, written.span, file);
                read_filters(text, written.span.source, &place)
                    .map_or_else(|| FilterSource::Refused(text.into()), FilterSource::Inline)
            }
            Some(path) if with.get("working-directory").is_none() => {
                FilterSource::File(path.trim_start_matches("./").into())
            }
            _ => FilterSource::Unknown,
        };
        let allowed = Allowed {
            key: "if",
            contexts: &["github", "inputs", "vars", "needs", "steps"],
            status: true,
        };
        Some(Self {
            id: step.get("id")?.as_text()?.into(),
            condition: (step.get("if")).map(|node| Template::condition(node, allowed, file).ok()),
            filters,
            is_every: quantifier == Some(Some("every")),
            has_base: with.get("base").or(with.get("ref")).is_some(),
            lists_files: with.get("list-files").is_some(),
        })
    }

    pub(crate) fn file(&self) -> Option<&str> {
        match &self.filters {
            FilterSource::File(path) => Some(path),
            _ => None,
        }
    }
}

impl FilterFile {
    pub fn read(path: &str, source: Source) -> Self {
        Self {
            path: path.into(),
            filters: read_filters(&source.text, source.id, &|span| span),
            source,
        }
    }
}

impl PathFilter {
    /// Whether a changed file matches, or none if that cannot be told.
    pub(crate) fn takes(&self, file: &ChangedFile, is_every: bool) -> Option<bool> {
        let answers = self.items.iter().map(|item| item.takes(file));
        settled_by(!is_every, answers)
    }

    pub(crate) fn patterns(&self) -> impl Iterator<Item = &Glob> {
        self.items.iter().flat_map(|item| &item.patterns)
    }
}

impl FilterItem {
    fn takes(&self, file: &ChangedFile) -> Option<bool> {
        let is_kind = self.kinds.as_ref().map_or(Some(true), |kinds| {
            let own = match file.change? {
                FileChange::Added => "added",
                FileChange::Modified => "modified",
                FileChange::Deleted => "deleted",
            };
            Some(
                kinds
                    .split('|')
                    .any(|kind| kind.trim().eq_ignore_ascii_case(own)),
            )
        });
        let matches = self.patterns.iter().map(|glob| glob.matches(&file.path));
        settled_by(false, [is_kind, settled_by(true, matches)].into_iter())
    }
}

/// `decisive` if one answer is, else none if one is unknown, else the opposite of `decisive`.
fn settled_by(decisive: bool, answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut outcome = Some(!decisive);
    for answer in answers {
        match answer {
            Some(answer) if answer == decisive => return Some(decisive),
            Some(_) => {}
            None => outcome = None,
        }
    }
    outcome
}

/// None if the action would refuse the text. `place` finds a span of the text in its file.
fn read_filters(text: &str, id: SourceId, place: &dyn Fn(Span) -> Span) -> Option<Vec<PathFilter>> {
    let text = Some(text).filter(|text| text.len() <= FILE_BYTES)?;
    let root = read_yaml_as(text, id, YamlVersion::Core).ok()?.root;
    let glob = |node: &Node| Some(Glob::new(node.as_text()?, place(node.span)));
    let mut filters = Vec::new();
    let mut count = 0;
    for pair in &root.as_map()?.pairs {
        let mut items = Vec::new();
        pair.value.for_each_leaf(&mut |leaf| {
            count += 1 + leaf
                .pairs()
                .iter()
                .map(|by_kind| by_kind.value.items().len())
                .sum::<usize>();
            match leaf.as_map() {
                _ if count > 10 * KEYS => items.push(None),
                None => items.push(glob(leaf).map(|glob| FilterItem {
                    kinds: None,
                    patterns: vec![glob],
                })),
                Some(by_kind) => items.extend(by_kind.pairs.iter().map(|pair| {
                    Some(FilterItem {
                        kinds: Some(pair.key.as_text()?.into()),
                        patterns: pair.value.items().iter().map(glob).collect::<Option<_>>()?,
                    })
                })),
            }
        });
        filters.push(PathFilter {
            name: pair.key.as_text()?.into(),
            items: items.into_iter().collect::<Option<_>>()?,
        });
    }
    Some(filters).filter(|filters| filters.len() <= KEYS)
}

/// Finds a span of a `|` scalar's text in the file, by its line. Failing that, it is the whole scalar.
fn place_in_scalar(text: &str, inner: Span, scalar: Span, file: &str) -> Span {
    let find = || {
        let (before, piece) = (text.get(..inner.range().start)?, text.get(inner.range())?);
        let rest_of_line = text[before.len()..].lines().next()?;
        let mut lines = file.get(scalar.range())?.split_inclusive('\n');
        let above = lines.by_ref().take(1 + before.matches('\n').count());
        let line_start = scalar.range().start + above.map(str::len).sum::<usize>();
        let start = line_start + lines.next()?.rfind(rest_of_line)?;
        let is_there = file[start..].starts_with(piece);
        is_there.then(|| Span::new(scalar.source, start..start + piece.len()))
    };
    find().unwrap_or(scalar)
}
