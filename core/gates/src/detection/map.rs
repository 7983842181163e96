//! The project map, CCCL's `ci/project_files_and_dependencies.yaml`.

use fanout_syntax::{Checked, Diagnostic, Node, Pair, Source, Span, limits, read_yaml};

use super::pattern::{PathRegex, RegexRefusal};
use crate::input::{GateInput, GateResult};
use crate::words::quoted;

/// The project that takes every path with no other owner.
pub(crate) const CORE: &str = "core";

#[derive(Debug)]
pub struct ProjectMap {
    pub file: String,
    pub(crate) source: Source,
    /// The span of the key `projects`.
    pub(crate) span: Span,
    pub projects: Vec<MapProject>,
    pub ignore: Vec<PathRegex>,
    /// A project's index, and a name that it refers to and the map lacks. CI ignores such a name.
    pub unknown_names: Vec<(usize, String, Span)>,
    /// Patterns that are anchored only up to their first `|`.
    pub loose_patterns: Vec<(String, Span)>,
}

#[derive(Debug, Default)]
pub struct MapProject {
    pub key: String,
    pub name: String,
    pub matrix_project: Option<String>,
    /// The span of `matrix_project`, or else of the key.
    pub(crate) span: Span,
    pub include: Vec<PathRegex>,
    pub exclude: Vec<PathRegex>,
    pub exclude_projects: Vec<usize>,
    pub full_dependencies: Vec<usize>,
    pub lite_dependencies: Vec<usize>,
}

impl MapProject {
    pub fn dependencies(&self) -> impl Iterator<Item = usize> {
        self.full_dependencies
            .iter()
            .chain(&self.lite_dependencies)
            .copied()
    }
}

impl ProjectMap {
    pub fn read(input: GateInput) -> GateResult<Self> {
        input.read(Self::parse)
    }

    /// The same as [`Self::read`], with the fault as a diagnostic.
    pub fn parse(input: GateInput) -> Checked<Self> {
        let document = read_yaml(input.within_size_limit()?.text, input.source)?;
        let mut reader = MapReader {
            input,
            keys: Vec::new(),
            items: 0,
            unknown_names: Vec::new(),
            loose_patterns: Vec::new(),
        };
        let pairs = reader.project_pairs(&document.root)?;
        let projects = pairs
            .iter()
            .enumerate()
            .map(|(at, pair)| reader.project(at, pair));
        let mut keys = document.root.pairs().iter().map(|pair| &pair.key);
        let heading = keys.find(|key| key.as_text() == Some("projects"));
        Ok(Self {
            file: input.name.to_owned(),
            source: input.to_source(),
            span: heading.unwrap_or(&document.root).span,
            projects: projects.collect::<Checked<_>>()?,
            ignore: reader.ignore(&document.root)?,
            unknown_names: reader.unknown_names,
            loose_patterns: reader.loose_patterns,
        })
    }
}

struct MapReader<'a> {
    input: GateInput<'a>,
    keys: Vec<&'a str>,
    /// Patterns and names so far, which aliases could multiply.
    items: usize,
    unknown_names: Vec<(usize, String, Span)>,
    loose_patterns: Vec<(String, Span)>,
}

impl<'a> MapReader<'a> {
    fn refuse(&self, node: &Node, message: impl Into<String>, help: &str) -> Box<Diagnostic> {
        self.input.fault(node.span.range(), message, help)
    }

