use fanout_engine::{plan_csv, plan_markdown, plan_yaml};
use fanout_matrix::{JobListing, Plan};
use yew::prelude::*;

use crate::js;
use crate::ui::{Icon, Menu, MenuItem, Shared, copy, toast};

type Writer = fn(&Plan) -> Result<String, String>;

const MARKDOWN: Writer = |plan| Ok(plan_markdown(&JobListing::whole(plan)));

/// A label, and the name of the file to save; with no name, the text goes to the clipboard.
const EXPORTS: [(&str, &str, Writer); 5] = [
    ("CI's JSON", "workflow.json", workflow_json),
    ("CSV", "jobs.csv", |plan| {
        Ok(plan_csv(&JobListing::whole(plan)))
    }),
    ("Markdown", "jobs.md", MARKDOWN),
    ("YAML", "jobs.yaml", |plan| {
        Ok(plan_yaml(&JobListing::whole(plan)))
    }),
    ("Copy as Markdown", "", MARKDOWN),
];

pub fn menu(plan: &Shared<Plan>, stale: bool) -> Html {
    let items = EXPORTS.map(|(label, file, write)| {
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
    html! { <Menu label="Export" symbol={Icon::DOWNLOAD} items={items.to_vec()} /> }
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
