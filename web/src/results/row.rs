//! One row of the job table. Rows are keyed by their job, so an edit or a scroll redraws only new ones.

use fanout_engine::syntax::counted;
use fanout_engine::{ColumnStyle, JobSection, JobStatus, SheetCell, SheetRow, SheetRows};
use yew::prelude::*;

use super::ViewProps;
use super::parts::status_badge;
use super::table::Folding;
use crate::ui::{Icon, Shared, icon};

pub const ACTIVE_ROW_ID: &str = "active-job-row";

/// All that a row is drawn from.
pub struct Rows {
    pub view: ViewProps,
    pub sections: Shared<Vec<JobSection>>,
    /// The most jobs in a section.
    pub fullest: usize,
    pub table: Shared<SheetRows>,
    pub folding: UseStateHandle<Folding>,
    pub chosen: Option<usize>,
    /// The row that the keyboard is on.
    pub active: Option<usize>,
}

impl Rows {
    pub fn draw(&self, at: usize) -> Html {
        match self.table.rows[at] {
            SheetRow::Heading { section, is_open } => self.heading(at, section, is_open),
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
        let (key, name) = (source.key(job), source.card(job).title);
        format!("{key:x} {name}\0{}", source.graph_heading(job))
    }

    fn id(&self, at: usize) -> Option<&'static str> {
        (self.active == Some(at)).then_some(ACTIVE_ROW_ID)
    }

    fn heading(&self, at: usize, place: usize, is_open: bool) -> Html {
        let (sheet, section) = (&self.view.sheet, &self.sections[place]);
        let (folding, sections) = (self.folding.clone(), self.sections.clone());
        let onclick = move |_| folding.set(folding.with(&sections[place], !is_open));
        let totals = sheet.totals(section).into_iter();
        let statuses = sheet.status_counts(&section.jobs).into_iter();
        let percent = |jobs: usize| format!("width:{}%", (100 * jobs).div_ceil(self.fullest));
        html! {
            <div key={format!("heading {place}")} id={self.id(at)} class="job-row heading" role="row"
                aria-rowindex={(at + 2).to_string()} {onclick}>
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
        let cells = self.table.columns.iter().map(|&(place, _)| {
            let column = &view.sheet.columns[place];
            DrawnCell {
                column: column.name.clone(),
                prefix: column.prefix,
                style: column.style,
                cell: column.cell(job),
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

#[derive(PartialEq)]
struct DrawnCell {
    column: String,
    prefix: &'static str,
    style: ColumnStyle,
    cell: SheetCell,
}

#[derive(Properties, PartialEq)]
struct CellsProps {
    cells: Vec<DrawnCell>,
    status: Option<JobStatus>,
}

/// Text alone, with the icons left to the styles.
#[component]
fn Cells(CellsProps { cells, status }: &CellsProps) -> Html {
    let follows_name = |drawn: &&DrawnCell| drawn.style == ColumnStyle::AfterName;
    let after_name = cells.iter().filter(follows_name);
    let after_name = after_name.filter(|drawn| !drawn.cell.text.is_empty());
    let after_name: Html = after_name
        .map(|drawn| html! { <>{" "}<span class="after-name" data-column={drawn.column.clone()}>{&drawn.cell.text}</span></> })
        .collect();
    let draw = |DrawnCell {
                    column,
                    prefix,
                    style,
                    cell,
                }: &DrawnCell| {
        let content = match (style, status) {
            _ if cell.text.is_empty() => Html::default(),
            (ColumnStyle::Status, Some(status)) => status_badge(*status, None),
            (ColumnStyle::Name, _) => {
                html! { <><b>{breakable(&cell.text, *style)}</b>{after_name.clone()}</> }
            }
            _ => breakable(&cell.text, *style),
        };
        html! {
            <div class={classes!(style_class(*style), cell.is_usual_default.then_some("usual"))} role="gridcell"
                title={cell.is_usual_default.then_some("The usual default")}
                data-column={column.clone()} data-prefix={(!prefix.is_empty()).then_some(*prefix)}>
                {content}
            </div>
        }
    };
    cells
        .iter()
        .filter(|drawn| !follows_name(drawn))
        .map(draw)
        .collect()
}

/// Lets a list wrap after every third value, and a long name after every second `_`.
pub fn breakable(text: &str, style: ColumnStyle) -> Html {
    let (separator, run) = match style {
        ColumnStyle::List => (';', 3),
        ColumnStyle::Name => ('_', 2),
        _ => return text.into(),
    };
    let parts: Vec<_> = text.split_inclusive(separator).collect();
    let runs = parts.chunks(run).enumerate();
    runs.map(|(place, run)| html! { <>if place > 0 { <wbr /> }{run.concat()}</> })
        .collect()
}

pub fn style_class(style: ColumnStyle) -> &'static str {
    match style {
        ColumnStyle::Name => "as-name",
        ColumnStyle::Long => "as-long",
        ColumnStyle::List => "as-list",
        ColumnStyle::Runner => "as-runner",
        ColumnStyle::Number => "as-number",
        ColumnStyle::Status => "as-status",
        _ => "as-short",
    }
}
