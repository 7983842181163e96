//! One request for explanations: of a question, a job, an entry, or the whole plan.

use std::rc::Rc;

use fanout_syntax::{Span, counted, excerpt};

use super::{Answer, Question, ask};
use crate::index::{EntryIndex, Indices, JobIndex};
use crate::plan::{Plan, Selection};
use crate::workspace::Workspace;

#[derive(Clone, Copy, Debug)]
pub enum Subject<'a> {
    Everything,
    Question(&'a str),
    /// By its id in the plan.
    Job(&'a str),
    /// The entry on this line: of the entry text if there is one, or else of the file.
    Line(u32),
}

pub struct Inquiry {
    pub plan: Plan,
    pub answer: Option<Answer>,
    pub jobs: Vec<JobIndex>,
    /// Places in `plan.losses`.
    pub losses: Vec<usize>,
}

impl Inquiry {
    /// The error says, in a sentence or two, what is wrong with the subject.
    pub fn new(
        workspace: &Rc<Workspace>,
        selection: &Selection,
        subject: Subject,
    ) -> Result<Self, String> {
        let about = |plan, jobs, losses| {
            Ok(Self {
                plan,
                answer: None,
                jobs,
                losses,
            })
        };
        match subject {
            Subject::Question(text) if workspace.errors().is_empty() => {
                let (plan, answer) = ask(workspace, selection, &Question::parse(workspace, text)?);
                Ok(Self {
                    plan,
                    jobs: answer.jobs.clone(),
                    answer: Some(answer),
                    losses: Vec::new(),
                })
            }
            Subject::Job(id) if workspace.errors().is_empty() => {
                let plan = workspace.plan(selection);
                let unknown = || {
                    format!(
                        "None of the {} has the id {}. Expand the same workflow to see the ids.",
                        counted(plan.job_count(), "job"),
                        excerpt(id)
                    )
                };
                let job = plan
                    .jobs()
                    .find(|job| job.id() == id)
                    .map(|job| job.index)
                    .ok_or_else(unknown)?;
                about(plan, vec![job], Vec::new())
            }
            Subject::Line(line) if workspace.errors().is_empty() => {
                let (plan, entry) = entry_on_line(workspace, selection, line)?;
                let (jobs, combinations) = (plan.jobs_of(entry), plan.combinations_of(entry));
                let losses = (0..plan.losses.len())
                    .filter(|&at| combinations.contains(plan.losses[at].combination))
                    .collect();
                about(plan, jobs, losses)
            }
            _ => {
                let plan = workspace.plan(selection);
                let (jobs, losses) = (
                    Indices::first(plan.job_count()).collect(),
                    (0..plan.losses.len()).collect(),
                );
                about(plan, jobs, losses)
            }
        }
    }
}

fn entry_on_line(
    workspace: &Rc<Workspace>,
    selection: &Selection,
    line: u32,
) -> Result<(Plan, EntryIndex), String> {
    let source = &workspace
        .inputs()
        .next_back()
        .unwrap_or(&workspace.base)
        .source;
    let is_on_line = |span: Span| {
        span.source == source.id
            && (source.position(span.start).line..=source.position(span.end).line).contains(&line)
    };
    let none = || {
        format!(
            "No entry is on line {line} of {}. Give the line of one.",
            excerpt(&source.name)
        )
    };
    let holder = workspace
        .runnable_workflows()
        .find(|workflow| is_on_line(workflow.node.span))
        .ok_or_else(none)?;
    let selection = match selection.workflows.as_slice() {
        [] => Selection {
            workflows: vec![holder.name.to_string()],
            allow_override: false,
            ..selection.clone()
        },
        _ => selection.clone(),
    };
    let plan = workspace.plan(&selection);
    let entry = plan
        .entries
        .position(|entry| is_on_line(entry.span()))
        .ok_or_else(none)?;
    Ok((plan, entry))
}
