//! The usual events by name, so that nobody has to write a context.

use super::RunFacts;
use crate::datum::{Datum, Pending, Waits};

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

/// Parts of a payload that only some events have. In the others they are certainly null.
const PAYLOAD_PARTS: [&str; 19] = [
    "event.action",
    "event.number",
    "event.pull_request",
    "event.label",
    "event.review",
    "event.issue",
    "event.comment",
    "event.merge_group",
    "event.release",
    "event.schedule",
    "event.inputs",
    "event.client_payload",
    "event.workflow_run",
    "event.head_commit",
    "event.commits",
    "event.ref",
    "event.ref_type",
    "event.created",
    "event.deleted",
];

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

    /// What every such event has under `github`, by path. A later value replaces an earlier one.
    pub(super) fn github(
        self,
        fired: &str,
        branch: &str,
        facts: &RunFacts,
    ) -> Vec<(&'static str, Datum)> {
        let repository = facts
            .given("repository")
            .unwrap_or_else(|| present("repository").into());
        let owner = repository.as_text().and_then(|name| name.split_once('/'));
        let owner = owner.map_or_else(|| present("repository_owner").into(), |name| name.0.into());
        let (folder, name) = self.git_ref(fired, branch, facts);
        let full = match &name {
            Datum::Unknown(name) => Datum::from(Pending {
                waits: Waits::on("github.ref_name"),
                prefix: folder,
                unlike: name
                    .unlike
                    .iter()
                    .map(|other| format!("{folder}{}", other.text()).as_str().into())
                    .collect(),
                ..present("ref")
            }),
            name => format!("{folder}{}", name.text()).as_str().into(),
        };
        let mut values: Vec<_> = PAYLOAD_PARTS.map(|part| (part, Datum::Null)).into();
        values.extend([
            ("event_name", fired.into()),
            ("repository", repository.clone()),
            ("repository_owner", owner),
            ("ref", full.clone()),
            ("ref_name", name.clone()),
            (
                "ref_type",
                if folder == "refs/tags/" {
                    "tag"
                } else {
                    "branch"
                }
                .into(),
            ),
            ("base_ref", "".into()),
            ("head_ref", "".into()),
            ("event.repository.default_branch", branch.into()),
            ("event.repository.full_name", repository.clone()),
        ]);
        match self {
            Self::PullRequest | Self::Draft | Self::Fork => {
                values.extend(self.pull_request(branch, repository, facts))
            }
            Self::Branch | Self::Push | Self::Tag => values.extend([
                ("event.ref", full),
                ("event.head_commit", present("event.head_commit").into()),
                ("event.commits", present("event.commits").into()),
                (
                    "event.created",
                    Pending::named("github.event.created").into(),
                ),
                ("event.deleted", Datum::Bool(false)),
            ]),
            Self::MergeQueue => values.extend([
                ("event.action", "checks_requested".into()),
                (
                    "event.merge_group.base_ref",
                    format!("refs/heads/{branch}").as_str().into(),
                ),
            ]),
            Self::Release => values.extend([
                ("event.action", "published".into()),
                ("event.release.tag_name", name),
            ]),
            Self::Schedule => values.push(("event.schedule", present("event.schedule").into())),
            Self::Dispatch => values.push(("event.ref", full)),
        }
        values
    }

    /// The folder of its ref, and the name within it.
    fn git_ref(self, fired: &str, branch: &str, facts: &RunFacts) -> (&'static str, Datum) {
        let (folder, name): (_, Datum) = match self {
            _ if fired == "pull_request" => ("refs/pull/", "1/merge".into()),
            Self::Tag | Self::Release => ("refs/tags/", present("ref_name").into()),
            Self::Branch => (
                "refs/heads/",
                present("ref_name").other_than(branch.into()).into(),
            ),
            Self::MergeQueue => (
                "refs/heads/",
                format!("gh-readonly-queue/{branch}/pr-1").as_str().into(),
            ),
            _ => ("refs/heads/", branch.into()),
        };
        let from_ref = || Some(facts.given("ref")?.as_text()?.strip_prefix(folder)?.into());
        (
            folder,
            facts.given("ref_name").or_else(from_ref).unwrap_or(name),
        )
    }

    fn pull_request(
        self,
        branch: &str,
        repository: Datum,
        facts: &RunFacts,
    ) -> [(&'static str, Datum); 14] {
        let is_fork = self == Self::Fork;
        let elsewhere =
            present("event.pull_request.head.repo.full_name").other_than(repository.clone());
        let head = facts
            .given("head_ref")
            .unwrap_or_else(|| present("head_ref").into());
        let base = facts.given("base_ref").unwrap_or(branch.into());
        [
            ("base_ref", base.clone()),
            ("head_ref", head.clone()),
            ("event.action", "opened".into()),
            ("event.number", Datum::Number(1.0)),
            ("event.pull_request.number", Datum::Number(1.0)),
            ("event.pull_request.state", "open".into()),
            ("event.pull_request.merged", Datum::Bool(false)),
            ("event.pull_request.draft", Datum::Bool(self == Self::Draft)),
            ("event.pull_request.base.ref", base),
            ("event.pull_request.base.repo.full_name", repository.clone()),
            ("event.pull_request.head.ref", head),
            ("event.pull_request.head.repo.fork", Datum::Bool(is_fork)),
            (
                "event.pull_request.head.repo.full_name",
                if is_fork {
                    elsewhere.into()
                } else {
                    repository
                },
            ),
            ("event.repository.fork", Datum::Bool(false)),
        ]
    }
}

fn present(path: &str) -> Pending {
    Pending::present(&format!("github.{path}"))
}
