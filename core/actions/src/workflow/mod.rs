//! A workflow file: the keys that decide whether a job runs, under what name, and where.

mod inputs;
mod jobs;
mod keys;
mod needs;
mod purpose;
mod settings;
mod steps;
mod triggers;

use fanout_syntax::{
    Checked, Code, Diagnostic, Node, Source, SourceId, Span, YamlVersion, read_yaml_as,
    sort_distinct,
};

use crate::expression::Template;
use crate::limits::{Effort, FILE_BYTES, at_most};
use crate::paths_filter::FilterStep;
use crate::pattern::FilterPattern;
pub(crate) use inputs::{DeclaredInput, InputKind, converted, typed_input};
use keys::{FileReader, WORKFLOW_KEYS};
pub(crate) use purpose::Purpose;

/// One file, read once. It holds whatever could be read beside its diagnostics.
#[derive(Debug)]
pub struct WorkflowFile {
    pub source: Source,
    /// The last part of its path, by which GitHub and other workflows name it.
    pub file_name: String,
    /// What is wrong with the file by itself, whatever the event.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The whole file, unless its YAML is broken.
    root: Option<Node>,
    /// The key `on`.
    pub(crate) on: Span,
    pub(crate) triggers: Vec<EventTrigger>,
    pub(crate) jobs: Vec<DeclaredJob>,
    /// The jobs' indices, each after its parents.
    pub(crate) order: Vec<usize>,
}

/// One event under `on`.
#[derive(Debug, Default)]
pub(crate) struct EventTrigger {
    pub(crate) event: String,
    pub(crate) span: Span,
    pub(crate) types: Option<NameList>,
    pub(crate) workflows: Option<NameList>,
    pub(crate) branches: Option<PatternList>,
    pub(crate) tags: Option<PatternList>,
    pub(crate) paths: Option<PatternList>,
    pub(crate) inputs: Vec<DeclaredInput>,
    pub(crate) outputs: Vec<DeclaredOutput>,
}

#[derive(Debug)]
pub(crate) struct NameList {
    pub(crate) span: Span,
    pub(crate) names: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct PatternList {
    /// Such as `paths` or `paths-ignore`.
    pub(crate) key: String,
    pub(crate) span: Span,
    pub(crate) patterns: Vec<FilterPattern>,
}

#[derive(Debug)]
pub(crate) struct DeclaredOutput {
    pub(crate) name: String,
    /// None if it needs what only a running job has, such as `env`.
    pub(crate) value: Option<Template>,
}

#[derive(Debug, Default)]
pub(crate) struct DeclaredJob {
    pub(crate) id: String,
    /// Its key under `jobs`.
    pub(crate) span: Span,
    /// All that is written under that key.
    body: Option<Node>,
    pub(crate) name: Option<Template>,
    pub(crate) condition: Option<Template>,
    /// Each parent's index, and where it is named.
    pub(crate) needs: Vec<(usize, Span)>,
    pub(crate) strategy: Option<Template>,
    pub(crate) runs_on: Option<Template>,
    pub(crate) uses: Option<(String, Span)>,
    pub(crate) with: Option<Template>,
    pub(crate) outputs: Vec<DeclaredOutput>,
    /// Its steps that use `dorny/paths-filter`.
    pub(crate) filter_steps: Vec<FilterStep>,
    /// It has an error, so nothing can be said of it.
    pub(crate) is_broken: bool,
}

/// Whether a text is meant as a GitHub workflow, even while its YAML is broken.
pub fn is_github_workflow(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}');
    let has = |key: &str| {
        let mut lines = text
            .lines()
            .map(|line| line.trim_start_matches(['"', '\'']));
        let ends_key = |rest: &str| rest.trim_start_matches(['"', '\'', ' ']).starts_with(':');
        lines.any(|line| line.strip_prefix(key).is_some_and(ends_key))
    };
    // CCCL's matrix has `jobs` too, beside its `workflows`.
    let names_runner = || text.contains("runs-on:") || text.contains(".github/workflows/");
    // One job is often copied without the rest, at any indent.
    let nests = |key| text.lines().any(|line| line.trim_start().starts_with(key));
    let has_job = || nests("runs-on:") && (nests("steps:") || nests("strategy:"));
    !has("workflows") && (has("on") || (has("jobs") && names_runner()) || has_job())
}

