//! GitHub's workflows among the inputs: where each goes, which is on show, and which a link carries.

use fanout_engine::{KnownPath, WORKFLOW_FOLDER, is_workflow_path};
use fanout_syntax::distinct;

use super::{FileOrigin, FileSide, InputSet, Intent, Mode, OpenFile};
use crate::link::Fields;
use crate::workflow::{SAMPLE_WORKFLOW, WorkflowField};

const SAMPLE_PATH: &str = ".github/workflows/sample.yml";
const PASTED_PATH: &str = ".github/workflows/pasted.yml";

/// Settings that speak of one file's jobs, and so mean nothing for another's.
const OF_ONE_FILE: [&str; 6] = [
    WorkflowField::EVENT,
    WorkflowField::FAILS,
    "filter",
    "group",
    "sort",
    "job",
];

/// The path for a workflow, which keeps its name if it has one.
pub(super) fn workflow_path(name: &str) -> String {
    let name = name.rsplit('/').next().unwrap_or_default();
    let path = Some(format!("{WORKFLOW_FOLDER}{name}"));
    (path.filter(|path| is_workflow_path(path))).unwrap_or_else(|| PASTED_PATH.into())
}

fn is_callable(text: &str) -> bool {
    text.contains("workflow_call")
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

    /// The paths of the workflows that are called, and not loaded.
    fn missing_callees(&self) -> Vec<String> {
        let folder = self.repository().github_workflows(&[]);
        let called = folder.files.iter().flat_map(|file| file.callees());
        let paths = called.map(|name| format!("{WORKFLOW_FOLDER}{name}"));
        distinct(paths.filter(|path| self.file(path).is_none()))
    }

    /// Where a workflow goes. One with no name is the callee that is missing, if only one is. It
    /// takes the place of the last that was pasted, unless one of the two can be called.
    pub(super) fn path_for_workflow(&self, path: String, text: &str) -> String {
        if path != PASTED_PATH {
            return path;
        }
        if is_callable(text)
            && let [only] = &self.missing_callees()[..]
        {
            return only.clone();
        }
        let is_free = |path: &String| {
            self.file(path)
                .is_none_or(|held| !is_callable(&held.text) && !is_callable(text))
        };
        let numbered = (2..).map(|number| PASTED_PATH.replace(".yml", &format!("-{number}.yml")));
        [path]
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or_default()
    }

    /// For each missing callee and each pasted workflow that could be it: the offer, and the change that names it so.
    pub fn callee_offers(&self) -> Vec<(String, Intent)> {
        let is_pasted = |path: &str| path.starts_with(PASTED_PATH.trim_end_matches(".yml"));
        let files = self.files(FileSide::Head).iter();
        let mut offers = Vec::new();
        for (path, file) in files.filter(|(path, file)| is_pasted(path) && is_callable(&file.text))
        {
            for callee in self.missing_callees() {
                let [old, new] = [path, &callee].map(|path| &path[WORKFLOW_FOLDER.len()..]);
                let label = format!("Use {old} as {new}");
                offers.push((
                    label,
                    Intent::Load(
                        FileSide::Head,
                        vec![(path.clone(), None), (callee, Some(file.clone()))],
                    ),
                ));
            }
        }
        offers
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
