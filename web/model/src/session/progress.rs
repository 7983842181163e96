//! The lessons that the learner has solved. They belong to no draft, and no link carries them.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::StorageArea::Local;
use super::drafts::DraftStore;
use crate::learn::{Lesson, lessons};

const KEY: &str = "fanout:solved";
const VERSION: u32 = 1;

#[derive(Clone, Default)]
pub(super) struct Progress {
    solved: BTreeSet<String>,
    lessons: Rc<OnceCell<Vec<Lesson>>>,
}

impl Progress {
    pub(super) fn read(store: &DraftStore) -> Self {
        let mut progress = Self::default();
        match stored(store) {
            Some(solved) => progress.solved = solved,
            None => {
                for saved in store.all() {
                    for (lesson, entry) in saved.lesson_entries() {
                        progress.attempt(store, lesson, entry);
                    }
                }
            }
        }
        progress
    }

    pub(super) fn has_solved(&self, lesson: &str) -> bool {
        self.solved.contains(lesson)
    }

    pub(super) fn attempt(&mut self, store: &DraftStore, id: &str, entry: &str) {
        let lesson = self
            .lessons
            .get_or_init(lessons)
            .iter()
            .find(|lesson| lesson.id == id);
        if self.has_solved(id) || !lesson.is_some_and(|lesson| lesson.is_solved_by(entry)) {
            return;
        }
        // Another tab may have solved others meanwhile.
        self.solved
            .extend(stored(store).into_iter().flatten().chain([id.to_owned()]));
        let json = serde_json::to_string(&(VERSION, &self.solved)).unwrap_or_default();
        store.browser.write(Local, KEY, &json);
    }
}

fn stored(store: &DraftStore) -> Option<BTreeSet<String>> {
    let (version, solved): (u32, _) =
        serde_json::from_str(&store.browser.read(Local, KEY)?).ok()?;
    (version == VERSION).then_some(solved)
}
