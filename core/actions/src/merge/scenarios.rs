//! Reads and writes `.github/fanout.yml`: a repository's required checks, and what must run when.

use fanout_syntax::{
    Checked, Code, Diagnostic, Node, Source, Span, Vocabulary, YamlVersion, excerpt, read_yaml_as,
    yaml_quote,
};

use super::rules::{MergeRules, RequiredCheck};
use crate::datum::Datum;
use crate::event::{RunFacts, UsualEvent};
use crate::leg_filter::LegFilter;
use crate::limits::{FILE_BYTES, KEYS, at_most};

#[derive(Debug)]
pub struct ScenarioFile {
    /// The checks under `required`, if the file has that key.
    pub rules: Option<MergeRules>,
    pub scenarios: Vec<Scenario>,
}

/// An event, and the jobs that it must and must not run.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub name: String,
    pub event: UsualEvent,
    pub paths: Option<Vec<String>>,
    /// Values by the names that `RunFacts::give` takes.
    pub values: Vec<(String, String)>,
    pub expectations: Vec<Expectation>,
}

/// One item of `runs` or `never`.
#[derive(Clone, Debug)]
pub struct Expectation {
    pub must_run: bool,
    pub filter: String,
    pub span: Span,
}

impl ScenarioFile {
    /// Every error has one code, since none of them stops CI.
    pub fn read(source: &Source) -> Checked<Self> {
        Self::parse(source).map_err(|error| invalid(error.span, error.message, &error.help))
    }

    fn parse(source: &Source) -> Checked<Self> {
        let start = Span::new(source.id, 0..0);
        at_most(source.text.len(), FILE_BYTES, "bytes of scenarios", start)?;
        let document = read_yaml_as(&source.text, source.id, YamlVersion::Core)?;
        if let Some(repeat) = document.repeated_keys.first() {
            let message = "this key is written twice";
            return Err(invalid(repeat.later.key.span, message, "Keep one of them."));
        }
        let root = &document.root;
        check_keys(root, "the file", &["version", "required", "scenarios"])?;
        let version = root.get("version");
        if version.and_then(|node| text(node).ok()).as_deref() != Some("1") {
            let span = version.map_or(start, |node| node.span);
            let message = "this Fanout reads only `version: 1`";
            return Err(invalid(span, message, "Write that, or upgrade Fanout."));
        }
        let mut rules = MergeRules::default();
        for (name, span) in texts(root, "required")? {
            let app = None;
            rules.add(RequiredCheck { name, app, span });
        }
        let scenarios = items(root, "scenarios")?.iter().map(Scenario::read);
        Ok(Self {
            rules: root.get("required").map(|_| rules),
            scenarios: scenarios.collect::<Checked<_>>()?,
        })
    }
}

impl Scenario {
    fn read(node: &Node) -> Checked<Self> {
        let keys = ["name", "event", "paths", "set", "runs", "never"];
        check_keys(node, "a scenario", &keys)?;
        let help = "Add `name`, to say what it proves.";
        let name = (node.get("name"))
            .ok_or_else(|| invalid(node.span.at_start(), "the scenario has no name", help))?;
        let event = match node.get("event") {
            None => UsualEvent::PullRequest,
            Some(event) => UsualEvent::named(&text(event)?).ok_or_else(|| {
                let events = Vocabulary::of(UsualEvent::ALL.map(UsualEvent::name));
                events.unknown(Code::InvalidScenario, "event", event)
            })?,
        };
        let mut expectations = Vec::new();
        for (key, must_run) in [("runs", true), ("never", false)] {
            let expectation = |(filter, span)| Expectation {
                must_run,
                filter,
                span,
            };
            expectations.extend(texts(node, key)?.into_iter().map(expectation));
        }
        let is_blank = |item: &&Expectation| LegFilter::new(&item.filter) == LegFilter::default();
        if let Some(item) = expectations.iter().find(is_blank) {
            let help = "Name a job, as in `id:unit`.";
            return Err(invalid(item.span, "this filter takes every job", help));
        }
        if expectations.is_empty() {
            let message = format!("{} asserts nothing", excerpt(&text(name)?));
            return Err(invalid(
                name.span,
                message,
                "List jobs under `runs` or `never`.",
            ));
        }
        let paths = texts(node, "paths")?.into_iter().map(file_path);
        Ok(Self {
            name: text(name)?,
            event,
            paths: node.get("paths").map(|_| paths.collect()).transpose()?,
            values: node.get("set").map_or(Ok(Vec::new()), values)?,
            expectations,
        })
    }

