//! Routing: the tier, selectors, contexts and legs of an event.

use fanout_engine::Topic;
use fanout_gates::{AUTHORS, ContextResults, EVENTS, GateResult, Scenario, TRAITS, suppose};
use fanout_gates::{RequiredContext, RouteReport, RoutedLane, SelectorCause};
use fanout_model::{GATE_TERMS, GateField, NO_DIFF};
use fanout_syntax::counted;
use yew::prelude::*;

use super::files;
use super::form::GateForm;
use super::parts::*;
use crate::ui::{Choice, Tone, badge, notice, prose, select};

const CONCLUSIONS: [&str; 4] = ["success", "failure", "skipped", "absent"];

fn scenario(form: &GateForm) -> Scenario<'_> {
    Scenario {
        event: form.text(GateField::EVENT),
        author: form.text(GateField::AUTHOR),
        traits: form.text(GateField::TRAITS),
    }
}

pub fn inputs(form: &GateForm) -> Html {
    let choose = |field: GateField, options: &[(&'static str, &'static str)]| {
        let choices: Vec<Choice> = options
            .iter()
            .map(|&(value, label)| Choice::new(value, label))
            .collect();
        select(field.title, &choices, form.text(field), form.setter(field))
    };
    let scenario = scenario(form);
    let traits = || {
        div(
            "gate-checks",
            TRAITS.map(|(word, label)| checkbox(form, GateField::TRAITS, word, label)),
        )
    };
    let diff = || {
        let paths = labelled(
            GateField::DIFF.title,
            editor(
                form,
                GateField::DIFF,
                "Paste the paths, or drop a diff on the page.",
                false,
            ),
        );
        div(
            "stack",
            [paths, files::actions(form, GateField::DIFF, "Open a diff")],
        )
    };
    div(
        "gate-form stack",
        [
            sentence(
                "muted",
                "What an event and its diff run under tiers, selectors and lanes.",
            ),
            choose(GateField::EVENT, &EVENTS),
            when(scenario.is_pull_request(), || {
                div("stack", [choose(GateField::AUTHOR, &AUTHORS), traits()])
            }),
            when(!scenario.has(NO_DIFF), diff),
            checkbox(form, GateField::TRAITS, NO_DIFF, "The diff is unknown"),
            folded("What the words mean", [terms(GATE_TERMS)]),
        ],
    )
}

fn compute(form: &GateForm) -> GateResult<RouteReport> {
    let event = scenario(form).event(&form.repository.routing_rules(Topic::Routing)?);
    let mut report = form.repository.route(&event, None)?;
    let lines = form.pairs(GateField::RESULTS);
    let results: ContextResults = lines
        .map(|(result, name)| (name.to_owned(), result.to_owned()))
        .collect();
    suppose(&mut report, &results);
    Ok(report)
}

/// `failing_leg` is for the lesson, which knows how a build ended.
pub fn answer(form: &GateForm, failing_leg: Option<&str>) -> Html {
    let report = match compute(form) {
        Ok(report) => report,
        Err(error) => return div("gate-body", [failure(form, &error)]),
    };
    let legs = match report.lanes[..] {
        [] => sentence(
            "muted",
            "Add `ci-lanes.json` under Files to see which legs build.",
        ),
        _ => report
            .lanes
            .iter()
            .map(|one| lane(one, failing_leg))
            .collect(),
    };
    div(
        "gate-body",
        [
            div(
                "",
                [
                    headline(Tone::Info, &report.summary),
                    sentence("muted", &report.tier_reason),
                ],
            ),
            report
                .cut_notice()
                .map(|text| notice(Tone::Warning, prose(text)))
                .unwrap_or_default(),
            notes(Tone::Warning, &report.notes),
            section("Legs", [legs]),
            selectors(&report),
            when(!form.is_fixed(), || contexts(form, &report)),
        ],
    )
}

fn lane(lane: &RoutedLane, failing_leg: Option<&str>) -> Html {
    let legs = lane.legs.iter().map(|leg| {
        let state = match leg.builds {
            true if failing_leg == Some(leg.name.as_str()) => badge(Tone::Error, "fails"),
            true => lit_badge("builds"),
            false => quiet_badge("not built"),
        };
        line(state, &leg.name, prose(&leg.reason))
    });
    let liveness = format!(
        "{} {}",
        if lane.live { "Live." } else { "Not live." },
        lane.reason
    );
    div(
        "",
        [
            div(
                "row gate-group",
                [
                    plain("h4", "", &lane.workflow),
                    sentence("muted", &liveness),
                ],
            ),
            lines(legs),
        ],
    )
}

fn selectors(report: &RouteReport) -> Html {
    let unset = report.selectors.iter().filter(|selector| !selector.1);
    let unset: Vec<Html> = unset.map(|selector| quiet_badge(&selector.0)).collect();
    let set = &report.selector_causes;
    section(
        "Selectors",
        [
            sentence("muted", &report.mode_reason),
            when(!set.is_empty(), || lines(set.iter().map(selector))),
            when(!unset.is_empty(), || {
                div(
                    "row",
                    [plain("span", "muted", "Not set:")]
                        .into_iter()
                        .chain(unset),
                )
            }),
        ],
    )
}

fn selector(cause: &SelectorCause) -> Html {
    let reason = explained(&cause.reason, &cause.paths, cause.path_count);
    line(lit_badge("set"), &cause.selector, reason)
}

fn contexts(form: &GateForm, report: &RouteReport) -> Html {
    let tone = if report.may_merge == Some(true) {
        Tone::Ok
    } else {
        Tone::Error
    };
    let verdict = notice(tone, prose(report.merge_notice().unwrap_or_default()));
    let rows = lines(report.contexts.iter().map(|one| context(form, one)));
    let owed = report
        .contexts
        .iter()
        .filter(|context| context.owed)
        .count();
    let title = format!(
        "{owed} of {} owed; try their results",
        counted(report.contexts.len(), "named context")
    );
    section(
        "Contexts",
        [
            sentence("muted", &report.owes),
            folded(&title, [rows, verdict]),
        ],
    )
}

fn context(form: &GateForm, context: &RequiredContext) -> Html {
    let others = form
        .pairs(GateField::RESULTS)
        .filter(|(_, name)| *name != context.name);
    let others: String = others
        .flat_map(|(result, name)| [result, " ", name, "\n"])
        .collect();
    let name = context.name.clone();
    let choose = form
        .setter(GateField::RESULTS)
        .reform(move |result| format!("{others}{result} {name}"));
    let choices = CONCLUSIONS.map(|name| Choice::new(name, name));
    let label = format!("Result of {}", context.name);
    let result = select(
        &label,
        &choices,
        context.result.as_deref().unwrap_or_default(),
        choose,
    );
    let problem = context
        .problem
        .as_ref()
        .map(|problem| sentence("tone-error", problem));
    let state = if context.owed {
        lit_badge("owed")
    } else {
        quiet_badge("not owed")
    };
    line(
        state,
        &context.name,
        div("row", [result, problem.unwrap_or_default()]),
    )
}
