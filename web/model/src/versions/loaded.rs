//! The versions that a tab has loaded, any of which can be the base.

use fanout_engine::KnownPath;

use super::pull_request::{FACTS_PATH, PullRequestFacts};
use crate::session::{
    FileOrigin, FileSide, GateField, InputSet, Intent, Mode, OpenFile, Placement,
};

const MOST_VERSIONS: usize = 8;

/// The latest first. Cheap to clone.
#[derive(Clone, Default)]
pub struct LoadedVersions(Vec<Version>);

#[derive(Clone)]
struct Version {
    matrix: OpenFile,
    /// The matrix too.
    files: Vec<(String, OpenFile)>,
}

impl Version {
    fn of(inputs: &InputSet, side: FileSide) -> Option<Self> {
        let held = inputs.files(side);
        let matrix = held
            .get(KnownPath::MATRIX)
            .filter(|file| !file.origin.is_sample())?;
        let is_kept = |path: &str| {
            [KnownPath::MATRIX, KnownPath::PROJECT_MAP, FACTS_PATH].contains(&path)
                || side == FileSide::Base
        };
        let files: Vec<_> = (held.clone().into_iter())
            .filter(|(path, _)| is_kept(path))
            .collect();
        (!files.iter().any(|(_, file)| file.is_awaited())).then(|| Self {
            matrix: matrix.clone(),
            files,
        })
    }

    fn is_on(&self, inputs: &InputSet, side: FileSide) -> bool {
        inputs.files(side).get(KnownPath::MATRIX) == Some(&self.matrix)
    }
}

impl LoadedVersions {
    /// Call it before a change that may replace either side.
    pub fn remember(&mut self, inputs: &InputSet) {
        for version in [FileSide::Base, FileSide::Head]
            .into_iter()
            .filter_map(|side| Version::of(inputs, side))
        {
            self.0.retain(|held| held.matrix != version.matrix);
            self.0.insert(0, version);
        }
        self.0.truncate(MOST_VERSIONS);
    }

    /// Those that are on neither side now, each with its label and the change that makes it the base.
    pub fn other_bases(&self, inputs: &InputSet) -> Vec<(String, Intent)> {
        let head_commit = match inputs.file(KnownPath::MATRIX).map(|file| &file.origin) {
            Some(FileOrigin::Github(file)) => file.commit(),
            _ => None,
        };
        // A pull request's facts hold only for its own head.
        let fits = |(path, file): &&(String, OpenFile)| {
            path != FACTS_PATH
                || PullRequestFacts::of_file(file)
                    .is_some_and(|facts| Some(&*facts.head_commit) == head_commit)
        };
        let others = self.0.iter().filter(|version| {
            !version.is_on(inputs, FileSide::Head) && !version.is_on(inputs, FileSide::Base)
        });
        let offer = |version: &Version| {
            (
                version.matrix.label(),
                inputs.base_of(version.files.iter().filter(fits).cloned()),
            )
        };
        others.map(offer).collect()
    }
}

impl InputSet {
    /// The change that makes these files the whole base. With none, the head is compared with itself as loaded.
    pub fn base_of(&self, files: impl IntoIterator<Item = (String, OpenFile)>) -> Intent {
        let gone = self
            .files(FileSide::Base)
            .keys()
            .map(|path| (path.clone(), None));
        let new = files.into_iter().map(|(path, file)| (path, Some(file)));
        Intent::Load(FileSide::Base, gone.chain(new).collect())
    }

    /// The same as [`Self::place`], for files that are to be the base.
    pub fn place_as_base(&self, files: Vec<OpenFile>) -> Placement {
        let target = (files.len() == 1).then_some(GateField::MATRIX);
        let placed = InputSet::default().place(Mode::Playground, files, target);
        let loads = placed.intents.into_iter().flat_map(|intent| match intent {
            Intent::Load(_, files) => files,
            _ => Vec::new(),
        });
        let files: Vec<_> = loads
            .filter_map(|(path, file)| Some((path, file?)))
            .collect();
        match files.iter().find(|(path, _)| path == KnownPath::MATRIX) {
            Some((_, matrix)) => Placement {
                done: format!("Comparing with {}.", matrix.label()),
                intents: vec![self.base_of(files)],
                trouble: placed.trouble,
            },
            None => Placement {
                intents: Vec::new(),
                done: String::new(),
                trouble: Some(
                    "None of those files is a matrix to compare with. Open it by itself.".into(),
                ),
            },
        }
    }
}
