//! The `github` context of each usual event.

use super::{RunFacts, UsualEvent};
use crate::datum::{Datum, Pending, Waits};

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
    /// What every such event has under `github`, by path. A later value replaces an earlier one.
    pub(super) fn github(
        self,
        fired: &str,
        branch: &str,
        facts: &RunFacts,
    ) -> Vec<(&'static str, Datum)> {
        let repository = facts
            .given("repository")
            .or_else(|| facts.checked_out(|checkout| &checkout.repository))
            .unwrap_or_else(|| present("repository").into());
        let (owner, short_name) = match repository.as_text().and_then(|name| name.split_once('/')) {
            Some((owner, name)) => (Datum::from(owner), Datum::from(name)),
            None => (
                present("repository_owner").into(),
                present("event.repository.name").into(),
            ),
        };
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
            ("repository_owner", owner.clone()),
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
            ("event.repository.name", short_name),
            ("event.repository.owner.login", owner.clone()),
        ]);
        if facts.checkout.is_some() {
            values.extend([
                ("actor", person("actor")),
                ("triggering_actor", person("triggering_actor")),
            ]);
            values.extend([
                ("event.sender.login", person("actor")),
                ("event.sender.type", "User".into()),
            ]);
        }
        match self {
            _ if fired == "workflow_run" => {}
            _ if fired.starts_with("pull_request") => {
                values.extend(self.pull_request(branch, repository, facts));
                values.push(("event.pull_request.base.repo.owner.login", owner.clone()));
                if self != Self::Fork {
                    values.push(("event.pull_request.head.repo.owner.login", owner));
                }
                if facts.checkout.is_some() {
                    values.extend([
                        ("event.pull_request.labels", Datum::List([].into())),
                        (
                            "event.pull_request.user.login",
                            person("event.pull_request.user.login"),
                        ),
                        ("event.pull_request.user.type", "User".into()),
                    ]);
                }
            }
            _ if fired == "push" => values.extend([
                ("event.ref", full),
                match facts.message() {
                    Some(message) => ("event.head_commit.message", message),
                    None => ("event.head_commit", present("event.head_commit").into()),
                },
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
            _ => values.push(("event.ref", full)),
        }
        values
    }

    /// The folder of its ref, and the name within it.
    fn git_ref(self, fired: &str, branch: &str, facts: &RunFacts) -> (&'static str, Datum) {
        let (folder, name): (_, Datum) = match self {
            _ if fired == "pull_request" => ("refs/pull/", "1/merge".into()),
            _ if fired == "workflow_run" => return ("refs/heads/", branch.into()),
            Self::Tag | Self::Release => ("refs/tags/", present("ref_name").into()),
            _ if fired == "push" && (self == Self::Branch || self.is_pull_request()) => {
                let unknown = || present("ref_name").other_than(branch.into()).into();
                (
                    "refs/heads/",
                    self.pushed_branch(facts).unwrap_or_else(unknown),
                )
            }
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

    /// The branch whose push builds the change, if it is known.
    pub(crate) fn pushed_branch(self, facts: &RunFacts) -> Option<Datum> {
        let own = facts
            .given("head_ref")
            .or_else(|| facts.checked_out(|checkout| &checkout.head_branch));
        let is_copy = own
            .as_ref()
            .is_some_and(|name| name.text().starts_with("pull-request/"));
        match facts.checkout.as_ref()?.copies_pull_requests && self.is_pull_request() && !is_copy {
            true => Some("pull-request/1".into()),
            false => own,
        }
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
            .or_else(|| facts.checked_out(|checkout| &checkout.head_branch))
            .unwrap_or_else(|| match is_fork {
                true => present("head_ref").into(),
                false => present("head_ref").other_than(branch.into()).into(),
            });
        let base = facts
            .given("base_ref")
            .or_else(|| facts.checked_out(|checkout| &checkout.base_branch))
            .unwrap_or(branch.into());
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

fn person(path: &str) -> Datum {
    Datum::from(Pending {
        is_person: true,
        ..present(path)
    })
}
