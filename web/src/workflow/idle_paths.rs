//! The tracked files whose change passes no path filter, worked out when they are asked for.

use fanout_actions::IdleFolder;
use fanout_engine::Repository;
use fanout_syntax::{counted, listed};
use yew::prelude::*;

use super::events::{first_few, more};
use crate::ui::prose;

const MOST_FOLDERS: usize = 40;

#[derive(Properties, PartialEq)]
pub struct IdlePathsProps {
    pub repository: Repository,
}

#[component]
pub fn IdlePaths(IdlePathsProps { repository }: &IdlePathsProps) -> Html {
    let is_open = use_state(|| false);
    let answer = is_open.then(|| {
        let (folders, summary) = repository.idle_paths().unwrap_or_default();
        html! {
            <>
                <p>{prose(&summary)}</p>
                <dl class="facts">{for folders.iter().take(MOST_FOLDERS).map(folder)}</dl>
                {more(folders.len(), MOST_FOLDERS, "check --idle-paths")}
            </>
        }
    });
    let ontoggle = move |_| is_open.set(!*is_open);
    html! { <details class="idle-paths" {ontoggle}><summary>{"Show the files that no path pattern takes"}</summary>{answer}</details> }
}

fn folder(idle: &IdleFolder) -> Html {
    let names = idle.files.iter().map(|path| &path[idle.folder.len()..]);
    let files = match idle.is_whole {
        true => format!("All of it, {}", counted(idle.files.len(), "file")),
        false => listed(first_few(names), "and"),
    };
    html! { <><dt class="mono">{if idle.folder.is_empty() { "./" } else { &idle.folder }}</dt><dd>{files}</dd></> }
}
