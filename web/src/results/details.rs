//! All that there is to say about one job.

use fanout_engine::matrix::{Arch, Explanation, Job, StdGrid, Targets, override_block};
use yew::prelude::*;

use super::parts::section;
use super::{ViewProps, place};
use crate::ui::{Icon, Tone, badge, icon, icon_button, notice, prose, snippet};

pub fn details(job: Job, view: &ViewProps) -> Html {
    let about = Explanation::of(job);
    let closing = view.clone();
    let close = Callback::from(move |()| closing.choose(None));
    let escape = close.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            escape.emit(());
        }
    };
    let steps = about.steps.iter().map(|step| {
        html! { <li>{prose(&step.text)}{" "}{place(&job.plan.workspace, step.span, &view.onreveal)}</li> }
    });
    let locally = html! {
        <>{snippet("local command", &about.reproduction.command)}<p class="muted small">{prose(&about.reproduction.place)}</p></>
    };
    html! {
        <aside class="details pane" aria-label="Job details" {onkeydown}>
            <header class="pane-header">
                <h2 class="truncate spacer" title={job.name()}>{job.name()}</h2>
                {icon_button(Icon::CLOSE, "Close details", false, close)}
            </header>
            <div class="scroll details-body">
                <div class="stack">
                    {section("Why it is here", html! { <ol class="steps">{for steps}</ol> })}
                    {about.std_grid.as_ref().map(|grid| section("C++ standards", std_grid(grid, job, view)))}
                </div>
                <div class="stack">
                    {section("In CI", in_ci(job))}
                    {section("SM targets", targets(&about.targets, job))}
                    {section("Run it locally", locally)}
                    {section("Run only this in CI", snippet("override", override_block([about.override_entry]).trim_end()))}
                </div>
            </div>
        </aside>
    }
}

/// Leaves out those with no value.
fn facts(facts: &[(&str, String)]) -> Html {
    let given = facts.iter().filter(|(_, value)| !value.is_empty());
    let pairs =
        given.map(|(name, value)| html! { <><dt>{*name}</dt><dd class="mono">{value}</dd></> });
    html! { <dl class="facts">{for pairs}</dl> }
}

fn in_ci(job: Job) -> Html {
    let environment = Some(job.environment()).filter(|list| *list != "[]");
    let listed = facts(&[
        ("Group", job.group().name.clone()),
        (
            "After",
            job.producer()
                .map(|producer| producer.name())
                .unwrap_or_default(),
        ),
        ("Runner", job.runner()),
        ("Image", job.image()),
        ("Environment", environment.unwrap_or_default().to_owned()),
    ]);
    html! { <>{listed}{snippet("command", &job.command())}</> }
}

fn targets(targets: &Targets, job: Job) -> Html {
    let names = |list: &[Arch]| {
        list.iter()
            .map(Arch::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let tone = if targets.runs == Some(false) {
        Tone::Warning
    } else {
        Tone::Ok
    };
    html! {
        <>
            {facts(&[
                ("Machine code", names(&targets.machine_code)),
                ("PTX", names(&targets.ptx)),
                ("Not in this nvcc", names(&targets.unsupported)),
            ])}
            <p class="muted small">{prose(&targets.basis(&job))}</p>
            {targets.verdict(&job).map(|verdict| notice(tone, verdict.into()))}
        </>
    }
}

fn std_grid(grid: &StdGrid, job: Job, view: &ViewProps) -> Html {
    let cells = |allows: &[bool], chosen: Option<usize>| -> Html {
        let cell = |(at, &allowed): (usize, &bool)| match allowed {
            _ if chosen == Some(at) => {
                badge(if allowed { Tone::Ok } else { Tone::Warning }, "this job")
            }
            true => {
                html! { <span role="img" aria-label="yes" class="tone-ok">{icon(Icon::CHECK)}</span> }
            }
            false => {
                html! { <span role="img" aria-label="no" class="tone-error">{icon(Icon::CLOSE)}</span> }
            }
        };
        allows
            .iter()
            .enumerate()
            .map(|pair| html! { <td>{cell(pair)}</td> })
            .collect()
    };
    let rows = grid.rows.iter().map(|row| {
        let link = place(&job.plan.workspace, row.span, &view.onreveal);
        html! { <tr><th scope="row" title={row.kind}>{prose(&row.name)}{" "}{link}</th>{cells(&row.allows, None)}</tr> }
    });
    let heads = grid
        .stds
        .iter()
        .map(|std| html! { <th scope="col">{format!("C++{std}")}</th> });
    html! {
        <table class="table std-grid">
            <thead><tr><th scope="col">{"Supported by"}</th>{for heads}</tr></thead>
            <tbody>{for rows}</tbody>
            <tfoot><tr><th scope="row">{"All of them"}</th>{cells(&grid.common, grid.chosen)}</tr></tfoot>
        </table>
    }
}
