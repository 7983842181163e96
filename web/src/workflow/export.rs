//! The Export menu of a workflow.

use std::rc::Rc;

use fanout_model::WorkflowPreview;
use yew::prelude::*;

use super::WorkflowPanes;
use crate::js;
use crate::ui::{Icon, Menu, MenuItem, copy, toast};

type Writer = fn(&Rc<WorkflowPreview>) -> String;

/// A label, and the name of the file to save. With no name, the text goes to the clipboard.
const EXPORTS: [(&str, &str, Writer); 4] = [
    ("JSON", "jobs.json", |preview| preview.json()),
    ("CSV", "jobs.csv", WorkflowPreview::csv),
    ("Markdown", "jobs.md", WorkflowPreview::markdown),
    ("Copy as Markdown", "", WorkflowPreview::markdown),
];

impl WorkflowPanes {
    pub fn export_menu(&self) -> Html {
        let items = EXPORTS.map(|(label, file, write)| {
            let (preview, is_stale) = (self.preview.0.clone(), self.is_stale());
            let action = Callback::from(move |()| match file {
                _ if is_stale => toast("These jobs are stale. Mend the text, then export."),
                "" => copy(write(&preview), "Copied the jobs as Markdown.".into()),
                _ => js::download(file, &write(&preview)),
            });
            MenuItem {
                label,
                note: file,
                action,
            }
        });
        let preview = self.preview.clone();
        let scenario = MenuItem {
            label: "Copy as a scenario",
            note: "fanout.yml",
            action: Callback::from(move |()| match preview.scenario() {
                Ok(yaml) => copy(yaml, "Copied a scenario for .github/fanout.yml.".into()),
                Err(why) => toast(&why),
            }),
        };
        let items: Vec<_> = items.into_iter().chain([scenario]).collect();
        html! { <Menu label="Export" symbol={Icon::DOWNLOAD} {items} /> }
    }
}