/// A line of backticks is never YAML, and says more than the parser's complaint about it.
fn fence_error(text: &str, source: SourceId) -> Option<Box<Diagnostic>> {
    let mut marks = text.match_indices("```").map(|(at, _)| at);
    let at = marks.find(|&at| at == 0 || text[..at].ends_with('\n'))?;
    Some(Box::new(Diagnostic::new(
        Code::WorkflowSyntax,
        Span::new(source, at..at + 3),
        "a Markdown fence is no part of a workflow",
        "Remove both lines of backticks, and any text outside them.",
    )))
}

impl WorkflowFile {
    pub fn read(path: &str, source: Source) -> Self {
        let mut file = Self {
            file_name: path.rsplit(['/', '\\']).next().unwrap_or("").into(),
            diagnostics: Vec::new(),
            root: None,
            on: Span::new(source.id, 0..0),
            triggers: Vec::new(),
            jobs: Vec::new(),
            order: Vec::new(),
            source: Source::new(source.id, "", ""),
        };
        let mut reader = FileReader {
            text: &source.text,
            diagnostics: Vec::new(),
            effort: Effort::default(),
        };
        let outcome = file.fill(&mut reader);
        reader.keep(outcome);
        file.diagnostics = reader.diagnostics;
        sort_distinct(&mut file.diagnostics);
        Self { source, ..file }
    }

    fn fill(&mut self, reader: &mut FileReader) -> Checked<()> {
        let start = self.on;
        at_most(
            reader.text.len(),
            FILE_BYTES,
            "bytes in one workflow",
            start,
        )?;
        let document = read_yaml_as(reader.text, start.source, YamlVersion::Core)
            .map_err(|error| fence_error(reader.text, start.source).unwrap_or(error))?;
        for repeat in &document.repeated_keys {
            reader.repeated(&repeat.earlier.key, &repeat.later.key);
        }
        let root = &document.root;
        if root.get("on").is_none() && root.get("workflows").is_some() {
            let message = "this has `workflows` and no `on`, so it is no GitHub workflow";
            let help = "If it is CCCL's matrix, list its jobs with `fanout expand`.";
            return Err(Diagnostic::new(Code::WorkflowSyntax, start, message, help).into());
        }
        self.root = Some(root.clone());
        reader.known_keys(root, "a workflow", WORKFLOW_KEYS)?;
        reader.check_settings(root, settings::OF_WORKFLOW);
        let required = |key: &str, help: &str| {
            let pair = root.as_map().and_then(|mapping| mapping.pair(key));
            let message = format!("the workflow has no `{key}`");
            pair.ok_or_else(|| Diagnostic::new(Code::WorkflowSyntax, start, message, help).into())
        };
        if let Some(on) = reader.keep(required("on", "Name its events, such as `on: push`.")) {
            self.on = on.key.span;
            let triggers = reader.triggers(&on.value);
            self.triggers = reader.keep(triggers).unwrap_or_default();
        }
        let jobs: &Node = &required("jobs", "Add `jobs`, with at least one job.")?.value;
        self.jobs = reader.jobs(jobs)?;
        self.order = reader.order(&mut self.jobs);
        Ok(())
    }

