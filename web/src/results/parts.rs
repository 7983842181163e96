use fanout_matrix::{Plan, Spec, Workspace};
use fanout_model::{JobSheet, JobStatus, JobsMark, StatusTone, locate};
use fanout_syntax::{Source, Span, printable};
use yew::prelude::*;

use crate::ui::{Icon, Shared, Tone, badge, button, empty, icon, toast};

const SHOWN_CHARS: usize = 160;

/// A link to a line, such as "entry:3".
pub fn place(workspace: &Workspace, span: Span, onreveal: &Callback<Span>) -> Html {
    button(
        "link-button place",
        &locate(workspace, span),
        onreveal.reform(move |()| span),
    )
}

/// For a place that no editor on the page holds.
pub fn show_line(workspace: &Workspace, span: Span) {
    show_source_line(
        workspace.source(span.source),
        &locate(workspace, span),
        span,
    );
}

pub fn show_source_line(source: &Source, place: &str, span: Span) {
    let line: String = source
        .slice(source.line_at(span.start))
        .trim()
        .chars()
        .take(SHOWN_CHARS)
        .collect();
    toast(&format!("{place}  {}", printable(&line)));
}

pub fn gpu_badge(job: &Spec) -> Option<Html> {
    Some(gpu_name_badge(&job.runs_on()?.name))
}

pub fn gpu_name_badge(name: &str) -> Html {
    html! { <span class="badge gpu">{icon(Icon::GPU)}{name}</span> }
}

pub fn tone_of(tone: StatusTone) -> Tone {
    match tone {
        StatusTone::Good => Tone::Ok,
        StatusTone::Bad => Tone::Error,
        StatusTone::Doubtful => Tone::Warning,
        StatusTone::Neutral => Tone::Info,
    }
}

/// With a count, it reads "3 failed".
pub fn status_badge(status: JobStatus, count: Option<usize>) -> Html {
    let text = count.map_or(status.label.into(), |count| status.counted(count));
    badge(tone_of(status.tone), &text)
}

pub fn no_jobs(plan: &Shared<Plan>) -> Html {
    let (title, advice) = JobSheet::of_plan(plan.0.clone()).source.why_empty();
    empty(&title, &advice)
}

pub fn unreadable() -> Html {
    empty(
        "No jobs yet",
        "The text cannot be read as it stands. Problems says what it lacks.",
    )
}

pub fn section(title: &str, content: Html) -> Html {
    html! { <section class="stack"><h3 class="eyebrow">{title}</h3>{content}</section> }
}

/// The class of a mark's worst state; none outside the run's own workflow.
pub fn mark_class(mark: &JobsMark) -> &'static str {
    mark.worst
        .map_or("", |(status, _)| tone_of(status.tone).class())
}
