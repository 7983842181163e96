//! The jobs of one row of the review.

use fanout_engine::{JobSign, ReviewRow};
use fanout_syntax::counted;
use yew::prelude::*;

use crate::results::{copy_override, gpu_badge};
use crate::ui::{Shared, Windowed, button};

const ROW_HEIGHT: usize = 28;
const ROWS_IN_SIGHT: usize = 10;

pub fn job_lines(row: &Shared<ReviewRow>) -> Html {
    let (count, drawn, copied) = (row.job_count(), row.clone(), row.clone());
    let line = Callback::from(move |place: usize| {
        let mut jobs = drawn
            .jobs
            .iter()
            .flat_map(|set| set.indices.iter().map(move |&index| (set, index)));
        let Some((set, index)) = jobs.nth(place) else {
            return Html::default();
        };
        let job = set.plan.job(index);
        let (kind, mark) = match set.sign {
            JobSign::Runs => ("runs", ""),
            JobSign::Added => ("added", "+"),
            JobSign::Removed => ("removed", "−"),
            JobSign::Changed => ("changed", "~"),
        };
        html! {
            <div class={classes!("diff-row", kind)} role="listitem" title={job.name()}>
                if !mark.is_empty() { <b role="img" aria-label={kind}>{mark}</b> }
                <span class="truncate spacer"><b>{&*job.project().name}</b>{" "}{job.name()}</span>
                {gpu_badge(&job)}
            </div>
        }
    });
    let to_try = row.jobs_to_try().count();
    let has_added = row.jobs.iter().any(|set| set.sign == JobSign::Added);
    let noun = if has_added { "added job" } else { "job" };
    let onclick = Callback::from(move |()| copy_override(copied.jobs_to_try()));
    html! {
        <div class="review-jobs">
            <div class="pane" style={format!("height:{}px", count.min(ROWS_IN_SIGHT) * ROW_HEIGHT + 2)}>
                <Windowed label={format!("Jobs of {}", row.label)} {count} row_height={ROW_HEIGHT} row={line} />
            </div>
            if to_try > 0 {
                <div class="row">
                    {button("button compact", "Copy as override", onclick)}
                    <span class="muted small">{counted(to_try, noun)}</span>
                </div>
            }
        </div>
    }
}
