//! The page's one reducer: the tab's session, and the engine that every mode asks.

use std::ops::Deref;
use std::rc::Rc;

use fanout_engine::{KnownPath, Repository, TextCursor, is_workflow_path};
use fanout_matrix::ENTRY_ID;
use fanout_model::{
    Fields, InputSet, Intent, LoadedVersions, Mode, RunDownload, RunLoader, Session,
};
use fanout_syntax::Span;
use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::browser::{ThisTab, address_of};
use crate::editor::EditorHandle;
use crate::js;
use crate::ui::{copy, toast, use_window_event};
use crate::workbench::use_pause;

const SAVE_DELAY_MS: u32 = 300;

#[derive(Clone)]
pub struct PageState {
    pub session: Session,
    /// Holds the texts that are open.
    pub repository: Repository,
    /// What they are compared with.
    pub base: Repository,
    pub run: RunLoader,
    pub cursor: Option<TextCursor>,
    /// What the editor on show has yet to select.
    pub revealed: Option<Span>,
    /// What went wrong with the last file that was dropped or fetched.
    pub trouble: Option<String>,
    /// A review reads every file, so it waits for the save that follows the typing.
    pub review_lags: bool,
    /// Counts the actions that have changed what a mode draws, which saving does not.
    actions: u32,
    /// Counts the changes that a draft should hold.
    revision: u32,
    /// Counts the times that a file was loaded.
    pub loads: u32,
    /// What this tab has loaded before, to compare with.
    pub versions: LoadedVersions,
}

pub enum PageAction {
    Change(Intent),
    /// A key in the Entry or the Matrix pane: the new text, and the cursor in it.
    Type(AttrValue, TextCursor),
    Cursor(Option<TextCursor>),
    /// Shows the file that holds this span, and selects it there. None says that this is done.
    Reveal(Option<Span>),
    Trouble(Option<String>),
    /// Opens a run, or closes it.
    Run(Option<RunDownload>),
    /// A URL of the run, and GitHub's answer or the reason that there was none.
    RunAnswer(String, Result<String, String>),
    /// Typing has paused.
    Settle,
    Save,
    /// The user is about to leave, and is asked first if a text would be lost.
    Leave(Event),
    Close,
    FollowHistory,
    Share,
    OpenDraft(String),
    DeleteDraft(String),
    StartAfresh,
    ReturnToOwnWork,
    DismissLinkError,
}

impl PageAction {
    fn may_remove_its_button(&self) -> bool {
        matches!(
            self,
            Self::Change(Intent::Rebase | Intent::Load(..))
                | Self::Trouble(None)
                | Self::Run(_)
                | Self::ReturnToOwnWork
                | Self::DismissLinkError
        )
    }
}

impl PageState {
    fn start() -> Self {
        let session = Session::start(Rc::new(ThisTab));
        let (repository, base) = session.inputs().repositories();
        let mut state = Self {
            repository,
            base,
            run: RunLoader::default(),
            session,
            cursor: None,
            revealed: None,
            trouble: None,
            review_lags: false,
            actions: 0,
            revision: 0,
            loads: 0,
            versions: LoadedVersions::default(),
        };
        state.follow_run();
        state
    }

    fn follow_run(&mut self) {
        if let Some(intent) = self.run.follow(self.session.inputs(), &self.repository) {
            self.cursor = None;
            self.change(intent);
        }
    }

    fn change(&mut self, intent: Intent) {
        let is_typing = matches!(intent, Intent::Type(..) | Intent::Edit(..));
        if matches!(
            intent,
            Intent::Load(..) | Intent::Arrive(..) | Intent::ArriveRepository(_)
        ) {
            (self.cursor, self.trouble) = (None, None);
            self.loads += 1;
        }
        if matches!(intent, Intent::Load(..) | Intent::Rebase) {
            self.versions.remember(self.session.inputs());
        }
        let changes_facts = matches!(
            intent,
            Intent::Load(..) | Intent::Rebase | Intent::ArriveRepository(_)
        );
        let typed_path = intent.typed_path().map(str::to_owned);
        self.session.apply(intent);
        self.review_lags = typed_path.is_some();
        if changes_facts {
            (self.repository, self.base) = self.session.inputs().repositories();
        } else if !typed_path
            .is_some_and(|path| self.session.inputs().feed_key(&mut self.repository, &path))
        {
            self.session.inputs().feed(&mut self.repository, is_typing);
            self.session.inputs().feed_base(&mut self.base);
        }
        self.revision += 1;
    }

    fn type_text(&mut self, text: &str, cursor: TextCursor) {
        self.cursor = Some(cursor);
        if cursor.0 != ENTRY_ID {
            return self.change(Intent::Edit(KnownPath::MATRIX.into(), text.into()));
        }
        self.session.apply(Intent::Choose(
            Mode::Playground,
            vec![("workflow".into(), None)],
        ));
        self.change(Intent::entry(text));
    }

    fn reveal(&mut self, span: Option<Span>) {
        self.revealed = span;
        let Some(path) = span.and_then(|span| self.repository.path_of(span.source)) else {
            return;
        };
        let workflow = Some(path).filter(|path| is_workflow_path(path));
        if workflow != self.session.inputs().open_workflow() {
            self.change(Intent::show_file(workflow.unwrap_or_default()));
        }
    }

