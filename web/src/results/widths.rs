//! Shares the table's width among its columns by what they hold.

use std::fmt::Write;

use fanout_engine::matrix::{Column, Plan};

use crate::ui::Shared;

/// Jobs to measure from the top of the plan, and as many again from all through it.
const SAMPLED: usize = 32;
const LARGE: usize = 200;

// In pixels.
const NARROW_CHARACTER: usize = 6;
pub const ICON: usize = 18;
/// Padding, gaps and a scrollbar.
const BESIDE_COLUMNS: usize = 92;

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

/// Each column's share of the width, in characters.
pub struct Widths([usize; Column::TABLE.len()]);

/// Each column's width in pixels.
pub type Room = [usize; Column::TABLE.len()];

impl Widths {
    pub fn of(plan: &Plan) -> Self {
        let count = plan.job_count();
        let sampled =
            (0..count.min(SAMPLED)).chain((SAMPLED..count).step_by(count.div_ceil(SAMPLED).max(1)));
        let mut text = String::new();
        Self(Column::TABLE.map(|column| {
            let lengths = sampled.clone().map(|index| {
                text.clear();
                column.write(&plan.job(index.into()), &mut text);
                text.len()
            });
            let (least, most, icon) = characters(column);
            (lengths.max().unwrap_or(0) + icon).clamp(least, most)
        }))
    }

    /// Sets `--columns`, for `grid-template-columns`.
    pub fn style(&self) -> String {
        let mut style = String::from("--columns:");
        for (column, share) in Column::TABLE.into_iter().zip(self.0) {
            let least = NARROW_CHARACTER * characters(column).0;
            let _ = write!(style, " minmax({least}px,{share}fr)");
        }
        style
    }

    /// In a table that is `width` pixels wide.
    pub fn room(&self, width: usize) -> Room {
        let least = Column::TABLE.map(|column| NARROW_CHARACTER * characters(column).0);
        let at = |tenths: usize| -> Room {
            std::array::from_fn(|place| least[place].max(self.0[place] * tenths / 10))
        };
        let fits = |room: &Room| room.iter().sum::<usize>() + BESIDE_COLUMNS <= width;
        (0..120).map(at).take_while(fits).last().unwrap_or(least)
    }
}

/// Errs on the wide side.
pub fn pixels(text: &str) -> usize {
    let width = |byte: u8| match byte {
        b'A'..=b'Z' | b'm' | b'w' | b'%' | b'@' => 11,
        _ => 8,
    };
    text.bytes().map(width).sum()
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
