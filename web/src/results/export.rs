//! The Export menu, and the formats that it can offer.

use fanout_engine::{plan_csv, plan_markdown, plan_yaml};
use fanout_matrix::{JobListing, Plan};
use yew::prelude::*;

use crate::js;
use crate::ui::{Icon, Menu, MenuItem, Shared, copy, toast};

pub struct Export {
    label: &'static str,
    /// The name of the file to save. With none, the text goes to the clipboard.
    file: &'static str,
    write: fn(&Plan) -> Result<String, String>,
}

impl Export {
    pub const CI_JSON: Self = Self {
        label: "CI's JSON",
        file: "workflow.json",
        write: workflow_json,
    };
    pub const CSV: Self = Self {
        label: "CSV",
        file: "jobs.csv",
        write: |plan| Ok(plan_csv(&JobListing::whole(plan))),
    };
    pub const MARKDOWN: Self = Self {
        label: "Markdown",
        file: "jobs.md",
        write: |plan| Ok(plan_markdown(&JobListing::whole(plan))),
    };
    pub const YAML: Self = Self {
        label: "YAML",
        file: "jobs.yaml",
        write: |plan| Ok(plan_yaml(&JobListing::whole(plan))),
    };
    pub const COPY_MARKDOWN: Self = Self {
        label: "Copy as Markdown",
        file: "",
        ..Self::MARKDOWN
    };
}

pub fn menu(exports: &[Export], plan: &Shared<Plan>, stale: bool) -> Html {
    let items = exports.iter().map(|&Export { label, file, write }| {
        let plan = plan.clone();
        let action = Callback::from(move |()| match write(&plan) {
            _ if stale => toast("These jobs are stale. Mend the text, then export."),
            Ok(text) if file.is_empty() => copy(text, "Copied the jobs as Markdown.".into()),
            Ok(text) => js::download(file, &text),
            Err(reason) => toast(&reason),
        });
        MenuItem {
            label,
            note: file,
            action,
        }
    });
    html! { <Menu label="Export" symbol={Icon::DOWNLOAD} items={Vec::from_iter(items)} /> }
}

fn workflow_json(plan: &Plan) -> Result<String, String> {
    fanout_matrix::workflow_json(plan).map_err(|error| {
        let verdict = plan.verdict().on("this");
        format!(
            "{verdict}, so there is no workflow.json: {}.",
            error.message
        )
    })
}
