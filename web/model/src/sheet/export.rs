//! The jobs of any sheet, with every column that it has.

use fanout_engine::{csv_line, markdown_rows};

use super::{ColumnStyle, JobSheet, SheetColumn};

impl JobSheet {
    /// `warning` says why these are not all the jobs, and gets a last column.
    pub fn csv(&self, warning: Option<&str>) -> String {
        let headings = self.columns.iter().map(|column| column.name.clone());
        let mut text = csv_line(headings.chain(warning.map(|_| "warning".into())));
        for job in 0..self.count() {
            let cells = self.columns.iter().map(|column| self.exported(column, job));
            text += &csv_line(cells.chain(warning.map(String::from)));
        }
        text
    }

    /// The columns that the page's table shows.
    pub fn markdown(&self) -> String {
        let shown = self.columns.iter().filter(|column| {
            let mut jobs = 0..self.count();
            column.style != ColumnStyle::Hidden && jobs.any(|job| !column.cell(job).text.is_empty())
        });
        let shown: Vec<_> = shown.collect();
        let row = |job| Vec::from_iter(shown.iter().map(|column| self.exported(column, job)));
        markdown_rows(
            &Vec::from_iter(shown.iter().map(|column| column.title.clone())),
            (0..self.count()).map(row),
        )
    }

    /// The table may shorten a name.
    fn exported(&self, column: &SheetColumn, job: usize) -> String {
        match column.style {
            ColumnStyle::Name => self.source.name(job),
            _ => column.cell(job).text,
        }
    }
}
