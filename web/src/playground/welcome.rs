//! What a first visit reads: what this is, and the ways in.

use fanout_engine::KnownPath;
use fanout_matrix::ENTRY_ID;
use fanout_model::{EXAMPLE_ENTRY, Intent};
use fanout_syntax::Span;
use yew::prelude::*;

use crate::intake::LoadPurpose;
use crate::shell::App;
use crate::ui::{button, prose};
use crate::workbench::Panes;

/// The ways in stay on offer until the user has brought a matrix.
pub fn is_due(app: &App) -> bool {
    let matrix = app.inputs().file(KnownPath::MATRIX);
    matrix.is_none_or(|file| file.origin.is_sample())
}

/// `index.html` has the same sentence, for the time until the program has come.
pub fn welcome(app: &App, panes: &Panes, open: &Callback<LoadPurpose>) -> Html {
    let way =
        |class, label, purpose: LoadPurpose| button(class, label, open.reform(move |()| purpose));
    let (editor, trying) = (panes.handle(ENTRY_ID).clone(), app.clone());
    let example = Callback::from(move |()| {
        if trying.inputs().entry() != EXAMPLE_ENTRY {
            trying.change(Intent::entry(EXAMPLE_ENTRY));
        }
        editor.select(Span::new(ENTRY_ID, 0..0));
    });
    html! {
        <section class="welcome" aria-label="Ways to start">
            <p><b>{"See which jobs NVIDIA CCCL's CI will run."}</b>{prose(" Fanout expands its `ci/matrix.yaml` as you type.")}</p>
            <div class="row">
                {way("button", "Paste a matrix", LoadPurpose::Paste)}
                {way("button", "CCCL main", LoadPurpose::CcclMain)}
                {way("button", "A pull request", LoadPurpose::PullRequest)}
                {button("button", "A GitHub workflow", app.on_change(|()| Intent::load_sample_workflow()))}
                if !app.inputs().has_own_entry() { {button("button", "Edit the example", example)} }
            </div>
        </section>
    }
}
