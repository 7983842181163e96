//! A diff as a comment for a pull request.

use fanout_matrix::{JobIndex, Plan};
use fanout_syntax::{listed, thousands};

use super::{Diff, PlanComparison};
use crate::export::{markdown_table, markdown_text};

/// These keep the comment under GitHub's 65,536 characters for jobs of ordinary length.
const MOST_JOBS: usize = 100;
const MOST_CHANGES: usize = 30;

impl PlanComparison {
    pub fn markdown(&self) -> String {
        let compared = self
            .diff
            .markdown_under(&self.headline(), &self.old, &self.new);
        if self.others.is_empty() {
            return compared;
        }
        let others = self
            .others
            .iter()
            .map(|workflow| format!("{}: {}", workflow.name, workflow.summary()));
        format!("{compared}\nAlso changed:\n\n{}", bullets(others.collect()))
    }
}

impl Diff {
    fn markdown_under(&self, headline: &str, old: &Plan, new: &Plan) -> String {
        let names = |plan: &Plan| markdown_text(&listed(&plan.workflows, "and"));
        let subject = match (names(old), names(new)) {
            (old, new) if old == new || old.is_empty() => new,
            (old, new) if new.is_empty() => old,
            (old, new) => format!("{old} to {new}"),
        };
        let mut blocks = vec![
            format!("### CI jobs: {subject}\n"),
            format!("{}\n", markdown_text(headline)),
        ];
        if new.is_override() {
            blocks.push("The override blocks the merge until it is emptied.\n".into());
        }
        let errors = [old, new].into_iter().flat_map(|plan| {
            plan.errors
                .iter()
                .map(|error| format!("{}: {}", plan.workspace.locate(error.span), error.message))
        });
        blocks.push(bullets(
            errors
                .chain(self.changes.iter().map(|change| change.sentence.clone()))
                .collect(),
        ));
        if !self.pools.is_empty() {
            let rows = self.pools.iter().map(|pool| {
                [
                    pool.runner.clone(),
                    thousands(pool.before),
                    thousands(pool.after),
                    pool.delta(),
                ]
            });
            blocks.push(markdown_table(
                ["Runner", "Before", "After", "Change"],
                rows,
            ));
        }
        blocks.extend(
            [("Added", new, &self.added), ("Removed", old, &self.removed)]
                .map(|(title, plan, jobs)| job_list(title, plan, jobs)),
        );
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }
}

fn bullets(items: Vec<String>) -> String {
    let list: String = items
        .iter()
        .take(MOST_CHANGES)
        .map(|item| format!("- {}\n", markdown_text(item)))
        .collect();
    list + &rest(items.len(), MOST_CHANGES)
}

fn rest(count: usize, shown: usize) -> String {
    if count > shown {
        format!("\nAnd {} more.\n", thousands(count - shown))
    } else {
        String::new()
    }
}

fn job_list(title: &str, plan: &Plan, jobs: &[JobIndex]) -> String {
    if jobs.is_empty() {
        return String::new();
    }
    let rows = jobs
        .iter()
        .take(MOST_JOBS)
        .map(|&index| plan.job(index))
        .map(|job| [job.group().name.clone(), job.name(), job.runner()]);
    let table = markdown_table(["Group", "Job", "Runner"], rows);
    format!(
        "<details><summary>{title} ({})</summary>\n\n{table}{}\n</details>\n",
        thousands(jobs.len()),
        rest(jobs.len(), MOST_JOBS)
    )
}
