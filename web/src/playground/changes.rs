//! The jobs that differ from those of the file as it was loaded.

use fanout_engine::Diff;
use fanout_engine::matrix::{Job, JobIndex, Plan};
use fanout_engine::syntax::thousands;
use yew::prelude::*;

use crate::results::{gpu_badge, section};
use crate::ui::{Shared, Tone, Windowed, button, copy, empty, notice, prose};

const ROW_HEIGHT: usize = 28;
const MOST_LINES: usize = 50;

#[derive(Properties, PartialEq)]
pub struct ChangesProps {
    /// The plan to compare with.
    pub old: Shared<Plan>,
    pub plan: Shared<Plan>,
    pub workflow: AttrValue,
    /// Makes the matrix as it is now the one to compare with. None while it is unedited.
    pub onrebase: Option<Callback<()>>,
}

#[component]
pub fn Changes(props: &ChangesProps) -> Html {
    let plan = props.plan.clone();
    let old = props.old.clone();
    let diff = Shared::new(Diff::new(&old, &plan));
    if !diff.is_known() {
        return empty(
            &diff.headline(),
            "A side with errors has no jobs to compare, so none counts as removed.",
        );
    }
    let count = diff.added.len() + diff.removed.len();
    if count == 0 && diff.pools.is_empty() {
        return empty(
            &diff.headline(),
            "Edit the matrix, or paste another version over it, to see the jobs that come and go.",
        );
    }
    let sides = (diff.clone(), old.clone(), plan.clone());
    let copy_markdown = Callback::from(move |()| {
        copy(
            sides.0.markdown(&sides.1, &sides.2),
            "Copied the diff as Markdown.".into(),
        )
    });
    let compared = format!(
        "`{}` as loaded, against `{}` now.",
        old.workflows.join(", "),
        props.workflow
    );
    let head = html! { <><p class="strong">{diff.headline()}</p><p>{prose(&compared)}</p></> };
    let rows = rows(&diff);
    let row = Callback::from(move |at: usize| match rows[at] {
        (true, index) => job_row("added", "+", plan.job(index)),
        (false, index) => job_row("removed", "−", old.job(index)),
    });
    html! {
        <>
            <div class="answer">{notice(Tone::Info, head)}</div>
            {overview(&diff)}
            <Windowed label="Jobs added and removed" {count} row_height={ROW_HEIGHT} {row} />
            <div class="footnote row">
                {button("button compact", "Copy as Markdown", copy_markdown)}
                if let Some(rebase) = props.onrebase.clone() { {button("button compact", "Compare from here on", rebase)} }
            </div>
        </>
    }
}

/// Whether each job is added, and its place in its plan. A job follows the one that it replaces.
fn rows(diff: &Diff) -> Vec<(bool, JobIndex)> {
    let mut rows = Vec::new();
    for change in &diff.changes {
        for at in 0..change.removed.len().max(change.added.len()) {
            rows.extend(change.removed.get(at).map(|&index| (false, index)));
            rows.extend(change.added.get(at).map(|&index| (true, index)));
        }
    }
    rows
}

fn overview(diff: &Diff) -> Html {
    let more = |count: usize| {
        let rest = count.checked_sub(MOST_LINES).filter(|&rest| rest > 0)?;
        Some(Html::from(format!("And {} more.", thousands(rest))))
    };
    let changes = diff
        .changes
        .iter()
        .take(MOST_LINES)
        .map(|change| html! { <p>{prose(&change.sentence)}</p> });
    let pools = diff.pools.iter().take(MOST_LINES).map(|pool| {
        let counts = format!("{} → {}", thousands(pool.before), thousands(pool.after));
        html! { <p class="pool-change number"><span>{&pool.runner}</span><span class="muted">{counts}</span><b>{pool.delta()}</b></p> }
    });
    let unchanged = diff
        .pools
        .is_empty()
        .then(|| "Every pool keeps its number of jobs.".into());
    html! {
        <div class="diff-overview" tabindex="0" role="group" aria-label="The changes, summed up">
            {section("What changed", changes.chain(more(diff.changes.len())).collect())}
            {section("Runner pools", pools.chain(more(diff.pools.len())).chain(unchanged).collect())}
        </div>
    }
}

fn job_row(kind: &'static str, sign: &'static str, job: Job) -> Html {
    html! {
        <div class={classes!("diff-row", kind)} role="listitem" title={job.name()}>
            <b role="img" aria-label={kind}>{sign}</b>
            <span class="truncate spacer"><b>{&*job.project().name}</b>{" "}{job.name()}</span>
            {gpu_badge(&job)}
        </div>
    }
}
