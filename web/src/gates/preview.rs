//! The preview of a CCCL pull request.

use fanout_engine::ChangesReport;
use fanout_engine::{Preview, Topic};
use fanout_gates::{Build, ChangedProject, MergeVerdict};
use fanout_matrix::Plan;
use fanout_model::{Fields, GateField};
use fanout_syntax::{counted, thousands};
use yew::prelude::*;

use super::form::GateForm;
use super::parts::*;
use super::{files, graph};
use crate::results::{PAGE_VIEWS, Results};
use crate::ui::{Choice, Shared, Tone, empty, notice, tabs, text_input};

pub const DIFF_HINT: &str = "Paste the paths, or drop a diff on the page.";

pub fn inputs(form: &GateForm) -> Html {
    let message = GateField::MESSAGE;
    let message_input = text_input(
        message.title,
        "Tags such as [skip-docs] count",
        form.text(message),
        form.setter(message),
    );
    div(
        "gate-form stack",
        [
            sentence(
                "muted",
                "Which projects a CCCL pull request builds, and whether it may merge.",
            ),
            labelled(
                GateField::PATHS.title,
                editor(form, GateField::PATHS, DIFF_HINT, false),
            ),
            files::actions(form, GateField::PATHS, "Open a diff"),
            labelled(message.title, message_input),
        ],
    )
}

pub fn answer(form: &GateForm) -> Html {
    let Preview { report, plan } = match form.repository.changes(form.text(GateField::MESSAGE)) {
        Ok(preview) => preview,
        Err(error) => return div("gate-body", [failure(form, &error)]),
    };
    let jobs = plan.as_ref().map(|plan| thousands(plan.job_count()));
    let choices = [
        Choice::new("projects", "Projects"),
        Choice::new("jobs", "Jobs").with_note(jobs),
    ];
    let on_jobs = form.text(GateField::TAB) == "jobs" || report.projects.is_empty();
    let error = plan.as_ref().and_then(|plan| plan.errors.first());
    let rejection = error
        .zip(form.repository.preview_matrix(Topic::PullRequest))
        .map(|(error, matrix)| failure(form, &matrix.place(error)))
        .unwrap_or_default();
    let content = match plan {
        _ if !on_jobs => div("gate-body gate-projects", projects(form, &report)),
        Some(plan) => jobs_of(form, plan),
        None if form.repository.preview_matrix(Topic::PullRequest).is_none() => empty(
            "The jobs are unknown",
            "Add the matrix under Files to see them.",
        ),
        None => empty(
            "No job runs",
            "A tag in the commit message skips the matrix.",
        ),
    };
    let entry_note = form.inputs.entry_note();
    let entry_note = entry_note
        .map(|note| sentence("muted small", note))
        .unwrap_or_default();
    let chosen = &choices[usize::from(on_jobs)];
    html! {
        <>
            {div("gate-body gate-top", [headline(Tone::Info, &report.summary), merge(&report.merge), rejection, entry_note, notes(Tone::Warning, &report.notes)])}
            if !report.projects.is_empty() {
                {div("gate-tabs", [tabs("Preview", &choices, &chosen.value, form.setter(GateField::TAB))])}
            }
            <div class="gate-tab pane" role="tabpanel" aria-label={&chosen.label}>{content}</div>
        </>
    }
}

fn jobs_of(form: &GateForm, plan: Plan) -> Html {
    let settings = form
        .pairs(GateField::JOBS)
        .fold(Fields::default(), |all, (name, value)| {
            all.with(name, value)
        });
    let lines = |settings: Fields| {
        settings
            .iter()
            .flat_map(|(name, value)| [name, " ", value, "\n"])
            .collect()
    };
    let onsettings = form.setter(GateField::JOBS).reform(lines);
    html! { <Results views={&PAGE_VIEWS} plan={Shared::new(plan)} {settings} {onsettings} /> }
}

fn merge(verdict: &MergeVerdict) -> Html {
    let tone = if verdict.blocked {
        Tone::Error
    } else if verdict.unknown {
        Tone::Warning
    } else {
        Tone::Ok
    };
    let harmless = verdict.tags.iter().filter(|tag| !tag.blocks);
    let skips = harmless.map(|tag| format!("`{}` skips {}.", tag.tag, tag.skips));
    let details = verdict
        .reasons
        .iter()
        .cloned()
        .chain(skips)
        .map(|text| sentence("", &text));
    notice(
        tone,
        div(
            "",
            [sentence("strong", &verdict.summary)]
                .into_iter()
                .chain(details),
        ),
    )
}

fn projects(form: &GateForm, report: &ChangesReport) -> [Html; 4] {
    let of = |build| {
        report
            .projects
            .iter()
            .filter(move |project| project.build == build)
            .map(project)
    };
    let building: Vec<Html> = of(Build::Full).chain(of(Build::Lite)).collect();
    let untouched: Vec<Html> = of(Build::Untouched).collect();
    let (untouched_title, ignored) = (
        counted(untouched.len(), "untouched project"),
        &report.ignored,
    );
    [
        graph::view(form, &report.projects),
        when(!building.is_empty(), || {
            section("Why each builds", [lines(building)])
        }),
        when(!untouched.is_empty(), || {
            folded(&untouched_title, [lines(untouched)])
        }),
        when(!ignored.is_empty(), || {
            folded(
                &counted(ignored.len(), "ignored path"),
                [path_list(ignored, ignored.len())],
            )
        }),
    ]
}

fn project(project: &ChangedProject) -> Html {
    let reason = explained(&project.reason, &project.paths, project.path_count);
    line(graph::build_badge(project.build), &project.label(), reason)
}
