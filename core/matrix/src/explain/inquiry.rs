//! One request for explanations: of a question, a job, an entry, or the whole plan.

use std::rc::Rc;

use fanout_syntax::{Span, counted, excerpt};

use super::{Answer, ask};
use crate::filter::JobFilter;
use crate::index::{EntryIndex, Indices, JobIndex};
use crate::plan::{Plan, Selection};
use crate::workspace::Workspace;

const CONSUMER_IDS_VARY: &str = "CI orders the consumers of a stage anew in each run, so there this id may \
    be another's. To explain a job of a run, ask with its name.";

#[derive(Clone, Copy, Debug)]
pub enum Subject<'a> {
    Everything,
    Question(&'a str),
    /// The job that has this id in the plan.
    Job(&'a str),
    /// The entry on this line: of the entry text if there is one, or else of the file.
    Line(u32),
}

pub struct Inquiry {
    pub plan: Plan,
    /// One for each workflow that a question names. The rest of the inquiry is about the first.
    pub answers: Vec<Answer>,
    /// What could make the answer mislead, in a sentence or two.
    pub caution: Option<&'static str>,
    /// The entry that was asked about, if one was.
    pub entry: Option<EntryIndex>,
    pub jobs: Vec<JobIndex>,
    /// The dropped combinations to explain, as indices into `plan.losses`.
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
                answers: Vec::new(),
                caution: None,
                entry: None,
                jobs,
                losses,
            })
        };
        match subject {
            Subject::Question(text) if workspace.errors().is_empty() => {
                let mut asked = ask(workspace, selection, &JobFilter::question(workspace, text)?);
                let (plan, first) = asked.remove(0);
                let (jobs, others) = (
                    first.jobs.clone(),
                    asked.into_iter().map(|(_, answer)| answer),
                );
                let answers = [first].into_iter().chain(others).collect();
                about(plan, jobs, Vec::new()).map(|inquiry| Self { answers, ..inquiry })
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
                let caution = plan.job(job).producer().map(|_| CONSUMER_IDS_VARY);
                about(plan, vec![job], Vec::new()).map(|inquiry| Self { caution, ..inquiry })
            }
            Subject::Line(line) if workspace.errors().is_empty() => {
                let (plan, entry) = entry_on_line(workspace, selection, line)?;
                let (jobs, combinations) = (plan.jobs_of(entry), plan.combinations_of(entry));
                let losses = (0..plan.losses.len())
                    .filter(|&at| combinations.contains(plan.losses[at].combination))
                    .collect();
                let entry = Some(entry);
                about(plan, jobs, losses).map(|inquiry| Self { entry, ..inquiry })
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
