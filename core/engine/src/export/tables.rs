//! Lists of jobs for spreadsheets, pull requests and other tools.

use fanout_matrix::{Column, Job, JobListing, Plan};
use fanout_syntax::{Verdict, is_unprintable, printable};

use super::markdown::markdown_table;

pub(crate) type ExportField = (&'static str, fn(&Job) -> String);

pub(crate) const FIELDS: [ExportField; 16] = [
    ("id", |job| job.id()),
    ("group", |job| job.group().name.clone()),
    ("role", |job| job.role.name().into()),
    ("producer", |job| {
        job.producer()
            .map(|producer| producer.id())
            .unwrap_or_default()
    }),
    ("name", |job| job.name()),
    ("project", |job| job.project().key.to_string()),
    ("job", |job| job.job_type().key.to_string()),
    ("cuda", |job| job.cuda().into()),
    ("host", |job| job.host_tag()),
    ("std", |job| Column::Std.text(job)),
    ("sm", |job| Column::Sm.text(job)),
    ("gpu", |job| {
        job.runs_on()
            .map(|gpu| gpu.key.to_string())
            .unwrap_or_default()
    }),
    ("runner", |job| job.runner()),
    ("image", |job| job.image()),
    ("environment", |job| job.environment().into()),
    ("command", |job| job.command()),
];

/// Why the list is not all that CI would run, in two sentences. None if it is.
pub(crate) fn partial_notice(plan: &Plan) -> Option<String> {
    let verdict = plan.verdict();
    (verdict != Verdict::Accepted).then(|| {
        format!(
            "{}. These are only the jobs of its sound entries.",
            verdict.on("this workflow")
        )
    })
}

pub fn plan_csv(listing: &JobListing) -> String {
    let rows = listing
        .jobs()
        .map(|job| FIELDS.map(|(_, field)| field(&job)).into());
    csv_table(listing.plan, FIELDS.map(|(name, _)| name), rows)
}

/// A partial plan says so in a last column, so that it never looks complete.
pub(crate) fn csv_table(
    plan: &Plan,
    headings: impl IntoIterator<Item = &'static str>,
    rows: impl Iterator<Item = Vec<String>>,
) -> String {
    let warning = (!plan.is_accepted()).then(|| plan.verdict().on("this workflow"));
    let headings = headings
        .into_iter()
        .chain(warning.as_ref().map(|_| "warning"));
    let mut text = headings.collect::<Vec<_>>().join(",") + "\r\n";
    for row in rows {
        text += &csv_line(row.into_iter().chain(warning.clone()));
    }
    text
}

pub fn csv_line(cells: impl Iterator<Item = String>) -> String {
    Vec::from_iter(cells.map(|cell| csv_cell(&cell))).join(",") + "\r\n"
}

fn csv_cell(text: &str) -> String {
    // A spreadsheet would run these as a formula.
    let guard =
        if text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']) {
            "'"
        } else {
            ""
        };
    // A quoted cell may hold line breaks and tabs. Other control characters would act on a terminal.
    let shown = |c: char| {
        if matches!(c, '\n' | '\t') {
            c.to_string()
        } else {
            printable(c.encode_utf8(&mut [0; 4])).to_string()
        }
    };
    let text = &if text.contains(is_unprintable) {
        text.chars().map(shown).collect()
    } else {
        text.to_owned()
    };
    if text.contains([',', ';', '\t', '"', '\n', '\r']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

pub fn plan_markdown(listing: &JobListing) -> String {
    let rows = listing.jobs().map(|job| {
        let mut cells = Column::TABLE.map(|column| column.text(&job));
        if listing.has_producer_of(&job) {
            cells[1].insert_str(0, "↳ ");
        }
        cells
    });
    markdown_heading(listing) + &markdown_table(Column::TABLE.map(Column::title), rows)
}

/// The paragraphs above a table: the count of jobs, after a warning if the plan is partial.
pub(super) fn markdown_heading(listing: &JobListing) -> String {
    let warning = partial_notice(listing.plan).map(|notice| format!("**{notice}**\n\n"));
    format!("{}{}.\n\n", warning.unwrap_or_default(), listing.counts())
}

#[cfg(test)]
mod tests {
    use super::csv_cell;

    #[test]
    fn no_cell_is_a_formula() {
        assert_eq!(
            ["=1+1", "+1", "-DX", "@a", " =1", "a-b"].map(csv_cell),
            ["'=1+1", "'+1", "'-DX", "'@a", "' =1", "a-b"]
        );
        assert_eq!(csv_cell("=\"a\",\nb"), "\"'=\"\"a\"\",\nb\"");
        assert_eq!(csv_cell("75;=1"), "\"75;=1\"");
    }

    #[test]
    fn no_cell_holds_a_terminal_control() {
        let cell = csv_cell("a\u{1b}[2J\r\u{9b}\nb");
        assert!(
            !cell.contains(['\u{1b}', '\r', '\u{9b}']) && cell.ends_with("\nb\""),
            "{cell:?}"
        );
    }
}
