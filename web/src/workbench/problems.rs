//! Every diagnostic, with its consequence, its cure and its fix.

use fanout_engine::Checks;
use fanout_syntax::{Code, Diagnostic, Fix, Severity, Span, counted, thousands};
use yew::prelude::*;

use super::panes::revealer;
use crate::editor::EditorHandle;
use crate::results::place;
use crate::ui::{Shared, Tone, badge, button, prose};

/// The editor underlines the rest.
const MOST_LISTED: usize = 40;

#[derive(Properties, PartialEq)]
pub struct ProblemsProps {
    pub checks: Shared<Checks>,
    pub editors: Shared<[EditorHandle; 2]>,
}

#[component]
pub fn Problems(ProblemsProps { checks, editors }: &ProblemsProps) -> Html {
    let (workspace, found) = (&checks.analysis.workspace, &checks.notable);
    let (onreveal, editors) = (revealer(editors, workspace), editors.clone());
    let onfix =
        Callback::from(move |fix: Fix| editors.iter().for_each(|editor| editor.apply(&fix)));
    problem_list(found, &|span| place(workspace, span, &onreveal), &onfix)
}

/// `place` draws the link to a line.
pub fn problem_list(
    found: &[Diagnostic],
    place: &dyn Fn(Span) -> Html,
    onfix: &Callback<Fix>,
) -> Html {
    let severities = [Severity::Error, Severity::Warning, Severity::Note];
    let of = |severity| found.iter().filter(move |one| one.severity() == severity);
    let counts = severities.into_iter().filter_map(|severity| {
        let count = of(severity).count();
        (count > 0).then(|| badge(severity.into(), &counted(count, severity.name())))
    });
    let listed = severities.into_iter().flat_map(of).take(MOST_LISTED);
    let items = listed.map(|one| problem(one, place, onfix));
    // Notes are often deliberate, so they alone do not take room from the editors. But whoever
    // writes an override wants its tests to run.
    let open = (found.iter())
        .any(|one| one.severity() != Severity::Note || one.code == Code::TestsExcluded);
    html! {
        <details class={classes!("problems", found.is_empty().then_some("none"))} {open} key={open.to_string()}>
            <summary class="pane-header">
                <h2>{"Problems"}</h2>
                {for counts}
                if found.is_empty() { <span class="row muted">{Tone::Ok.icon()}{"None"}</span> }
            </summary>
            <ul class="plain-list">
                {for items}
                if found.len() > MOST_LISTED {
                    <li class="muted">{format!("And {} more.", thousands(found.len() - MOST_LISTED))}</li>
                }
            </ul>
        </details>
    }
}

fn problem(found: &Diagnostic, place: &dyn Fn(Span) -> Html, onfix: &Callback<Fix>) -> Html {
    let fix = found.fix.clone().map(|fix| {
        let title = fix.title.replace('`', "");
        button(
            "button compact",
            &title,
            onfix.reform(move |()| fix.clone()),
        )
    });
    let related = found.related.iter().map(|(span, label)| {
        html! { <span class="muted small">{place(*span)}{": "}{prose(label)}</span> }
    });
    html! {
        <li class="problem">
            {Tone::from(found.severity()).icon()}
            <div>
                <p><b>{prose(&found.message)}</b>{" "}{place(found.span)}</p>
                <p class="muted">{prose(found.code.consequence())}{" "}{prose(&found.help)}</p>
                <p class="row">
                    {fix}{for related}<span class="spacer" />
                    <code class="muted">{format!("{}[{}]", found.severity().name(), found.code.name())}</code>
                </p>
            </div>
        </li>
    }
}
