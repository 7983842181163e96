//! Whether an event passes a workflow's trigger and its filters.

use std::rc::Rc;

use fanout_syntax::{Checked, Span, counted, excerpt, listed};
use rustc_hash::FxHashMap;

use super::{CHANGED_PATHS, RunFacts, UsualEvent, skip_marker};
use crate::datum::{Datum, Truth, Waits, all, any};
use crate::limits::Effort;
use crate::pattern::FilterPattern;
use crate::workflow::{EventTrigger, PatternList, WorkflowFile};

/// One of GitHub's events, as one workflow meets it.
pub(crate) struct Occasion<'a> {
    pub(crate) file: &'a WorkflowFile,
    pub(crate) facts: &'a RunFacts,
    pub(crate) github: Datum,
    /// Whether the event happens at all. A `workflow_run` does only if the workflow before it starts.
    pub(crate) happens: Truth,
}

/// One condition of a trigger, with its place and what it asks.
pub(crate) struct Hurdle {
    pub(crate) passed: Truth,
    pub(crate) span: Span,
    pub(crate) asks: String,
}

impl<'a> Occasion<'a> {
    pub(super) fn new(
        file: &'a WorkflowFile,
        facts: &'a RunFacts,
        usual: &[(&str, Datum)],
    ) -> Self {
        let name = facts
            .event
            .map(|_| ("workflow", Datum::from(&*file.name())));
        Self {
            file,
            facts,
            github: facts.github(&[usual, name.as_slice()].concat()),
            happens: Ok(true),
        }
    }

    /// The same occasion, as another workflow meets it.
    fn for_file(&self, file: &'a WorkflowFile) -> Self {
        let mut github = self.github.clone();
        if let (Datum::Record(record), None) = (&mut github, self.facts.given("workflow")) {
            Rc::make_mut(record).set("workflow", Datum::from(&*file.name()));
        }
        Self {
            file,
            facts: self.facts,
            github,
            happens: Ok(true),
        }
    }

