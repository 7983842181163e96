//! GitHub's workflows on an input set: where each goes, which is on show, and which a link carries.

use fanout_engine::{KnownPath, WORKFLOW_FOLDER, is_workflow_path};

use super::{FileOrigin, FileSide, InputSet, Intent, Mode, OpenFile};
use crate::link::Fields;
use crate::workflow::{SAMPLE_WORKFLOW, WorkflowField};

const SAMPLE_PATH: &str = ".github/workflows/sample.yml";
const PASTED_PATH: &str = ".github/workflows/pasted.yml";

/// Settings that speak of one file's jobs, and so mean nothing for another's.
const OF_ONE_FILE: [&str; 5] = [WorkflowField::EVENT, "filter", "group", "sort", "job"];

/// The path for a workflow, which keeps its name if it has one.
pub(super) fn workflow_path(name: &str) -> String {
    let name = name.rsplit('/').next().unwrap_or_default();
    let path = Some(format!("{WORKFLOW_FOLDER}{name}"));
    (path.filter(|path| is_workflow_path(path))).unwrap_or_else(|| PASTED_PATH.into())
}

impl Intent {
    /// Shows the workflow at this path in the playground; or, with an empty path, the matrix.
    pub fn show_file(path: &str) -> Self {
        let open = (
            WorkflowField::OPEN.into(),
            (!path.is_empty()).then(|| path.to_owned()),
        );
        let cleared = OF_ONE_FILE.into_iter().map(|name| (name.into(), None));
        Self::Choose(Mode::Playground, cleared.chain([open]).collect())
    }

    pub fn load_sample_workflow() -> Self {
        let file = OpenFile::new(FileOrigin::Sample, SAMPLE_WORKFLOW);
        Self::Load(FileSide::Head, vec![(SAMPLE_PATH.into(), Some(file))])
    }
}

impl InputSet {
    pub fn workflow_paths(&self) -> impl Iterator<Item = &str> {
        let paths = self.files(FileSide::Head).keys().map(String::as_str);
        paths.filter(|path| is_workflow_path(path))
    }

    /// The path of the workflow that the playground shows. With None, it shows the matrix.
    pub fn open_workflow(&self) -> Option<&str> {
        let open = self.form(Mode::Playground).get(WorkflowField::OPEN)?;
        self.workflow_paths().find(|path| *path == open)
    }

    /// The fields of a link that opens this text in the playground, with a form's event and values.
    pub fn link_to_workflow(text: &str, form: &Fields) -> Fields {
        let mut inputs = Self::default();
        inputs.apply(Intent::Load(
            FileSide::Head,
            vec![(PASTED_PATH.into(), Some(OpenFile::pasted(text)))],
        ));
        for (name, text) in form.iter() {
            inputs.set_field(Mode::Playground, name, Some(text));
        }
        inputs.to_link(Mode::Playground)
    }

    /// What to show once these paths have been loaded or removed: the matrix if it is among them,
    /// or else the longest workflow, unless the one on show calls it.
    pub(super) fn show_loaded(&mut self, paths: &[String]) {
        let was_open = self.form(Mode::Playground).text(WorkflowField::OPEN);
        let loaded = self
            .workflow_paths()
            .filter(|path| paths.iter().any(|one| one == path));
        let longest = loaded.max_by_key(|path| self.file(path).map(|file| file.text.len()));
        let open = match longest {
            _ if paths.iter().any(|path| path == KnownPath::MATRIX) => "",
            Some(path) if !self.reached_workflows().contains(&path) => path,
            _ if was_open.is_empty() || self.open_workflow().is_some() => was_open,
            _ => self.workflow_paths().next().unwrap_or_default(),
        };
        let is_sample_spent = longest.is_some_and(|path| path != SAMPLE_PATH)
            && self
                .file(SAMPLE_PATH)
                .is_some_and(|file| !file.is_irreplaceable() && file.origin.is_sample());
        if open != was_open {
            self.apply(Intent::show_file(open));
        }
        if is_sample_spent {
            self.sides[FileSide::Head as usize].remove(SAMPLE_PATH);
        }
    }

    /// The workflow on show, and those that it names, at any distance.
    pub(super) fn reached_workflows(&self) -> Vec<&str> {
        let (mut reached, mut next) = (Vec::from_iter(self.open_workflow()), 0);
        while let Some(caller) = reached.get(next).and_then(|path| self.file(path)) {
            let called = self
                .workflow_paths()
                .filter(|path| caller.text.contains(path) && !reached.contains(path));
            reached.extend(called.collect::<Vec<_>>());
            next += 1;
        }
        reached
    }
}
