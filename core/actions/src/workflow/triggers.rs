//! Reads `on`.

use croner::parser::CronParser;
use fanout_syntax::{Checked, Code, Node, Pair, Span, Value, Vocabulary, counted, excerpt};

use super::keys::{FileReader, invalid, names, text_of};
use super::{DeclaredInput, DeclaredOutput, EventTrigger, InputKind, NameList, PatternList};
use crate::expression::{Allowed, Template};
use crate::limits::{EVENTS_OF_A_WORKFLOW, at_most};
use crate::pattern::FilterPattern;

const EVENTS: &str = "branch_protection_rule check_run check_suite create delete deployment \
    deployment_status discussion discussion_comment fork gollum image_version issue_comment issues \
    label merge_group milestone page_build project project_card project_column public pull_request \
    pull_request_comment pull_request_review pull_request_review_comment pull_request_target push \
    registry_package release repository_dispatch schedule status watch workflow_call \
    workflow_dispatch workflow_run";

const PULL_REQUEST_TYPES: &str = "assigned unassigned labeled unlabeled opened edited closed \
    reopened synchronize converted_to_draft ready_for_review locked unlocked enqueued dequeued \
    milestoned demilestoned review_requested review_request_removed auto_merge_enabled \
    auto_merge_disabled";

const FILTER_KEYS: &str = "types branches branches-ignore tags tags-ignore paths paths-ignore \
    workflows inputs outputs secrets names versions";

impl FileReader<'_> {
    pub(super) fn triggers(&mut self, on: &Node) -> Checked<Vec<EventTrigger>> {
        let events: Vec<(&Node, Option<&Node>)> = if on.as_map().is_some() {
            let pairs = self.mapping(on, "`on`")?.iter();
            pairs.map(|pair| (&pair.key, Some(&pair.value))).collect()
        } else {
            names(on, "on")?;
            on.items().iter().map(|item| (item, None)).collect()
        };
        if events.is_empty() {
            return Err(invalid(
                on.span,
                "`on` names no event",
                "Name one, such as `push`.",
            ));
        }
        at_most(
            events.len(),
            EVENTS_OF_A_WORKFLOW,
            "events of one workflow",
            on.span,
        )?;
        let mut triggers = Vec::new();
        for (key, settings) in events {
            self.known_name(key, "event", EVENTS);
            let mut trigger = EventTrigger {
                event: text_of(key).unwrap_or_default(),
                span: key.span,
                ..EventTrigger::default()
            };
            let outcome = match settings.filter(|settings| !settings.is_null()) {
                settings if trigger.event == "schedule" => check_schedule(settings, key),
                Some(settings) => self.settings(settings, &mut trigger),
                None => Ok(()),
            };
            self.keep(outcome);
            triggers.push(trigger);
        }
        Ok(triggers)
    }

    fn settings(&mut self, node: &Node, trigger: &mut EventTrigger) -> Checked<()> {
        self.known_keys(node, "a trigger", FILTER_KEYS)?;
        trigger.types = name_list(node, "types")?;
        if let ("pull_request" | "pull_request_target", Some(_)) = (&*trigger.event, &trigger.types)
        {
            // GitHub takes any name, and never starts the workflow for one that it does not send.
            let known = || PULL_REQUEST_TYPES.split_whitespace();
            let written = node.get("types").map_or(&[][..], Node::items).iter();
            for item in written.filter(|item| !known().any(|name| item.as_text() == Some(name))) {
                let note = Vocabulary::of(known()).unknown(Code::UnknownKey, "activity type", item);
                self.diagnostics.push(note);
            }
        }
        trigger.workflows = name_list(node, "workflows")?;
        trigger.branches = pattern_list(node, "branches")?;
        trigger.tags = pattern_list(node, "tags")?;
        trigger.paths = pattern_list(node, "paths")?;
        if let Some(inputs) = node.get("inputs").filter(|inputs| !inputs.is_null()) {
            for pair in self.mapping(inputs, "`inputs`")? {
                trigger
                    .inputs
                    .push(self.input(pair, trigger.event == "workflow_call")?);
            }
        }
        for pair in node.get("outputs").map_or(&[][..], Node::pairs) {
            let contexts = &["github", "inputs", "vars", "jobs"];
            let value = pair
                .value
                .get("value")
                .map(|node| self.output(node, contexts));
            trigger.outputs.push(DeclaredOutput {
                name: text_of(&pair.key).unwrap_or_default(),
                value: value.transpose()?,
            });
        }
        Ok(())
    }

    fn input(&self, Pair { key, value }: &Pair, is_called: bool) -> Checked<DeclaredInput> {
        let written = value.get("type");
        let kind = match written.and_then(Node::as_text) {
            Some("boolean") => InputKind::Boolean,
            Some("number") => InputKind::Number,
            Some("string") => InputKind::Text,
            Some("choice" | "environment") | None if !is_called => InputKind::Text,
            _ => {
                let span = written.map_or(key.span, |node| node.span);
                let help = "Give `type` as `string`, `boolean` or `number`.";
                return Err(invalid(
                    span,
                    "this input has no type that GitHub knows",
                    help,
                ));
            }
        };
        let allowed = Allowed {
            key: "default",
            contexts: &["github", "inputs", "vars"],
            status: false,
        };
        let default = value.get("default").map(|node| match is_called {
            true => Template::read(node, allowed, self.text),
            false => Ok(Template::verbatim(node)),
        });
        Ok(DeclaredInput {
            name: text_of(key).unwrap_or_default(),
            kind,
            is_required: value
                .get("required")
                .is_some_and(|node| matches!(node.value, Value::Bool(true))),
            default: default.transpose()?,
            has_options: value.get("options").is_some(),
        })
    }

    pub(super) fn output(&self, value: &Node, contexts: &[&str]) -> Checked<Template> {
        let allowed = Allowed {
            key: "outputs",
            contexts,
            status: false,
        };
        Template::read(value, allowed, self.text)
    }
}

