//! Where a job's expressions name a parent, a matrix value, a step's output or the event.

use fanout_syntax::{Node, Span, Style, Value, distinct};
use rustc_hash::FxHashMap;

use crate::expression::{Expression, Form, Template, Usage};
use crate::limits::Effort;
use crate::merge::IN_STEP;
use crate::workflow::{DeclaredJob, WorkflowFile};

pub(super) struct Mention {
    /// Such as `needs`, `plan`, `outputs` and `big`.
    pub(super) keys: Vec<String>,
    pub(super) usage: Usage,
    /// The name itself if it is written with dots, or else the expression around it.
    pub(super) span: Span,
    /// The style of the scalar that holds it.
    pub(super) style: Style,
}

impl Mention {
    pub(super) fn keys(&self) -> Vec<&str> {
        self.keys.iter().map(String::as_str).collect()
    }
}

/// Each job without an error, with its mentions. One that jobs share through an anchor is left
/// out, since it may be meant for the other job.
pub(super) fn by_job<'a>(
    file: &'a WorkflowFile,
    effort: &Effort,
) -> Vec<(&'a DeclaredJob, Vec<Mention>)> {
    let bodies = file.get("jobs").map_or(&[][..], Node::pairs);
    let mut jobs = Vec::new();
    let mut counts = FxHashMap::<Span, usize>::default();
    for (job, body) in file.jobs.iter().zip(bodies).filter(|job| !job.0.is_broken) {
        let mut mentions = Vec::new();
        collect(&body.value, false, file, effort, &mut mentions);
        mentions.dedup_by(|a, b| a.span == b.span && a.keys == b.keys);
        for span in distinct(mentions.iter().map(|mention| mention.span)) {
            *counts.entry(span).or_default() += 1;
        }
        jobs.push((job, mentions));
    }
    for (_, mentions) in &mut jobs {
        mentions.retain(|mention| counts[&mention.span] == 1 && mention.style != Style::Alias);
    }
    jobs
}

fn collect(
    node: &Node,
    is_if: bool,
    file: &WorkflowFile,
    effort: &Effort,
    found: &mut Vec<Mention>,
) {
    const OF_INTEREST: [&str; 6] = [
        "needs.",
        "needs[",
        "matrix.",
        "matrix[",
        ".outputs",
        "event_name",
    ];
    let length = node.as_text().map_or(0, str::len);
    if effort.spend(8 + length, node.span).is_err() {
        return;
    }
    let text = &file.source.text;
    let template = match &node.value {
        Value::Text(value) if !OF_INTEREST.iter().any(|word| value.contains(word)) => return,
        Value::Text(_) if is_if => Template::condition(node, IN_STEP, text),
        Value::Text(_) => Template::read(node, IN_STEP, text),
        Value::List(items) => {
            return (items.iter()).for_each(|item| collect(item, false, file, effort, found));
        }
        _ => {
            for pair in node.pairs() {
                collect(
                    &pair.value,
                    pair.key.as_text() == Some("if"),
                    file,
                    effort,
                    found,
                );
            }
            return;
        }
    };
    let mut add = |expression: &Expression, is_condition: bool| {
        for reference in expression.references(is_condition) {
            found.push(Mention {
                span: place(&reference.keys.join("."), expression.span, file),
                keys: reference.keys,
                usage: reference.usage,
                style: node.style,
            });
        }
    };
    match template.map(|template| template.form) {
        Ok(Form::Expression(expression)) => add(&expression, is_if),
        Ok(Form::Mixed(parts)) => {
            for part in parts {
                if let Form::Expression(expression) = part.form {
                    add(&expression, false);
                }
            }
        }
        _ => {}
    }
}

fn place(name: &str, within: Span, file: &WorkflowFile) -> Span {
    let text = file.source.slice(within);
    let goes_on = |rest: &str| rest.starts_with(|c: char| c.is_alphanumeric() || "_-.".contains(c));
    let mut starts = text.match_indices(name).map(|(at, _)| at);
    let found = starts.find(|at| !goes_on(&text[at + name.len()..]));
    let start = found.map(|at| within.range().start + at);
    start.map_or(within, |at| Span::new(within.source, at..at + name.len()))
}
