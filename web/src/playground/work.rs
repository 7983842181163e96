//! The playground's inputs, and every way that they change.

use std::rc::Rc;

use fanout_engine::Fields;
use fanout_engine::matrix::ENTRY_ID;
use fanout_engine::syntax::{SourceId, is_same};
use yew::prelude::*;

use super::loaded::Loaded;
use crate::ui::Shared;

pub const EXAMPLE: &str = "\
# Edit me: the jobs follow every keystroke.
- {jobs: ['test'], project: 'thrust', std: 'max',
   cxx: ['gcc', 'clang'], gpu: 'h100', sm: 'gpu'}
";

#[derive(Clone)]
pub struct Work {
    pub entry: AttrValue,
    pub matrix: AttrValue,
    pub loaded: Shared<Loaded>,
    /// The fields of a link whose matrix has not been fetched yet.
    pub awaited: Option<Fields>,
    /// Empty for the workflow that a pull request would run.
    pub workflow: String,
    /// What the results pane shows.
    pub settings: Fields,
    pub cursor: Option<(SourceId, usize)>,
    /// What went wrong with the last file or link.
    pub trouble: Option<String>,
    /// Counts the changes that are worth saving.
    pub revision: u32,
}

pub enum Change {
    Edit(SourceId, AttrValue),
    Cursor(SourceId, usize),
    Load(Loaded),
    /// The matrix that a link names has come, or will not.
    Arrive(Result<Loaded, String>),
    /// The matrix as it is now becomes the one that the diff starts from.
    Rebase,
    Workflow(String),
    /// The cursor has moved into this workflow.
    Follow(String),
    Settings(Fields),
    Trouble(Option<String>),
}

impl Work {
    pub fn is_edited(&self) -> bool {
        !is_same(&self.matrix, &self.loaded.text)
    }

    pub fn has_own_entry(&self) -> bool {
        self.entry != EXAMPLE && !self.entry.trim().is_empty()
    }

    fn load(&mut self, loaded: Loaded) {
        // The example would stand in for the file's own pull request workflow.
        if !self.has_own_entry() {
            self.entry = AttrValue::default();
        }
        self.matrix = loaded.text.clone();
        self.loaded = Shared::new(loaded);
        (self.awaited, self.cursor, self.trouble) = (None, None, None);
    }
}

impl Reducible for Work {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut work = (*self).clone();
        let is_passing = matches!(
            change,
            Change::Cursor(..) | Change::Follow(_) | Change::Arrive(_) | Change::Trouble(_)
        );
        work.revision += u32::from(!is_passing);
        match change {
            Change::Edit(ENTRY_ID, text) => {
                work.entry = text;
                work.workflow.clear();
            }
            Change::Edit(_, text) => {
                // Typing where a link's matrix has not come gives that matrix up.
                if work.awaited.is_some() {
                    work.load(Loaded::pasted(""));
                }
                work.matrix = text;
            }
            Change::Cursor(source, offset) => work.cursor = Some((source, offset)),
            Change::Load(loaded) => work.load(loaded),
            Change::Arrive(result) => work.arrive(result),
            Change::Rebase => work.loaded = Shared::new(work.loaded.edited_to(&work.matrix)),
            Change::Workflow(name) => (work.workflow, work.cursor) = (name, None),
            Change::Follow(name) => work.workflow = name,
            Change::Settings(settings) => {
                // A chosen job takes over the highlights from the cursor.
                if settings.get("job") != work.settings.get("job") {
                    work.cursor = None;
                }
                work.settings = settings;
            }
            Change::Trouble(trouble) => work.trouble = trouble,
        }
        Rc::new(work)
    }
}
