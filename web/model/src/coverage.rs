//! Jobs counted along two columns, with the reason for each empty cell.

use fanout_matrix::{Answer, Cause, Column, FilterTerm, Plan, Spec, Tally, answer_in, lost_job};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub jobs: usize,
    pub gpu_jobs: usize,
    /// Jobs that entries name and an exclusion takes.
    pub excluded: usize,
    /// Jobs that entries name and a project filter takes.
    pub filtered: usize,
}

impl Cell {
    /// Why it is empty, in two words or so; [`Coverage::why`] has the whole story.
    pub fn gap(&self) -> Option<&'static str> {
        match self {
            Self { jobs: 1.., .. } => None,
            Self { excluded: 1.., .. } => Some("excluded"),
            Self { filtered: 1.., .. } => Some("filtered out"),
            _ => Some("no entry"),
        }
    }
}

pub struct Coverage {
    pub axes: [Column; 2],
    /// In natural order. Show each through [`Column::label`]. There may be thousands.
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// The most jobs in one cell.
    pub fullest: usize,
    cells: FxHashMap<(usize, usize), Cell>,
}

impl Coverage {
    pub fn new(plan: &Plan, row_axis: Column, column_axis: Column) -> Self {
        let (mut rows, mut columns) = (Tally::default(), Tally::default());
        let mut cells = FxHashMap::<_, Cell>::default();
        let mut count = |job: &Spec, add: &dyn Fn(&mut Cell)| {
            let place = (
                rows.place(|out| row_axis.write(job, out)),
                columns.place(|out| column_axis.write(job, out)),
            );
            add(cells.entry(place).or_default());
        };
        for job in plan.jobs() {
            count(&job, &|cell| {
                cell.jobs += 1;
                cell.gpu_jobs += usize::from(job.job_type().on_gpu);
            });
        }
        for loss in &plan.losses {
            for &job in &loss.jobs {
                count(
                    &lost_job(plan, loss.combination, job),
                    &|cell| match loss.cause {
                        Cause::Rule(_) => cell.excluded += 1,
                        Cause::Filter | Cause::NoGpu => cell.filtered += 1,
                    },
                );
            }
        }
        let (row_ranks, column_ranks) = (rows.ranks(), columns.ranks());
        Self {
            axes: [row_axis, column_axis],
            rows: rows.into_sorted(),
            columns: columns.into_sorted(),
            fullest: cells.values().map(|cell| cell.jobs).max().unwrap_or(0),
            cells: cells
                .into_iter()
                .map(|((row, column), cell)| ((row_ranks[row], column_ranks[column]), cell))
                .collect(),
        }
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell {
        self.cells.get(&(row, column)).copied().unwrap_or_default()
    }

    /// The jobs of a cell, or why it has none.
    pub fn why(&self, plan: &Plan, row: usize, column: usize) -> Answer {
        let term = |axis: Column, texts: &[String], at: usize| {
            FilterTerm::Value(axis, texts.get(at).cloned().unwrap_or_default())
        };
        answer_in(
            plan,
            &[
                term(self.axes[0], &self.rows, row),
                term(self.axes[1], &self.columns, column),
            ],
        )
    }
}