    fn share(&mut self) {
        match self.session.share().map(|fragment| address_of(&fragment)) {
            Ok(link) => {
                let length = link.len();
                copy(
                    link,
                    format!("Copied a link of {length} characters. It is in the address bar too."),
                );
            }
            Err(error) => toast(&error.to_string()),
        }
    }
}

impl Reducible for PageState {
    type Action = PageAction;

    fn reduce(self: Rc<Self>, action: PageAction) -> Rc<Self> {
        if action.may_remove_its_button() {
            js::return_focus(gloo::utils::document().active_element());
        }
        let is_drawn = self.review_lags
            || !matches!(
                action,
                PageAction::Save | PageAction::Leave(_) | PageAction::Close
            );
        let mut state = (*self).clone();
        let session = &mut state.session;
        match action {
            PageAction::Change(intent) => state.change(intent),
            PageAction::Type(text, cursor) => state.type_text(&text, cursor),
            PageAction::Reveal(span) => state.reveal(span),
            PageAction::Cursor(cursor) if cursor == self.cursor => return self,
            PageAction::Cursor(cursor) => state.cursor = cursor,
            PageAction::Trouble(trouble) => state.trouble = trouble,
            PageAction::Run(open) => {
                let intent = state.run.replace(open);
                state.change(intent);
            }
            PageAction::RunAnswer(url, answer) => state
                .run
                .take_answer(&url, answer.as_deref().map_err(String::clone)),
            PageAction::Settle => state.repository.settle(),
            PageAction::Save => {
                session.save();
                state.review_lags = false;
            }
            PageAction::Leave(event) => {
                session.save();
                if session.save_failed {
                    event.prevent_default();
                }
            }
            PageAction::Close => session.close(),
            PageAction::FollowHistory => {
                session.follow_history();
                state.cursor = None;
            }
            PageAction::Share => state.share(),
            PageAction::OpenDraft(id) => session.open_draft(&id),
            PageAction::DeleteDraft(id) => session.delete_draft(&id),
            PageAction::StartAfresh => session.start_afresh(),
            PageAction::ReturnToOwnWork => session.return_to_own_work(),
            PageAction::DismissLinkError => session.dismiss_link_error(),
        }
        if state.session.inputs_id() != self.session.inputs_id() {
            (state.repository, state.base) = state.session.inputs().repositories();
            (state.cursor, state.trouble) = (None, None);
            state.run = RunLoader::default();
        }
        state.actions += u32::from(is_drawn);
        state.follow_run();
        Rc::new(state)
    }
}

/// The state as it is now, and the way to change it.
#[derive(Clone)]
pub struct App {
    state: UseReducerHandle<PageState>,
    /// Every handle reads the newest state, so props compare by when they were made.
    made_after: u32,
}

#[derive(Properties, PartialEq)]
pub struct AppProps {
    pub app: App,
}

impl PartialEq for App {
    fn eq(&self, other: &Self) -> bool {
        self.made_after == other.made_after
    }
}

impl Deref for App {
    type Target = PageState;

    fn deref(&self) -> &PageState {
        &self.state
    }
}

impl App {
    pub fn inputs(&self) -> &InputSet {
        self.session.inputs()
    }

    pub fn act(&self, action: PageAction) {
        self.state.dispatch(action);
    }

    pub fn change(&self, intent: Intent) {
        self.act(PageAction::Change(intent));
    }

    pub fn on<T: 'static>(&self, action: impl Fn(T) -> PageAction + 'static) -> Callback<T> {
        let dispatcher = self.state.dispatcher();
        Callback::from(move |value| dispatcher.dispatch(action(value)))
    }

    pub fn on_change<T: 'static>(&self, intent: impl Fn(T) -> Intent + 'static) -> Callback<T> {
        self.on(move |value| PageAction::Change(intent(value)))
    }

    /// Takes the fields called `names` into a mode's form, as choices of what is on show.
    pub fn on_choices(&self, mode: Mode, names: Vec<&'static str>) -> Callback<Fields> {
        self.on_change(move |fields: Fields| {
            let choice = |name: &&str| ((*name).to_owned(), fields.get(name).map(str::to_owned));
            Intent::Choose(mode, names.iter().map(choice).collect())
        })
    }
}

/// Starts the page's state, and joins it to the clock, the history and the closing of the tab.
#[hook]
pub fn use_app() -> App {
    let state = use_reducer(PageState::start);
    let app = App {
        made_after: state.actions,
        state,
    };
    use_pause(&app.repository, app.on(|()| PageAction::Settle));
    let save = app.on(|()| PageAction::Save);
    use_effect_with(app.revision, move |&revision| {
        let timer = (revision > 0).then(|| Timeout::new(SAVE_DELAY_MS, move || save.emit(())));
        move || drop(timer)
    });
    use_window_event("popstate", app.on(|_| PageAction::FollowHistory));
    use_window_event("visibilitychange", app.on(|_| PageAction::Save));
    use_window_event("beforeunload", app.on(PageAction::Leave));
    use_window_event("pagehide", app.on(|_| PageAction::Close));
    app
}

/// Has `editor` select what [`PageAction::Reveal`] asked for.
#[hook]
pub fn use_reveal(app: &App, editor: &EditorHandle) {
    let (editor, done) = (editor.clone(), app.on(PageAction::Reveal));
    use_effect_with(app.revealed, move |span| {
        if let Some(span) = span {
            editor.select(*span);
            done.emit(None);
        }
    });
}
