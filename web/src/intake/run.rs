//! A run's ways in: its pages from GitHub, one at a time, and its jobs as files.

use fanout_model::{GateView, GithubFile, Intent, LoadedRepository, Mode};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::fetch::get;
use super::github::Github;
use super::load;
use crate::shell::{App, PageAction};
use crate::ui::{Picked, toast};

const JSON: &str = "application/vnd.github+json";

/// Fetches whatever the open run waits for.
#[hook]
pub(super) fn use_run_pages(app: &App) {
    let due = app
        .run
        .open
        .as_ref()
        .and_then(|open| Some((open.due_url()?, open.clone())));
    let fetching = app.clone();
    use_effect_with(due, move |due| {
        if let Some((url, _)) = due.clone() {
            spawn_local(async move {
                let answer = get(&url, JSON)
                    .await
                    .map_err(|failure| failure.describe("GitHub"));
                let answer = answer.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
                fetching.act(PageAction::RunAnswer(url, answer));
            });
        }
    });
    let (showing, open) = (app.clone(), app.run.open.as_ref());
    use_effect_with(
        open.map(|open| (open.title(), open.due_url().is_some())),
        move |state| {
            if state.is_some() && showing.run.is_asked_for {
                bring_into_sight(&showing);
            }
        },
    );
    let (app, commit) = (
        app.clone(),
        app.run.open.as_ref().and_then(|open| open.matrix_file()),
    );
    use_effect_with(commit, move |_| {
        let own = app.run.own_matrix(app.inputs());
        if let Some(file) = own.filter(|_| app.run.may_fetch_matrix(app.inputs())) {
            fetch_matrix(&app, file);
        }
    });
}

/// The playground may have a GitHub workflow on show, and a phone may be scrolled far past the strip.
fn bring_into_sight(app: &App) {
    let is_of_matrix = (app.run.open.as_ref())
        .is_some_and(|open| open.has_jobs() && !open.is_of_workflow(&app.repository));
    if is_of_matrix && app.inputs().open_workflow().is_some() {
        app.change(Intent::show_file(""));
    }
    if let Ok(Some(strip)) = gloo::utils::document().query_selector(".run-strip") {
        strip.scroll_into_view_with_bool(false);
    }
}

/// Loads the repository at the commit of `file`.
pub fn fetch_matrix(app: &App, file: GithubFile) {
    let app = app.clone();
    spawn_local(async move {
        match LoadedRepository::from_github(&Github::default(), &file).await {
            Ok(repository) => load(&app, repository.into(), None),
            Err(message) => app.act(PageAction::Trouble(Some(message))),
        }
    });
}

/// Takes the files that hold a run out of `picked`. The cut keeps those that are given to it.
pub(super) fn take_run_files(app: &App, picked: &mut Picked) {
    let is_for_cut = app.session.mode() == Mode::Gates && app.inputs().gate_view() == GateView::Cut;
    if is_for_cut {
        return;
    }
    let Some(read) = app.run.take_files(&mut picked.files, app.session.mode()) else {
        return;
    };
    match read {
        Ok(open) => {
            app.act(PageAction::Run(Some(open)));
            toast("Loaded a run for the playground. Its jobs are in no draft or link.");
        }
        Err(error) => picked.failures.push(error.to_string()),
    }
}
