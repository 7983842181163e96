//! The projects that a pull request builds, and whether it may merge.

use fanout_syntax::named_enum;

fanout_syntax::reports! {
    pub struct ChangedProject {
        pub key: String,
        pub name: String,
        pub matrix_project: Option<String>,
        pub build: Build,
        pub reason: String,
        /// The first hundred changed paths that it owns.
        pub paths: Vec<String>,
        /// How many it owns in all.
        pub path_count: usize,
        /// Keys from this project, along dependencies, to one that owns a path.
        pub chain: Vec<String>,
        pub full_dependencies: Vec<String>,
        pub lite_dependencies: Vec<String>,
    }

    pub struct MergeVerdict {
        /// Whether the merge is blocked even if every job passes.
        pub blocked: bool,
        /// The answer in a sentence.
        pub summary: String,
        /// Each cause, with its cure.
        pub reasons: Vec<String>,
        pub tags: Vec<CommitTag>,
        /// False when a tag skips every job of the matrix.
        pub matrix_runs: bool,
        /// Nothing is known to block the merge, but one of `reasons` may.
        pub unknown: bool,
    }

    /// A tag found in the commit message.
    pub struct CommitTag {
        pub tag: String,
        pub skips: String,
        pub blocks: bool,
    }
}

named_enum! {
    /// How much of a project a change builds.
    Build {
        Full = "full",
        Lite = "lite",
        Untouched = "untouched",
    }
}

impl ChangedProject {
    /// Its key, and what the matrix calls it where that differs.
    pub fn label(&self) -> String {
        match &self.matrix_project {
            Some(name) if *name == self.key => self.key.clone(),
            Some(name) => format!("{} ({name})", self.key),
            None => format!("{} (no jobs)", self.key),
        }
    }
}
