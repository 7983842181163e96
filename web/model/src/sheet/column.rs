//! The columns of a sheet, and their cells.

use super::PerJob;

/// How a column takes its room. Nothing is cut: a cell that does not fit takes more lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnStyle {
    /// The job's name. A sheet has one.
    Name,
    /// Follows the name in its cell, since it is often empty and sometimes long.
    AfterName,
    /// A short value, kept on one line.
    Short,
    /// Words that may wrap.
    Long,
    /// Values with `;` between them, in small type.
    List,
    /// A runner's label, marked when it has a GPU.
    Runner,
    Number,
    Status,
    /// Only for grouping and filtering.
    Hidden,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SheetCell {
    pub text: String,
    /// The file does not give this value; it is what such a job usually gets.
    pub is_usual_default: bool,
    /// Sorts the cell ahead of its text, as seconds do for "1 h 5 min".
    pub order: u64,
}

impl From<String> for SheetCell {
    fn from(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

type Total = Box<dyn Fn(&[usize]) -> String>;

pub struct SheetColumn {
    /// Stable, for links and filters.
    pub name: String,
    pub title: String,
    /// For the table's header and a phone's labels, where room is short.
    pub short_title: String,
    /// Stands before the value where there is no header: the "C++" of "C++17".
    pub prefix: &'static str,
    /// Heads the group of jobs whose cell is empty.
    pub when_empty: &'static str,
    pub style: ColumnStyle,
    cell: PerJob<SheetCell>,
    /// Jobs with the same number have the same cell, so grouping formats it once for a run of them.
    pub(super) likeness: PerJob<usize>,
    pub(super) total: Option<Total>,
}

impl SheetColumn {
    pub fn new(
        name: &str,
        title: &str,
        style: ColumnStyle,
        cell: impl Fn(usize) -> SheetCell + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            short_title: title.into(),
            prefix: "",
            when_empty: "none",
            style,
            cell: Box::new(cell),
            likeness: Box::new(|job| job),
            total: None,
        }
    }

    /// Adds what `total` says of a group's jobs, such as "9.4 hours", to the group's heading.
    pub fn with_total(mut self, total: impl Fn(&[usize]) -> String + 'static) -> Self {
        self.total = Some(Box::new(total));
        self
    }

    pub fn cell(&self, job: usize) -> SheetCell {
        (self.cell)(job)
    }
}