fn check_schedule(settings: Option<&Node>, key: &Node) -> Checked<()> {
    let items = settings.and_then(Node::as_list).unwrap_or(&[]);
    let crons = items.iter().map(|item| {
        let cron = item.get("cron")?;
        Some((cron.as_text()?, cron.span))
    });
    if let Some(crons) = crons
        .collect::<Option<Vec<_>>>()
        .filter(|all| !all.is_empty())
    {
        return crons
            .into_iter()
            .try_for_each(|(text, span)| check_cron(text, span));
    }
    let help = "Write each as `- cron: '0 3 * * *'`.";
    Err(invalid(
        key.span,
        "`schedule` must be a list of `cron` lines",
        help,
    ))
}

fn check_cron(text: &str, span: Span) -> Checked<()> {
    // GitHub documents steps from one value, as in `20/15`.
    let parser = CronParser::builder().sloppy_ranges(true).build();
    let problem = match text.split_whitespace().count() {
        5 => match parser.parse(text) {
            Ok(_) => return Ok(()),
            Err(_) => "a field is malformed or out of range".into(),
        },
        fields => format!("it has {}, and GitHub takes 5", counted(fields, "field")),
    };
    let help = "Give the minute (0-59), hour (0-23), day (1-31), month (1-12) and weekday (0-6), as in `17 3 * * 1-5`.";
    Err(invalid(
        span,
        format!("{} is no `cron` schedule: {problem}", excerpt(text)),
        help,
    ))
}

fn name_list(node: &Node, key: &str) -> Checked<Option<NameList>> {
    let Some(list) = node
        .get(key)
        .filter(|list| !list.is_null() && !list.items().is_empty())
    else {
        return Ok(None);
    };
    Ok(Some(NameList {
        span: list.span,
        names: names(list, key)?.into_iter().map(|name| name.0).collect(),
    }))
}

fn pattern_list(node: &Node, key: &str) -> Checked<Option<PatternList>> {
    let ignore = format!("{key}-ignore");
    let find = |key: &str| {
        node.as_map()?
            .pair(key)
            .filter(|pair| !pair.value.is_null())
    };
    let (key, pair) = match (find(key), find(&ignore)) {
        (Some(_), Some(second)) => {
            let message = format!("an event cannot have both `{key}` and `{ignore}`");
            let help = format!("Keep `{key}`, and put `!` before each pattern to leave out.");
            return Err(invalid(second.key.span, message, &help));
        }
        (Some(pair), None) => (key, pair),
        (None, Some(pair)) => (&*ignore, pair),
        (None, None) => return Ok(None),
    };
    let patterns = names(&pair.value, key)?.into_iter().map(|(text, span)| {
        FilterPattern::new(&text).map_err(|problem| {
            let message = format!("{} is no pattern: {problem}", excerpt(&text));
            invalid(
                span,
                message,
                "Put `\\` before a character that stands for itself.",
            )
        })
    });
    Ok(Some(PatternList {
        key: key.into(),
        span: pair.key.span,
        patterns: patterns.collect::<Checked<_>>()?,
    }))
}
