//! The usual events by name, so that nobody has to write a context.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UsualEvent {
    PullRequest,
    Draft,
    Fork,
    Branch,
    MergeQueue,
    Push,
    Tag,
    Release,
    Schedule,
    Dispatch,
}

impl UsualEvent {
    pub const ALL: [Self; 10] = [
        Self::PullRequest,
        Self::Draft,
        Self::Fork,
        Self::Branch,
        Self::MergeQueue,
        Self::Push,
        Self::Tag,
        Self::Release,
        Self::Schedule,
        Self::Dispatch,
    ];

    /// Its name in a flag, a link or JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::PullRequest => "pull-request",
            Self::Draft => "draft",
            Self::Fork => "fork",
            Self::Branch => "branch",
            Self::MergeQueue => "merge-queue",
            Self::Push => "push",
            Self::Tag => "tag",
            Self::Release => "release",
            Self::Schedule => "schedule",
            Self::Dispatch => "dispatch",
        }
    }

    /// Its name in a list to pick from.
    pub fn title(self) -> &'static str {
        match self {
            Self::PullRequest => "Pull request",
            Self::Draft => "Draft",
            Self::Fork => "Fork",
            Self::Branch => "Branch",
            Self::MergeQueue => "Merge queue",
            Self::Push => "Push",
            Self::Tag => "Tag",
            Self::Release => "Release",
            Self::Schedule => "Schedule",
            Self::Dispatch => "Dispatch",
        }
    }

    /// By its name, or by GitHub's.
    pub fn named(name: &str) -> Option<Self> {
        let own = name.replace([' ', '_'], "-");
        let by_name = Self::ALL.into_iter().find(|event| event.name() == own);
        by_name.or(Self::ALL
            .into_iter()
            .find(|event| event.github_name() == name))
    }

    /// What it stands for, as a phrase. `branch` is the default branch.
    pub fn describe(self, branch: &str) -> String {
        match self {
            Self::PullRequest => format!("a pull request into {branch}"),
            Self::Draft => format!("a draft pull request into {branch}"),
            Self::Fork => format!("a pull request from a fork into {branch}"),
            Self::Branch => format!("a push to a branch other than {branch}"),
            Self::MergeQueue => format!("the merge queue of {branch}"),
            Self::Push => format!("a push to {branch}"),
            Self::Tag => "a pushed tag".into(),
            Self::Release => "a published release".into(),
            Self::Schedule => format!("a scheduled run on {branch}"),
            Self::Dispatch => format!("a manual run on {branch}, with the inputs' defaults"),
        }
    }

    /// GitHub's name for it under `on`.
    pub fn github_name(self) -> &'static str {
        self.fires()[0]
    }

    pub fn is_pull_request(self) -> bool {
        matches!(self, Self::PullRequest | Self::Draft | Self::Fork)
    }

    /// The events of GitHub's that it fires.
    pub(super) fn fires(self) -> &'static [&'static str] {
        match self {
            Self::PullRequest | Self::Draft | Self::Fork => {
                &["pull_request", "pull_request_target"]
            }
            Self::Branch | Self::Push | Self::Tag => &["push"],
            Self::MergeQueue => &["merge_group"],
            Self::Release => &["release"],
            Self::Schedule => &["schedule"],
            Self::Dispatch => &["workflow_dispatch"],
        }
    }
}
