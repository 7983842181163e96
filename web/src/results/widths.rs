//! Shares the table's width among its columns by what they hold.

use std::fmt::Write;

use fanout_core::plan::Plan;
use fanout_core::view::Column;

use crate::ui::Shared;

/// Jobs to measure from the top of the plan, and as many again from all through it.
const SAMPLED: usize = 32;
const LARGE: usize = 200;
const PIXELS_PER_CHARACTER: usize = 6;
/// Enough for capitals and bold type.
const PIXELS_PER_WIDE_CHARACTER: usize = 9;

/// Changes when the columns should be measured again. One edit hardly changes a large plan, and
/// new widths would lay out every row.
pub fn measured_as(plan: &Shared<Plan>) -> impl PartialEq + use<> {
    let count = plan.job_count();
    (
        plan.workflows.clone(),
        count.checked_ilog2(),
        (count < LARGE).then(|| plan.clone()),
    )
}

/// A value for `grid-template-columns`.
pub fn column_widths(plan: &Plan) -> String {
    let count = plan.job_count();
    let sampled =
        (0..count.min(SAMPLED)).chain((SAMPLED..count).step_by(count.div_ceil(SAMPLED).max(1)));
    let (mut widths, mut text) = (String::new(), String::new());
    for column in Column::TABLE {
        let lengths = sampled.clone().map(|index| {
            text.clear();
            column.write(&plan.job(index), &mut text);
            text.len()
        });
        let (least, most, icon) = characters(column);
        let share = (lengths.max().unwrap_or(0) + icon).clamp(least, most);
        let _ = write!(
            widths,
            " minmax({}px,{share}fr)",
            PIXELS_PER_CHARACTER * least
        );
    }
    widths
}

/// Whether the text may not fit the column at its narrowest.
pub fn may_overflow(column: Column, text: &str) -> bool {
    let (least, _, icon) = characters(column);
    PIXELS_PER_WIDE_CHARACTER * text.len() > PIXELS_PER_CHARACTER * (least - icon)
}

/// The fewest and the most characters that a column is given, and those that its icon takes.
fn characters(column: Column) -> (usize, usize, usize) {
    match column {
        Column::Project => (9, 21, 1),
        Column::Job => (12, 19, 4),
        Column::Host => (13, 13, 0),
        Column::Runner => (22, 38, 1),
        Column::Options => (8, 14, 0),
        Column::Sm => (7, 8, 0),
        Column::Device => (7, 11, 0),
        _ => (7, 7, 0),
    }
}
