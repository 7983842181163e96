//! The release cut.

use fanout_gates::{CutLeg, CutReport, LegState};
use fanout_model::GateField;
use fanout_syntax::counted;
use yew::prelude::*;

use super::files;
use super::form::GateForm;
use super::parts::*;
use crate::ui::{Tone, badge, prose, snippet, text_input};

const RUNS_SHOWN: usize = 200;

pub fn inputs(form: &GateForm) -> Html {
    let sha = GateField::SHA;
    let sha_input = text_input(
        sha.title,
        "The release pull request's base, in full",
        form.text(sha),
        form.setter(sha),
    );
    let hint = "Paste the output, or drop its files on the page.";
    div(
        "gate-form stack",
        [
            sentence(
                "muted",
                "Whether every candidate leg was seen green on the exact commit.",
            ),
            labelled(sha.title, div("gate-sha", [sha_input])),
            labelled(
                GateField::EVIDENCE.title,
                editor(form, GateField::EVIDENCE, hint, true),
            ),
            files::actions(form, GateField::EVIDENCE, "Add a file"),
        ],
    )
}

pub fn answer(form: &GateForm) -> Html {
    let has_evidence = !form.text(GateField::EVIDENCE).trim().is_empty();
    let report = match form.repository.cut() {
        Ok(report) => report,
        Err(error) => {
            let refusal = headline(Tone::Error, "The cut is refused: an input cannot be used.");
            return div("gate-body", [refusal, failure(form, &error)]);
        }
    };
    let workflows = report
        .legs
        .chunk_by(|one, next| one.workflow == next.workflow);
    let collect = [
        sentence(
            "muted",
            "Run this in a clone, with `gh` and `jq`. Then add `runs.json` and `jobs.json` here.",
        ),
        snippet(
            "commands that collect the run data",
            &report.collect.join("\n"),
        ),
    ];
    div(
        "gate-body",
        [
            headline(
                if report.green { Tone::Ok } else { Tone::Error },
                &report.summary,
            ),
            notes(Tone::Warning, &report.warnings),
            when(!has_evidence, || {
                section("Collect the run data", collect.clone())
            }),
            section("Legs", workflows.map(workflow)),
            commands(
                "Dispatch what is missing",
                "dispatch commands",
                &report.dispatch,
            ),
            commands("Wait for what is running", "watch commands", &report.watch),
            passed_over(&report),
            when(has_evidence, || folded("Collect the run data", collect)),
        ],
    )
}

fn workflow(legs: &[CutLeg]) -> Html {
    let leg = |leg: &CutLeg| {
        let tone = match leg.state {
            LegState::Green => Tone::Ok,
            LegState::Pending => Tone::Info,
            LegState::Red => Tone::Error,
            LegState::Skipped | LegState::Absent => Tone::Warning,
        };
        line(badge(tone, leg.state.name()), &leg.job, prose(&leg.reason))
    };
    div(
        "",
        [
            plain("h4", "gate-group", &legs[0].workflow),
            lines(legs.iter().map(leg)),
        ],
    )
}

fn commands(title: &str, what: &str, commands: &[String]) -> Html {
    when(!commands.is_empty(), || {
        section(title, [snippet(what, &commands.join("\n"))])
    })
}

fn passed_over(report: &CutReport) -> Html {
    let runs = &report.passed_over;
    let rows = runs.iter().take(RUNS_SHOWN).map(|run| {
        line(
            plain("span", "mono", &run.run),
            run.workflow.as_deref().unwrap_or("any workflow"),
            prose(&run.reason),
        )
    });
    let more = when(runs.len() > RUNS_SHOWN, || {
        sentence(
            "muted",
            "Only the newest are shown; `fanout cut` lists all.",
        )
    });
    let title = format!("{} passed over", counted(runs.len(), "run"));
    // They are the explanation when a leg is absent, and otherwise a detail.
    when(!runs.is_empty(), || {
        match report.legs.iter().any(|leg| leg.state == LegState::Absent) {
            true => section(&title, [lines(rows), more]),
            false => folded(&title, [lines(rows), more]),
        }
    })
}
