//! One row of the job table. Rows are keyed by their job, so an edit or a scroll redraws only new ones.

use fanout_engine::matrix::{Column, Job, JobIndex, Plan, Role};
use fanout_engine::syntax::counted;
use fanout_engine::{JobTable, TableRow};
use yew::prelude::*;

use super::ViewProps;

use super::widths::{ICON, Room, pixels};
use crate::ui::Shared;

pub const CHOSEN_ROW_ID: &str = "chosen-job";

/// All that a row is drawn from.
pub struct Rows {
    pub table: Shared<JobTable>,
    pub view: ViewProps,
    pub chosen: Option<JobIndex>,
    /// Of the rows that show the chosen job, the one that the keyboard is on.
    pub chosen_row: Option<usize>,
    pub room: Room,
}

impl Rows {
    pub fn draw(&self, at: usize) -> Html {
        let (rows, view) = (&self.table.rows[at..], &self.view);
        let (key, number) = (row_key(rows, &view.plan), (at + 2).to_string());
        match rows[0] {
            TableRow::Heading { ref title, jobs } => html! {
                <div {key} class="job-row heading" role="row" aria-rowindex={number}>
                    <div class="long" role="gridcell"><b>{title}</b><span class="muted">{counted(jobs, "job")}</span></div>
                </div>
            },
            TableRow::Job { index, is_context } => {
                let (job, is_chosen, clicked) = (
                    view.plan.job(index),
                    self.chosen == Some(index),
                    view.clone(),
                );
                let class = classes!(
                    "job-row",
                    job.role.name(),
                    job.job_type().on_gpu.then_some("gpu"),
                    is_context.then_some("context"),
                    view.mark(index, self.chosen)
                );
                html! {
                    <div {key} id={(self.chosen_row == Some(at)).then_some(CHOSEN_ROW_ID)} {class} role="row" aria-rowindex={number}
                        title={format!("{} {}\n{}", job.project().name, job.name(), job.runner())}
                        aria-selected={if is_chosen { "true" } else { "false" }}
                        onclick={move |_| clicked.choose((!is_chosen).then_some(index))}>
                        <Cells cells={self.cells(job)} />
                    </div>
                }
            }
        }
    }

    fn cells(&self, job: Job) -> [Cell; Column::TABLE.len()] {
        std::array::from_fn(|place| {
            let column = Column::TABLE[place];
            let has_icon = match column {
                Column::Job => job.role == Role::Consumer,
                Column::Runner => job.job_type().on_gpu,
                _ => false,
            };
            let text = column.text(&job);
            let is_long = pixels(&text) + usize::from(has_icon) * ICON > self.room[place];
            Cell { text, is_long }
        })
    }
}

/// For the first of `rows`. No two rows of a table may share one.
fn row_key(rows: &[TableRow], plan: &Plan) -> String {
    match rows[0] {
        TableRow::Heading { .. } => format!("heading {}", row_key(&rows[1..], plan)),
        TableRow::Job {
            is_context: true, ..
        } => format!("context {}", row_key(&rows[1..], plan)),
        TableRow::Job { index, .. } => {
            let job = plan.job(index);
            format!(
                "{:x} {}\0{}",
                job.link_key(),
                job.job_type().key,
                job.group().name
            )
        }
    }
}

#[derive(PartialEq)]
struct Cell {
    text: String,
    /// It may not fit its column.
    is_long: bool,
}

#[derive(Properties, PartialEq)]
struct CellsProps {
    cells: [Cell; Column::TABLE.len()],
}

/// Text alone, with the icons left to the styles.
#[component]
fn Cells(CellsProps { cells }: &CellsProps) -> Html {
    let cells = Column::TABLE.iter().zip(cells).map(|(column, Cell { text, is_long })| {
        let class = is_long.then_some("long");
        html! { <div {class} role="gridcell" data-column={column.name()}>if !text.is_empty() { {text} }</div> }
    });
    cells.collect()
}