    /// One, or two for a pull request that fires both of a workflow's triggers. `earlier` keeps one
    /// for each of GitHub's events, since a context is dear to build and the same for every file.
    pub(crate) fn all(
        file: &'a WorkflowFile,
        facts: &'a RunFacts,
        branch: &str,
        earlier: &mut FxHashMap<&'static str, Self>,
    ) -> Vec<Self> {
        let Some(event) = facts.event else {
            return vec![Self::new(file, facts, &[])];
        };
        let mut fired = event.fires().to_vec();
        fired.retain(|name| file.trigger(name).is_some() && facts.given("event_name").is_none());
        if fired.is_empty() {
            fired.push(event.github_name());
        }
        let occasion = |name: &'static str| {
            let first = || Self::new(file, facts, &event.github(name, branch, facts));
            earlier.entry(name).or_insert_with(first).for_file(file)
        };
        fired.into_iter().map(occasion).collect()
    }

    pub(crate) fn trigger(&self) -> Option<&'a EventTrigger> {
        self.file.trigger(self.github.at("event_name").as_text()?)
    }

    /// Whether the workflow starts, and the condition that says most about it.
    pub(crate) fn start(&self, effort: &Effort) -> Checked<Hurdle> {
        let event = self.github.at("event_name");
        let hurdle = |passed, span, asks| Hurdle { passed, span, asks };
        if self.facts.started {
            return Ok(hurdle(
                Ok(true),
                self.file.on,
                "It is supposed to have started.".into(),
            ));
        }
        let Some(trigger) = self.trigger() else {
            let events = listed(
                self.file.triggers.iter().map(|one| excerpt(&one.event)),
                "and",
            );
            let passed = event.truth().map(|_| false);
            return Ok(hurdle(
                passed,
                self.file.on,
                format!("`on` has only {events}."),
            ));
        };
        let mut hurdles = vec![hurdle(
            Ok(true),
            trigger.span,
            format!("`on` has {}.", excerpt(&trigger.event)),
        )];
        let asks = "It follows a workflow that may not start.".into();
        hurdles.push(hurdle(self.happens.clone(), trigger.span, asks));
        hurdles.extend(self.skip_marker().map(|marker| {
            hurdle(
                Ok(false),
                trigger.span,
                format!("The commit's message says `{marker}`."),
            )
        }));
        hurdles.extend(self.activity(trigger));
        hurdles.extend(self.filters(trigger, effort)?);
        let passed = all(hurdles.iter().map(|hurdle| hurdle.passed.clone()));
        let decides = |hurdle: &Hurdle| hurdle.passed.as_ref().ok() == passed.as_ref().ok();
        let place = hurdles.iter().position(decides).unwrap_or(0);
        Ok(Hurdle {
            passed,
            ..hurdles.swap_remove(place)
        })
    }

    /// Whether the trigger's `branches` and `tags` let the push through, whatever else stops it.
    pub(crate) fn is_for_this_branch(&self, effort: &Effort) -> bool {
        self.trigger()
            .is_some_and(|trigger| match &trigger.branches {
                Some(list) => matches!(list.admits(&self.pushed().1, effort), Ok(Ok(true))),
                None => trigger.tags.is_none(),
            })
    }

    fn skip_marker(&self) -> Option<&'static str> {
        let message = self.facts.message()?;
        let is_stopped = matches!(&*self.trigger()?.event, "push" | "pull_request");
        skip_marker(message.as_text().filter(|_| is_stopped)?)
    }

    fn activity(&self, trigger: &EventTrigger) -> Vec<Hurdle> {
        let among = |values: &[Datum], names: &[String], span, key: &str| Hurdle {
            passed: any(values
                .iter()
                .flat_map(|value| names.iter().map(|name| value.equals(&name.as_str().into())))),
            span,
            asks: format!(
                "`{key}` takes only {}.",
                listed(names.iter().map(|name| excerpt(name)), "or")
            ),
        };
        let mut actions = vec![self.github.at("event.action")];
        if self.facts.event == Some(UsualEvent::Release) && trigger.event == "release" {
            // Publishing a release sends these too.
            actions.extend(["created".into(), "released".into()]);
        }
        let mut hurdles = Vec::new();
        if let Some(types) = &trigger.types {
            hurdles.push(among(&actions, &types.names, types.span, "types"));
        } else if ["pull_request", "pull_request_target"].contains(&&*trigger.event) {
            let usual = ["opened", "synchronize", "reopened"].map(String::from);
            hurdles.push(among(&actions, &usual, trigger.span, &trigger.event));
        }
        if let Some(list) = trigger
            .workflows
            .as_ref()
            .filter(|_| trigger.event == "workflow_run")
        {
            let name = self.github.at("event.workflow_run.name");
            let mut hurdle = among(
                std::slice::from_ref(&name),
                &list.names,
                list.span,
                "workflows",
            );
            if let Some(name) = name.as_text() {
                hurdle.passed = Ok(list.has_workflow(name));
            }
            hurdles.push(hurdle);
        }
        hurdles
    }

    fn filters(&self, trigger: &EventTrigger, effort: &Effort) -> Checked<Vec<Hurdle>> {
        let (is_tag, name) = match &*trigger.event {
            "push" => self.pushed(),
            "pull_request" | "pull_request_target" => (
                Ok(false),
                self.first_known("base_ref", "event.pull_request.base.ref"),
            ),
            "merge_group" => (
                Ok(false),
                within(&self.github.at("event.merge_group.base_ref"), "refs/heads/"),
            ),
            "workflow_run" => (Ok(false), self.github.at("event.workflow_run.head_branch")),
            _ => return Ok(Vec::new()),
        };
        let tags = trigger.tags.as_ref().filter(|_| trigger.event == "push");
        let (own, other) = match is_tag {
            Ok(true) => (tags, trigger.branches.as_ref()),
            _ => (trigger.branches.as_ref(), tags),
        };
        let mut hurdles = Vec::new();
        if let (Err(waits), Some(list)) = (&is_tag, own.or(other).or(trigger.paths.as_ref())) {
            return Ok(vec![list.hurdle(Err(waits.clone()))]);
        } else if let Some(list) = own {
            hurdles.push(list.hurdle(list.admits(&name, effort)?));
        } else if let Some(list) = other {
            let kind = if is_tag == Ok(true) { "tag" } else { "branch" };
            let asks = format!("With only `{}`, no {kind} starts it.", list.key);
            hurdles.push(Hurdle {
                asks,
                ..list.hurdle(Ok(false))
            });
        }
        let has_paths =
            is_tag == Ok(false) && !["merge_group", "workflow_run"].contains(&&*trigger.event);
        if let Some(list) = trigger.paths.as_ref().filter(|_| has_paths) {
            let files = self.facts.files();
            let mut passed = files.map(|_| false).ok_or(Waits::on(CHANGED_PATHS));
            for file in files.unwrap_or_default() {
                if list.admits(&file.path.as_str().into(), effort)? == Ok(true) {
                    passed = Ok(true);
                    break;
                }
            }
            let only = files
                .and_then(|files| files.first())
                .filter(|_| list.ignores() && passed == Ok(false));
            hurdles.push(list.hurdle_naming(only.map(|file| &*file.path), passed));
        }
        Ok(hurdles)
    }

    /// Whether a tag was pushed, and the name of the tag or branch.
    fn pushed(&self) -> (Truth, Datum) {
        match self.github.at("ref") {
            Datum::Text(full) if full.starts_with("refs/tags/") => {
                (Ok(true), full["refs/tags/".len()..].into())
            }
            full @ Datum::Text(_) => (Ok(false), within(&full, "refs/heads/")),
            full => {
                let is_tag = self.github.at("ref_type").equals(&"tag".into());
                (is_tag.map_err(|_| full.waits()), self.github.at("ref_name"))
            }
        }
    }

    fn first_known(&self, first: &str, second: &str) -> Datum {
        let known = [first, second].map(|path| self.github.at(path));
        known
            .iter()
            .find(|value| value.as_text().is_some())
            .unwrap_or(&known[0])
            .clone()
    }
}

