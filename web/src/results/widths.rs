//! Shares the table's width among its columns by what they hold.

use std::fmt::Write;

use fanout_core::plan::Plan;
use fanout_core::view::Column;

/// Jobs to measure from the top of the plan, and as many again from all through it.
const SAMPLED: usize = 32;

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
        let _ = write!(widths, " minmax({}px,{share}fr)", 6 * least);
    }
    widths
}

/// The fewest and the most characters that a column is given, and those that its icon takes.
fn characters(column: Column) -> (usize, usize, usize) {
    match column {
        Column::Project => (9, 19, 1),
        Column::Job => (12, 20, 4),
        Column::Host => (9, 13, 4),
        Column::Runner => (24, 40, 1),
        Column::Options => (8, 20, 0),
        Column::Sm => (7, 8, 0),
        Column::Device => (7, 11, 2),
        _ => (7, 7, 0),
    }
}
