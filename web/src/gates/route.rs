//! Routing: the tier, selectors, contexts and legs of an event.

use fanout_core::report::{RequiredContext, RouteReport, RoutedLane, SelectorCause};
use fanout_engine::gates::{
    AUTHORS, ChangedPaths, ContextResults, EVENTS, GateResult, Scenario, TRAITS, suppose,
};
use fanout_engine::syntax::counted;
use yew::prelude::*;

use super::files;
use super::parts::*;
use super::preview::DIFF_HINT;
use super::work::{self, Field, Work};
use crate::ui::{Choice, Tone, badge, notice, prose, select};

const NO_DIFF: &str = "no-diff";
const CONCLUSIONS: [&str; 4] = ["success", "failure", "skipped", "absent"];

fn scenario(work: &Work) -> Scenario<'_> {
    Scenario {
        event: work.text(work::EVENT),
        author: work.text(work::AUTHOR),
        traits: work.text(work::TRAITS),
    }
}

pub fn form(work: &Work) -> Html {
    let choose = |field: Field, options: &[(&'static str, &'static str)]| {
        let choices: Vec<Choice> = options
            .iter()
            .map(|&(value, label)| Choice::new(value, label))
            .collect();
        select(field.title, &choices, work.text(field), work.setter(field))
    };
    let scenario = scenario(work);
    let traits = || {
        div(
            "gate-checks",
            TRAITS.map(|(word, label)| checkbox(work, work::TRAITS, word, label)),
        )
    };
    let diff = || {
        let paths = labelled(work::DIFF.title, editor(work, work::DIFF, DIFF_HINT, false));
        div(
            "stack",
            [paths, files::actions(work, work::DIFF, "Open a diff")],
        )
    };
    div(
        "gate-form stack",
        [
            sentence(
                "muted",
                "What an event and its diff run under tiers, selectors and lanes.",
            ),
            choose(work::EVENT, &EVENTS),
            when(scenario.is_pull_request(), || {
                div("stack", [choose(work::AUTHOR, &AUTHORS), traits()])
            }),
            when(!scenario.has(NO_DIFF), diff),
            checkbox(work, work::TRAITS, NO_DIFF, "The diff is unknown"),
        ],
    )
}

fn compute(work: &Work) -> GateResult<RouteReport> {
    let (rules, scenario) = (work.rules()?, scenario(work));
    let diff = (!scenario.has(NO_DIFF)).then(|| ChangedPaths::read(work.input(work::DIFF)));
    let mut report = rules.route(&scenario.event(&rules), diff.transpose()?.as_ref(), None)?;
    let lines = work.pairs(work::RESULTS);
    let results: ContextResults = lines
        .map(|(result, name)| (name.to_owned(), result.to_owned()))
        .collect();
    suppose(&mut report, &results);
    Ok(report)
}

pub fn answer(work: &Work) -> Html {
    let report = match compute(work) {
        Ok(report) => report,
        Err(error) => return div("gate-body", [failure(work, &error)]),
    };
    let legs = match report.lanes[..] {
        [] => sentence(
            "muted",
            "Add `ci-lanes.json` under Files to see which legs build.",
        ),
        _ => report.lanes.iter().map(lane).collect(),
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
            section("Legs", [legs]),
            selectors(&report),
            when(!work.is_fixed(), || contexts(work, &report)),
        ],
    )
}

fn lane(lane: &RoutedLane) -> Html {
    let legs = lane.legs.iter().map(|leg| {
        let state = if leg.builds {
            badge(Tone::Ok, "builds")
        } else {
            quiet_badge("not built")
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
    line(badge(Tone::Ok, "set"), &cause.selector, reason)
}

fn contexts(work: &Work, report: &RouteReport) -> Html {
    let tone = if report.may_merge == Some(true) {
        Tone::Ok
    } else {
        Tone::Error
    };
    let verdict = notice(tone, prose(report.merge_notice().unwrap_or_default()));
    let rows = lines(report.contexts.iter().map(|one| context(work, one)));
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

fn context(work: &Work, context: &RequiredContext) -> Html {
    let others = work
        .pairs(work::RESULTS)
        .filter(|(_, name)| *name != context.name);
    let others: String = others
        .flat_map(|(result, name)| [result, " ", name, "\n"])
        .collect();
    let name = context.name.clone();
    let choose = work
        .setter(work::RESULTS)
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
        badge(Tone::Info, "owed")
    } else {
        quiet_badge("not owed")
    };
    line(
        state,
        &context.name,
        div("row", [result, problem.unwrap_or_default()]),
    )
}
