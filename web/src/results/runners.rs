//! Runner pools as bars, and how near the plan comes to GitHub's limits.

use fanout_matrix::{Gauge, Plan, Pool, github_limits, runner_pools};
use fanout_model::{JobsMark, RunDisplay};
use fanout_syntax::{Order, thousands};
use yew::prelude::*;

use super::ViewProps;
use super::parts::{section, status_badge};
use crate::ui::{Icon, Tone, badge, button, icon, prose};

const MOST_BARS: usize = 100;

pub fn runners(plan: &Plan, view: &ViewProps, run: Option<&RunDisplay>) -> Html {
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
            {run.map(|run| times(run, &pools, view))}
            {section(&title, bars.collect())}
            {section("GitHub's limits", limits.iter().take(MOST_BARS).map(gauge).collect())}
        </div>
    }
}

/// The pools by their time, the longest first, with the jobs that are not green.
fn times(run: &RunDisplay, pools: &[Pool], view: &ViewProps) -> Html {
    let marks = run.pool_marks();
    let seconds = |mark: &JobsMark| (mark.total.seconds + mark.total.estimated_seconds) as usize;
    let mut timed: Vec<_> = pools
        .iter()
        .filter_map(|pool| Some((pool, marks.get(&pool.runner)?)))
        .collect();
    timed.order_by_key(|(_, mark)| std::cmp::Reverse(seconds(mark)));
    let most = timed.first().map_or(0, |(_, mark)| seconds(mark));
    let bars = timed.iter().take(MOST_BARS).map(|(pool, mark)| {
        let trouble = mark.worst.filter(|_| mark.trouble().is_some());
        let label = html! { <>{pool_label(pool, view)}{trouble.map(|(status, count)| status_badge(status, Some(count)))}</> };
        bar(if pool.has_gpu { "timed gpu" } else { "timed" }, label, seconds(mark), most, mark.total.short_label())
    });
    let chain = run.times.as_ref().and_then(|times| times.longest_chain());
    html! {
        <>
            if !timed.is_empty() { {section("Time by runner pool", bars.collect())} }
            {chain.map(|chain| section("Longest chain", html! { <p>{chain.summary}</p> }))}
        </>
    }
}

fn pool_label(pool: &Pool, view: &ViewProps) -> Html {
    let show_jobs = view.opener("jobs", "filter", &format!("runner:{}", pool.runner));
    html! { <>{button("link-button", &pool.runner, show_jobs)}{pool.has_gpu.then(|| icon(Icon::GPU))}</> }
}

fn pool(pool: &Pool, most: usize, view: &ViewProps) -> Html {
    let label = pool_label(pool, view);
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