    fn text(&self, node: &'a Node, key: &str) -> Checked<&'a str> {
        node.as_text().ok_or_else(|| {
            let value = quoted(self.input.text.get(node.span.range()).unwrap_or_default());
            self.refuse(
                node,
                format!("`{key}` has {value}, which is not text"),
                "Put it in quotes.",
            )
        })
    }

    fn project_pairs(&mut self, root: &'a Node) -> Checked<&'a [Pair]> {
        let section = root.get("projects").unwrap_or(root);
        let pairs = root.get("projects").map_or(&[][..], Node::pairs);
        if pairs.is_empty() || root.get("workflows").is_some() {
            let help =
                "Give the project map, such as CCCL's ci/project_files_and_dependencies.yaml.";
            return Err(self.refuse(
                section,
                "this is not a map of `projects` to their paths",
                help,
            ));
        }
        if pairs.len() > limits::GATE_ITEMS {
            let message = format!("`projects` is over the limit of {}", limits::GATE_ITEMS);
            return Err(self.refuse(section, message, "Check that it is the right file."));
        }
        self.keys = pairs
            .iter()
            .map(|pair| self.text(&pair.key, "projects"))
            .collect::<Checked<_>>()?;
        if !self.keys.contains(&CORE) {
            let help =
                "Add `core:` under `projects`. It takes the paths that no other project owns.";
            return Err(self.refuse(section, "`projects` has no `core`", help));
        }
        Ok(pairs)
    }

    fn project(&mut self, at: usize, Pair { key, value }: &'a Pair) -> Checked<MapProject> {
        let name = self.keys[at];
        if value.as_map().is_none() && !value.is_null() {
            let message = format!("the project {} is not a mapping", quoted(name));
            return Err(self.refuse(value, message, "Give it keys such as `include_regexes`."));
        }
        let matrix_project = value.get("matrix_project").filter(|node| !node.is_null());
        let span = matrix_project.unwrap_or(key).span;
        let matrix_project = matrix_project
            .map(|node| self.text(node, "matrix_project"))
            .transpose()?;
        let mut project = MapProject {
            span,
            key: name.to_owned(),
            name: value
                .get("name")
                .and_then(Node::as_text)
                .unwrap_or(name)
                .to_owned(),
            matrix_project: matrix_project
                .filter(|name| !name.is_empty())
                .map(str::to_owned),
            exclude_projects: self.references(at, value, "exclude_project_files")?,
            full_dependencies: self.references(at, value, "full_dependencies")?,
            lite_dependencies: self.references(at, value, "lite_dependencies")?,
            ..MapProject::default()
        };
        if name == CORE {
            return Ok(project);
        }
        project.include = self.patterns(value, "include_regexes")?;
        project.exclude = self.patterns(value, "exclude_regexes")?;
        if project.include.is_empty() {
            let message = format!("the project {} has no `include_regexes`", quoted(name));
            return Err(self.refuse(key, message, "List at least one pattern for its paths."));
        }
        Ok(project)
    }

    /// CI would take the letters of a lone pattern here for patterns.
    fn ignore(&mut self, root: &'a Node) -> Checked<Vec<PathRegex>> {
        match root
            .get("ignore_regexes")
            .filter(|node| node.as_list().is_none())
        {
            Some(node) => Err(self.refuse(
                node,
                "`ignore_regexes` is not a list",
                "Write a list, or [] for none.",
            )),
            None => self.patterns(root, "ignore_regexes"),
        }
    }

    fn items(&mut self, parent: &'a Node, key: &str) -> Checked<&'a [Node]> {
        let items = parent
            .get(key)
            .filter(|node| !node.is_null())
            .map_or(&[][..], Node::items);
        self.items += items.len();
        if self.items > limits::MAP_ITEMS {
            let message = format!(
                "the map is over the limit of {} patterns and dependencies",
                limits::MAP_ITEMS
            );
            return Err(self.refuse(parent, message, "Check that it is the right file."));
        }
        Ok(items)
    }

    fn references(&mut self, from: usize, parent: &'a Node, key: &str) -> Checked<Vec<usize>> {
        let mut found = Vec::new();
        for node in self.items(parent, key)? {
            let name = self.text(node, key)?;
            match self.keys.iter().position(|&known| known == name) {
                Some(at) => found.push(at),
                None => self.unknown_names.push((from, name.to_owned(), node.span)),
            }
        }
        Ok(found)
    }

    fn patterns(&mut self, parent: &'a Node, key: &str) -> Checked<Vec<PathRegex>> {
        self.items(parent, key)?
            .iter()
            .map(|node| self.pattern(node, key))
            .collect()
    }

    fn pattern(&mut self, node: &'a Node, key: &str) -> Checked<PathRegex> {
        let source = self.text(node, key)?;
        let (problem, help) = match PathRegex::new(source) {
            Ok(pattern) => {
                self.loose_patterns.extend(
                    pattern
                        .has_loose_branch
                        .then(|| (source.to_owned(), node.span)),
                );
                return Ok(pattern);
            }
            Err(RegexRefusal::Invalid(problem)) => (
                format!("cannot be compiled: {problem}"),
                "Correct it. It is a Python regular expression, anchored at the start of the path.",
            ),
            Err(RegexRefusal::Unsupported(construct)) => (
                format!("has {construct}, which CI accepts and Fanout cannot match"),
                "Write it another way; `exclude_regexes` can stand in for a negative look-ahead.",
            ),
        };
        Err(self.refuse(
            node,
            format!("the pattern {} in `{key}` {problem}", quoted(source)),
            help,
        ))
    }
}
