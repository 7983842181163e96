//! Builds an event from the choices of a form, with the labels and prefixes of the user's rules.

use super::route::RoutingRules;
use crate::files::GateEvent;

/// The events that a form offers, with their labels.
pub const EVENTS: [(&str, &str); 5] = [
    ("pull_request", "Pull request"),
    ("push", "Push"),
    ("schedule", "Schedule"),
    ("workflow_dispatch", "Dispatch"),
    ("pull_request_target", "Pull request (target)"),
];

pub const AUTHORS: [(&str, &str); 3] = [
    ("contributor", "A contributor"),
    ("bot", "A bot"),
    ("maintainer", "A release maintainer"),
];

/// What a pull request may be or have. Links store the names, so they never change.
pub const TRAITS: [(&str, &str); 5] = [
    ("fork", "From a fork"),
    ("draft", "Draft"),
    ("release", "From the release branch"),
    ("full-label", "Has the full label"),
    ("cut-label", "Has the cut label"),
];

#[derive(Clone, Copy, Debug)]
pub struct Scenario<'a> {
    pub event: &'a str,
    pub author: &'a str,
    /// Names from `TRAITS`, with spaces between.
    pub traits: &'a str,
}

impl Scenario<'_> {
    pub fn has(self, name: &str) -> bool {
        self.traits.split(' ').any(|one| one == name)
    }

    pub fn is_pull_request(self) -> bool {
        self.event.starts_with("pull_request")
    }

    pub fn event(self, rules: &RoutingRules) -> GateEvent {
        let has = |name| self.is_pull_request() && self.has(name);
        let either = |yes: bool, one: &str, other: &str| if yes { one } else { other }.to_owned();
        let maintainer = rules
            .lanes
            .release_maintainers
            .first()
            .filter(|_| self.author == "maintainer");
        let labels = [
            ("full-label", &rules.tier.full_label),
            ("cut-label", &rules.tier.cut_label),
        ];
        GateEvent {
            name: self.event.to_owned(),
            repository: "owner/repository".to_owned(),
            head_repository: either(has("fork"), "someone/repository", "owner/repository"),
            head_ref: either(has("release"), &rules.tier.release_ref_prefix, ""),
            author: maintainer.map_or(self.author, |login| login).to_owned(),
            author_type: either(self.author == "bot", "Bot", "User"),
            labels: labels
                .iter()
                .filter(|label| has(label.0))
                .map(|label| label.1.clone())
                .collect(),
            draft: has("draft"),
        }
    }
}