    /// The scenario as an item of `scenarios`.
    pub fn to_yaml(&self) -> String {
        let mut yaml = format!("  - name: {}\n", yaml_quote(&self.name));
        if self.event != UsualEvent::PullRequest {
            yaml += &format!("    event: {}\n", self.event.name());
        }
        if let Some(paths) = &self.paths {
            let paths: Vec<_> = paths.iter().map(|path| yaml_quote(path)).collect();
            yaml += &format!("    paths: [{}]\n", paths.join(", "));
        }
        if !self.values.is_empty() {
            yaml += "    set:\n";
        }
        for (name, value) in &self.values {
            yaml += &format!("      {}: {}\n", yaml_quote(name), yaml_quote(value));
        }
        for (key, must_run) in [("runs", true), ("never", false)] {
            let items = (self.expectations.iter()).filter(|item| item.must_run == must_run);
            let lines: String = items
                .map(|item| format!("      - {}\n", yaml_quote(&item.filter)))
                .collect();
            if !lines.is_empty() {
                yaml += &format!("    {key}:\n{lines}");
            }
        }
        yaml
    }
}

fn invalid(span: Span, message: impl Into<String>, help: &str) -> Box<Diagnostic> {
    Diagnostic::new(Code::InvalidScenario, span, message, help).into()
}

fn check_keys(node: &Node, what: &str, known: &[&str]) -> Checked<()> {
    let keys = Vocabulary::of(known.iter().copied());
    if node.as_map().is_none() {
        let message = format!("{what} must be a mapping");
        return Err(invalid(node.span, message, &keys.advice_on_all("key")));
    }
    let is_known = |key: &&Node| key.as_text().is_some_and(|key| known.contains(&key));
    match (node.pairs().iter().map(|pair| &pair.key)).find(|key| !is_known(key)) {
        Some(key) => Err(keys.unknown(Code::InvalidScenario, "key", key).into()),
        None => Ok(()),
    }
}

fn text(node: &Node) -> Checked<String> {
    let text = Datum::from_scalar(node).map(|value| value.text().into_owned());
    text.filter(|text| !text.trim().is_empty())
        .ok_or_else(|| invalid(node.span, "this must be text", "Write it in quotes."))
}

fn items<'a>(node: &'a Node, key: &str) -> Checked<&'a [Node]> {
    let items = node.get(key).filter(|list| !list.is_null());
    let items = items.map_or(&[][..], Node::items);
    at_most(items.len(), KEYS, "items in one list", node.span)?;
    Ok(items)
}

fn texts(node: &Node, key: &str) -> Checked<Vec<(String, Span)>> {
    let read = |item: &Node| Ok((text(item)?, item.span));
    items(node, key)?.iter().map(read).collect()
}

/// Any other would match no pattern, and `never` would hold for that reason alone.
fn file_path((path, span): (String, Span)) -> Checked<String> {
    let is_stray = |part: &str| matches!(part, "" | "." | "..") || part.contains(['*', '\\']);
    if path.split('/').any(is_stray) {
        let message = format!("{} is not a file's path", excerpt(&path));
        let help = "Name one file from the repository's root, as in `docs/guide.md`.";
        return Err(invalid(span, message, help));
    }
    Ok(path)
}

fn values(set: &Node) -> Checked<Vec<(String, String)>> {
    if set.as_map().is_none() {
        let help = "Write it as `{vars.NAME: value}`.";
        return Err(invalid(set.span, "`set` must be a mapping", help));
    }
    let mut values = Vec::new();
    for pair in set.pairs() {
        let name = text(&pair.key)?;
        let value = match pair.value.as_text() {
            Some(value) => value.into(),
            None => text(&pair.value)?,
        };
        let given = RunFacts::default().give(&name, &value);
        given.map_err(|problem| invalid(pair.key.span, problem, "Mend it, or remove it."))?;
        values.push((name, value));
    }
    Ok(values)
}
