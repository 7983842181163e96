//! Gives a desk's texts to the engine, with a sample wherever the user has given none.

use std::collections::BTreeMap;
use std::rc::Rc;

use fanout_matrix::SAMPLE_NAME;
use fanout_syntax::is_same;

use super::{Desk, FileOrigin, FileSide, GateField, Mode, OpenFile};
use crate::{
    BROKEN_COMMIT, Engine, KnownPath, MENDED_COMMIT, Provenance, Text, Topic, is_workflow_path,
};

/// The word in [`GateField::TRAITS`] for an event whose diff is unknown.
pub const NO_DIFF: &str = "no-diff";

type TextsByPath = BTreeMap<String, Text>;

thread_local! {
    /// Made once, so that a keystroke copies none of them.
    static SAMPLES: BTreeMap<String, OpenFile> = (GateField::FILES.iter())
        .filter_map(|field| Some((field.path?.to_owned(), OpenFile::new(FileOrigin::Sample, field.sample))))
        .collect();
}

impl Desk {
    pub fn engine(&self) -> Engine {
        let mut engine = Engine::default();
        self.feed(&mut engine, false);
        engine
    }

    /// Brings the engine up to date. After typing, it may keep the last plans of a broken text on show.
    pub fn feed(&self, engine: &mut Engine, is_typing: bool) {
        let mut files = SAMPLES.with(BTreeMap::clone);
        files.extend(self.files(FileSide::Head).clone());
        let mut base = engine.base().cloned().unwrap_or_default();
        match self.files(FileSide::Base) {
            none if none.is_empty() => update(&mut base, texts(&files, |file| &file.loaded), false),
            loaded => {
                let mut texts_before = texts(loaded, |file| &file.text);
                // A base that came without workflows says nothing of them, so they do not count as new.
                if !loaded.keys().any(|path| is_workflow_path(path)) {
                    let as_loaded = texts(&files, |file| &file.loaded).into_iter();
                    texts_before.extend(as_loaded.filter(|(path, _)| is_workflow_path(path)));
                }
                update(&mut base, texts_before, false);
            }
        }
        if engine.base().is_none() {
            // The head then shares what the base has read.
            *engine = base.clone();
        }
        if engine.base() != Some(&base) {
            engine.set_base(Some(base));
        }
        let mut head = texts(&files, |file| &file.text);
        self.add_forms(&mut head);
        update(engine, head, is_typing);
    }

    fn candidate_commit(&self) -> &str {
        let typed = self.form(Mode::Gates).get(GateField::SHA.name);
        typed.unwrap_or(BROKEN_COMMIT).trim()
    }

    pub(super) fn has_own_commit(&self) -> bool {
        !["", BROKEN_COMMIT, MENDED_COMMIT].contains(&self.candidate_commit())
    }

    fn add_forms(&self, texts: &mut TextsByPath) {
        let (form, sha) = (self.form(Mode::Gates), self.candidate_commit());
        let mut add = |field: GateField, path: &str, topic: Topic, is_own: bool| {
            // Paths that are typed to try the samples are a question, and do not put the samples away.
            let mut files = texts
                .iter()
                .filter(|(at, _)| topic.paths().iter().any(|path| at.starts_with(path)));
            let typed = form.get(field.name);
            // A pull request's emptied paths look as if none were given, so they count as that.
            let is_given =
                typed.is_some_and(|text| field != GateField::PATHS || !text.trim().is_empty());
            let is_yours = is_own || is_given && files.any(|(_, text)| !text.is_sample());
            let provenance = if is_yours {
                Provenance::Yours
            } else {
                Provenance::Sample
            };
            let content = if field == GateField::SHA {
                sha
            } else {
                typed.unwrap_or(field.sample)
            };
            texts.insert(path.into(), Text::new(field.title, content, provenance));
        };
        add(
            GateField::PATHS,
            KnownPath::CHANGED_PATHS,
            Topic::PullRequest,
            false,
        );
        if !form
            .text(GateField::TRAITS.name)
            .split(' ')
            .any(|word| word == NO_DIFF)
        {
            add(
                GateField::DIFF,
                KnownPath::ROUTED_PATHS,
                Topic::Routing,
                false,
            );
        }
        if !sha.is_empty() {
            add(
                GateField::SHA,
                KnownPath::CANDIDATE_SHA,
                Topic::Cut,
                self.has_own_commit(),
            );
        }
        texts.insert(KnownPath::ENTRY.into(), Text::entry(self.entry()));
    }
}

/// An emptied file counts as absent, but for the matrix, whose editor is always on show.
fn texts(files: &BTreeMap<String, OpenFile>, content: fn(&OpenFile) -> &Rc<str>) -> TextsByPath {
    let given = files.iter().filter(|(path, file)| {
        !file.is_awaited() && (*path == KnownPath::MATRIX || !content(file).trim().is_empty())
    });
    let texts = given.map(|(path, file)| {
        let (name, provenance) = match (&file.origin, GateField::of_path(path)) {
            (FileOrigin::Github(github), _) => (&*github.path, Provenance::Fetched),
            (FileOrigin::Named(_), Some(field)) if field != GateField::MATRIX => {
                (field.title, Provenance::Yours)
            }
            (FileOrigin::Named(_), _) => (&**path, Provenance::Yours),
            (_, Some(field)) if field != GateField::MATRIX => (field.title, Provenance::Sample),
            _ if is_workflow_path(path) => (&**path, Provenance::Sample),
            _ => (SAMPLE_NAME, Provenance::Sample),
        };
        let mut text = Text::new(name, content(file).clone(), provenance);
        text.fault = file
            .fault
            .filter(|_| Rc::ptr_eq(&text.content, &file.loaded));
        (path.clone(), text)
    });
    texts.collect()
}

fn update(engine: &mut Engine, texts: TextsByPath, is_typing: bool) {
    let held = engine.texts_under("").map(|(path, _)| path.to_owned());
    let gone: Vec<_> = held.filter(|path| !texts.contains_key(path)).collect();
    gone.iter().for_each(|path| engine.remove(path));
    for (path, text) in texts {
        let old = engine
            .text(&path)
            .filter(|old| old.name == text.name && old.provenance == text.provenance);
        let is_current = |old: &Text| {
            old.fault == text.fault
                && (Rc::ptr_eq(&old.content, &text.content) || is_same(&old.content, &text.content))
        };
        match old {
            Some(old) if is_current(old) => {}
            Some(_) if is_typing => engine.edit(&path, text.content),
            _ => engine.set(&path, text),
        }
    }
}
