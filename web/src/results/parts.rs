use fanout_engine::matrix::{ENTRY_ID, MATRIX_ID, Plan, Spec, Workspace};
use fanout_engine::syntax::{Span, printable};
use yew::prelude::*;

use crate::ui::{Icon, button, empty, icon, toast};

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
    let source = workspace.source(span.source);
    let line: String = source
        .slice(source.line_at(span.start))
        .trim()
        .chars()
        .take(SHOWN_CHARS)
        .collect();
    toast(&format!(
        "{}  {}",
        locate(workspace, span),
        printable(&line)
    ));
}

fn locate(workspace: &Workspace, span: Span) -> String {
    let text = match span.source {
        ENTRY_ID => "entry",
        MATRIX_ID => "matrix",
        _ => "sample",
    };
    format!("{text}:{}", workspace.line(span))
}

pub fn gpu_badge(job: &Spec) -> Option<Html> {
    let gpu = job.runs_on()?;
    Some(html! { <span class="badge gpu">{icon(Icon::GPU)}{&*gpu.name}</span> })
}

pub fn no_jobs(plan: &Plan) -> Html {
    match plan.errors.first() {
        Some(error) => empty(
            "No jobs to show",
            &format!("First mend this: {}. {}", error.message, error.help),
        ),
        None if !plan.losses.is_empty() => empty(
            "No jobs",
            "Every combination is dropped. The Dropped view says why.",
        ),
        None => empty(
            "No jobs",
            "Nothing here runs. An entry looks like `{jobs: ['test'], project: 'thrust'}`.",
        ),
    }
}

pub fn section(title: &str, content: Html) -> Html {
    html! { <section class="stack"><h3 class="eyebrow">{title}</h3>{content}</section> }
}
