//! One row of the job table. Rows are keyed by their job, so an edit or a scroll redraws only new ones.

use std::rc::Rc;

use fanout_model::{JobSection, SheetRow, SheetRows};
use fanout_syntax::counted;
use yew::prelude::*;

use super::ViewProps;
use super::cells::{Cells, DrawnCell};
use super::folding::Folding;
use super::header::LongestTexts;
use super::parts::status_badge;
use crate::ui::{Icon, Shared, icon};

pub const ACTIVE_ROW_ID: &str = "active-job-row";

/// All that a row is drawn from.
pub struct Rows {
    pub view: ViewProps,
    pub sections: Shared<Vec<JobSection>>,
    /// The most jobs in a section.
    pub fullest: usize,
    pub table: Shared<SheetRows>,
    /// Takes note of each cell that is drawn.
    pub longest: Rc<LongestTexts>,
    pub folding: UseStateHandle<Folding>,
    pub chosen: Option<usize>,
    /// The row that the keyboard is on.
    pub active: Option<usize>,
}

impl Rows {
    pub fn draw(&self, at: usize) -> Html {
        match self.table.rows[at] {
            SheetRow::Heading { section, is_open } => self.heading(Some(at), section, is_open),
            SheetRow::Job(job) => self.job(at, job, self.key(job), None),
            SheetRow::Context(job) => {
                let child = self.table.rows[at + 1].job().unwrap_or(job);
                self.job(
                    at,
                    job,
                    format!("above {}", self.key(child)),
                    Some("context"),
                )
            }
        }
    }

    /// No two rows may share one, though two jobs that CI runs twice share a link's key.
    fn key(&self, job: usize) -> String {
        let source = &self.view.sheet.source;
        let (key, name) = (source.key(job), source.name(job));
        format!("{key:x} {name}\0{}", source.graph_heading(job))
    }

    fn id(&self, at: usize) -> Option<&'static str> {
        (self.active == Some(at)).then_some(ACTIVE_ROW_ID)
    }

    /// The heading of the group that a job's row is in, to keep in sight while the group scrolls.
    pub fn heading_above(&self, at: usize) -> Option<Html> {
        self.table.rows.get(at)?.job()?;
        let section = self.table.rows[..at]
            .iter()
            .rev()
            .find_map(|row| match row {
                SheetRow::Heading { section, .. } => Some(*section),
                _ => None,
            });
        Some(self.heading(None, section?, true))
    }

    /// Without a row of its own, it is a copy that lies over the rows.
    fn heading(&self, at: Option<usize>, place: usize, is_open: bool) -> Html {
        let (sheet, section) = (&self.view.sheet, &self.sections[place]);
        let (folding, sections) = (self.folding.clone(), self.sections.clone());
        let onclick = move |_| folding.set(folding.with(&sections[place], !is_open));
        let totals = sheet.totals(section).into_iter();
        let statuses = sheet.status_counts(&section.jobs).into_iter();
        let percent = |jobs: usize| format!("width:{}%", (100 * jobs).div_ceil(self.fullest));
        html! {
            <div key={format!("heading {place}")} id={at.and_then(|at| self.id(at))} role="row"
                class={classes!(at.map(|_| "job-row"), "heading")} aria-rowindex={at.map(|at| (at + 2).to_string())} {onclick}>
                <div role="gridcell" aria-expanded={is_open.to_string()}>
                    {icon(Icon::UNFOLD)}
                    <b>{&section.title}</b>
                    {for statuses.map(|(status, count)| status_badge(status, Some(count)))}
                    {for totals.map(|total| html! { <span class="muted small total-of">{total}</span> })}
                    <span class="count">{counted(section.jobs.len(), "job")}</span>
                    <span class="share" aria-hidden="true">
                        <i style={percent(section.jobs.len() - section.gpu_jobs)} /><i style={percent(section.gpu_jobs)} />
                    </span>
                </div>
            </div>
        }
    }

    fn job(&self, at: usize, job: usize, key: String, context: Option<&'static str>) -> Html {
        let (view, source) = (self.view.clone(), &self.view.sheet.source);
        let is_chosen = self.chosen == Some(job);
        let class = classes!(
            "job-row",
            source.parent(job).map(|_| "consumer"),
            source.is_on_gpu(job).then_some("gpu"),
            context,
            view.mark(job, self.chosen)
        );
        let cells = self.table.columns.iter().map(|&place| {
            let column = &view.sheet.columns[place];
            let cell = column.cell(job);
            self.longest.note(column, &cell.text);
            DrawnCell {
                column: column.name.clone(),
                prefix: column.prefix,
                style: column.style,
                cell,
            }
        });
        let (cells, status): (Vec<_>, _) = (cells.collect(), view.sheet.status(job));
        html! {
            <div {key} id={self.id(at)} {class} role="row" aria-rowindex={(at + 2).to_string()}
                title={source.name(job)} aria-selected={is_chosen.to_string()}
                onclick={move |_| view.choose((!is_chosen).then_some(job))}>
                <Cells {cells} {status} />
            </div>
        }
    }
}
