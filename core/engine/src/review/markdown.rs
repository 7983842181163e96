//! A review as a comment for a pull request, or as a job's summary.

use fanout_syntax::{printable, thousands};

use super::Review;
use super::section::{JobSet, ReviewRow, ReviewSection};
use crate::export::markdown_text;

/// These keep the text under GitHub's 65,536 characters for jobs of ordinary length.
const MOST_ROWS: usize = 30;
const MOST_DETAILS: usize = 8;
const MOST_JOBS: usize = 100;
const MOST_ENTRIES: usize = 60;

impl Review {
    /// With `lists_jobs`, each section has its jobs folded away under it.
    pub fn markdown(&self, lists_jobs: bool) -> String {
        let bullets = |items: &[String]| {
            items
                .iter()
                .map(|item| format!("- {}\n", prose(item)))
                .collect()
        };
        let mut blocks: Vec<String> = vec![
            "## CI review\n".into(),
            format!("**{}**\n", prose(&self.summary)),
            bullets(&self.blockers),
        ];
        for section in &self.sections {
            blocks.push(format!(
                "### {}\n\n{}\n",
                prose(&section.title),
                prose(&section.summary)
            ));
            blocks.push(row_list(section));
            blocks.extend(
                section
                    .snippet
                    .iter()
                    .map(|yaml| fenced("yaml", yaml.lines().map(String::from), MOST_ENTRIES)),
            );
            let jobs = section
                .rows
                .iter()
                .flat_map(|row| &row.jobs)
                .flat_map(JobSet::lines);
            let count: usize = section.rows.iter().map(ReviewRow::job_count).sum();
            if lists_jobs && count > 0 {
                let list = fenced("diff", jobs, MOST_JOBS);
                blocks.push(format!(
                    "<details><summary>Jobs ({})</summary>\n\n{list}\n</details>\n",
                    thousands(count)
                ));
            }
        }
        if !self.missing.is_empty() {
            blocks.extend([
                "### Missing from this review\n".into(),
                bullets(&self.missing),
            ]);
        }
        blocks.extend((!self.inputs.is_empty()).then(|| format!("{}\n", prose(&self.inputs))));
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }
}

/// Escaped text, in which a plain name between backticks stays code.
fn prose(text: &str) -> String {
    let is_plain = |name: &str| {
        !name.is_empty()
            && name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "_-./[] ".contains(c))
    };
    let parts: Vec<_> = text.split('`').collect();
    if parts.len() % 2 == 0
        || !parts.iter().skip(1).step_by(2).all(|name| is_plain(name))
        || text.contains("``")
    {
        return markdown_text(text);
    }
    let shown = |(place, part): (usize, &&str)| match place % 2 {
        0 => markdown_text(part),
        _ => format!("`{part}`"),
    };
    parts.iter().enumerate().map(shown).collect()
}

fn row_list(section: &ReviewSection) -> String {
    let line = |row: &ReviewRow| {
        let more = row
            .details
            .len()
            .checked_sub(MOST_DETAILS + 1)
            .map(|rest| format!("and {} more", thousands(rest + 1)));
        let details = row.details.iter().take(MOST_DETAILS).chain(&more);
        let details: String = details
            .map(|detail| format!("  - {}\n", prose(detail)))
            .collect();
        format!(
            "- **{}**: {}\n{details}",
            markdown_text(row.label.trim()),
            prose(&row.text)
        )
    };
    section
        .rows
        .iter()
        .take(MOST_ROWS)
        .map(line)
        .collect::<String>()
        + &rest(section.rows.len(), MOST_ROWS)
}

/// The fence is longer than any run of backticks inside it.
fn fenced(language: &str, mut lines: impl Iterator<Item = String>, most: usize) -> String {
    let shown: String = lines
        .by_ref()
        .take(most)
        .map(|line| format!("{}\n", printable(&line)))
        .collect();
    let longest = shown.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!(
        "{fence}{language}\n{shown}{fence}\n{}",
        rest(most + lines.count(), most)
    )
}

fn rest(count: usize, shown: usize) -> String {
    match count.saturating_sub(shown) {
        0 => String::new(),
        rest => format!(
            "\nAnd {} more, which `fanout review --all` shows.\n",
            thousands(rest)
        ),
    }
}
