//! Runner pools as bars, and how near the plan comes to GitHub's limits.

use fanout_engine::matrix::{Gauge, Plan, Pool, github_limits, runner_pools};
use fanout_engine::syntax::thousands;
use yew::prelude::*;

use super::ViewProps;
use super::parts::section;
use crate::ui::{Icon, Tone, badge, button, icon, prose};

const MOST_BARS: usize = 100;

pub fn runners(plan: &Plan, view: &ViewProps) -> Html {
    let pools = runner_pools(plan);
    let Some(busiest) = pools.first() else {
        return view.no_jobs();
    };
    let title = match pools.len() {
        count if count > MOST_BARS => format!(
            "Jobs in the {MOST_BARS} busiest of {} runner pools",
            thousands(count)
        ),
        _ => "Jobs by runner pool".into(),
    };
    let bars = pools
        .iter()
        .take(MOST_BARS)
        .map(|one| pool(one, busiest.jobs, view));
    let limits = github_limits(plan);
    html! {
        <div class="scroll padded stack runners">
            {section(&title, bars.collect())}
            {section("GitHub's limits", limits.iter().take(MOST_BARS).map(gauge).collect())}
        </div>
    }
}

fn pool(pool: &Pool, most: usize, view: &ViewProps) -> Html {
    let show_jobs = view.opener("jobs", "filter", &format!("runner:{}", pool.runner));
    let label = html! { <>{button("link-button", &pool.runner, show_jobs)}{pool.has_gpu.then(|| icon(Icon::GPU))}</> };
    bar(
        if pool.has_gpu { "gpu" } else { "" },
        label,
        pool.jobs,
        most,
        thousands(pool.jobs),
    )
}

fn gauge(gauge: &Gauge) -> Html {
    let label = html! {
        <>
            <span class="sentence-case">{gauge.what}</span>
            {gauge.is_passed().then(|| badge(Tone::Error, "Over"))}
            <span class="muted small truncate where">{prose(&gauge.place.replace('`', ""))}</span>
        </>
    };
    let figure = format!("{} of {}", thousands(gauge.used), thousands(gauge.limit));
    bar(
        if gauge.is_passed() {
            "gauge passed"
        } else {
            "gauge"
        },
        label,
        gauge.used,
        gauge.limit,
        figure,
    )
}

fn bar(kind: &'static str, label: Html, value: usize, full: usize, figure: String) -> Html {
    let percent = (100 * value.min(full) as u64).div_ceil(full.max(1) as u64);
    html! {
        <div class={classes!("bar", kind)}>
            <div class="bar-label">{label}</div>
            <div class="bar-track"><div style={format!("width:{percent}%")} /></div>
            <div class="number">{figure}</div>
        </div>
    }
}