fn within(full: &Datum, folder: &str) -> Datum {
    let name = full.as_text().and_then(|text| text.strip_prefix(folder));
    name.map_or_else(|| full.clone(), Datum::from)
}

impl PatternList {
    pub(crate) fn ignores(&self) -> bool {
        self.key.ends_with("-ignore")
    }

    fn hurdle(&self, passed: Truth) -> Hurdle {
        self.hurdle_naming(None, passed)
    }

    /// The patterns that match `path` are named first.
    fn hurdle_naming(&self, path: Option<&str>, passed: Truth) -> Hurdle {
        const NAMED: usize = 3;
        let is_matched = |pattern: &&FilterPattern| path.is_some_and(|path| pattern.matches(path));
        let (matched, others): (Vec<_>, Vec<_>) = self.patterns.iter().partition(is_matched);
        let mut patterns: Vec<_> = (matched.iter().chain(&others).take(NAMED + 1))
            .map(|pattern| excerpt(&pattern.text))
            .collect();
        if self.patterns.len() > NAMED + 1 {
            patterns[NAMED] = counted(self.patterns.len() - NAMED, "more pattern");
        }
        let asks = match self.ignores() {
            true => format!("`{}` leaves out {}.", self.key, listed(patterns, "and")),
            false => format!("`{}` takes only {}.", self.key, listed(patterns, "and")),
        };
        Hurdle {
            passed,
            span: self.span,
            asks,
        }
    }

    /// The last pattern to match decides.
    pub(crate) fn admits(&self, name: &Datum, effort: &Effort) -> Checked<Truth> {
        let text = name.text();
        for pattern in self.patterns.iter().rev() {
            effort.spend(
                1 + pattern.text.len().saturating_mul(text.len()) / 64,
                self.span,
            )?;
            let matches = match (name, pattern.literal()) {
                (Datum::Unknown(_), Some(literal)) => name.equals(&literal.into()),
                (Datum::Unknown(_), None) if !pattern.matches_everything() => Err(name.waits()),
                _ => Ok(pattern.matches(&text)),
            };
            match matches {
                Ok(false) => {}
                Ok(true) => return Ok(Ok(pattern.is_negated == self.ignores())),
                Err(waits) => return Ok(Err(waits)),
            }
        }
        Ok(Ok(self.ignores()))
    }
}