    /// What is written under a key of the top level, such as `concurrency`.
    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        self.root.as_ref()?.get(key)
    }

    /// The name that GitHub shows and `workflow_run` matches: its `name`, or else its path.
    pub fn name(&self) -> String {
        let written = self.get("name").and_then(keys::text_of);
        (written.filter(|name| !name.is_empty()))
            .unwrap_or_else(|| format!(".github/workflows/{}", self.file_name))
    }

    /// The names of the files beside it that it calls.
    pub fn callees(&self) -> impl Iterator<Item = &str> {
        self.jobs.iter().filter_map(DeclaredJob::callee)
    }

    /// Each step that uses an action of this repository, after that action's folder.
    pub fn local_actions(&self) -> impl Iterator<Item = (&str, &Node)> {
        let steps = self.jobs.iter().flat_map(DeclaredJob::steps);
        steps.filter_map(|step| {
            let folder = step.get("uses")?.as_text()?.strip_prefix("./")?;
            Some((folder.trim_end_matches('/'), step))
        })
    }

    /// The paths of the files that hold the filters of its `dorny/paths-filter` steps.
    pub fn filter_files(&self) -> impl Iterator<Item = &str> {
        let steps = self.jobs.iter().flat_map(|job| &job.filter_steps);
        steps.filter_map(FilterStep::file)
    }

    /// Whether its `workflow_run` names the other workflow.
    pub fn follows(&self, other: &Self) -> bool {
        let list = self
            .trigger("workflow_run")
            .and_then(|on| on.workflows.as_ref());
        list.is_some_and(|list| {
            self.file_name != other.file_name && list.has_workflow(&other.name())
        })
    }

    /// Whether a push to `pull-request/N` is named as a trigger: CCCL copies pull requests there.
    pub fn builds_mirrored_pull_requests(&self) -> bool {
        let branches = self.trigger("push").and_then(|push| push.branches.as_ref());
        (branches.filter(|list| !list.ignores()).into_iter())
            .flat_map(|list| &list.patterns)
            .any(|pattern| !pattern.is_negated && pattern.text.starts_with("pull-request/"))
    }

    /// The events under `on`.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.triggers.iter().map(|trigger| &*trigger.event)
    }

    /// The inputs that a manual run may leave out, each with its default as written.
    pub fn optional_inputs(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let declared = self.trigger("workflow_dispatch").into_iter();
        let inputs = declared.flat_map(|trigger| &trigger.inputs);
        inputs.filter(|input| input.is_optional()).map(|input| {
            let default = input.default.as_ref();
            let written = default.and_then(|default| self.source.text.get(default.span.range()));
            (&*input.name, written)
        })
    }

    /// The id of each job, and its key under `jobs`.
    pub fn job_keys(&self) -> impl Iterator<Item = (&str, Span)> {
        self.jobs.iter().map(|job| (&*job.id, job.span))
    }

    /// Whether no event starts it, so that it runs only as a part of others.
    pub fn is_only_called(&self) -> bool {
        matches!(&self.triggers[..], [trigger] if trigger.event == "workflow_call")
    }

    pub(crate) fn trigger(&self, event: &str) -> Option<&EventTrigger> {
        self.triggers.iter().find(|trigger| trigger.event == event)
    }
}

impl NameList {
    /// Whether the `workflows` of a `workflow_run` take this name. They may be patterns.
    pub(crate) fn has_workflow(&self, name: &str) -> bool {
        self.names.iter().any(|written| {
            written.eq_ignore_ascii_case(name)
                || FilterPattern::new(written)
                    .is_ok_and(|pattern| !pattern.is_negated && pattern.matches(name))
        })
    }
}

impl DeclaredJob {
    /// What is written under one of its keys, such as `steps` or `continue-on-error`.
    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        self.body.as_ref()?.get(key)
    }

    pub(crate) fn steps(&self) -> &[Node] {
        self.get("steps").and_then(Node::as_list).unwrap_or(&[])
    }

    pub(crate) fn callee(&self) -> Option<&str> {
        let path = self.uses.as_ref()?.0.strip_prefix(['.', '$'])?;
        path.strip_prefix("/.github/workflows/")
    }

    /// Whether its `if` decides for itself what a skipped or failed ancestor means.
    pub(crate) fn asks_status(&self) -> bool {
        let asks = |condition: &Template| condition.has(&|expression| expression.asks_status());
        self.condition.as_ref().is_some_and(asks)
    }
}
