//! Samples never mix with a user's files: once one text of a topic is the user's, the samples of
//! that topic count as missing.

use fanout_gates::{GateInput, GateResult};

use super::{Repository, Text};
use crate::document_kind::KnownPath;

/// Something that the engine is asked, and so a set of texts that are read together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Which projects a pull request builds, and whether it may merge.
    PullRequest,
    /// The tier, selectors and legs of an event.
    Routing,
    /// Whether a release may be cut.
    Cut,
    /// What the rules leave unchecked, whatever the change.
    BlindSpots,
}

impl Topic {
    /// A path that ends in `/` stands for every text under it.
    pub fn paths(self) -> &'static [&'static str] {
        use KnownPath as Path;
        match self {
            Self::PullRequest => &[Path::MATRIX, Path::PROJECT_MAP, Path::CHANGED_PATHS],
            Self::Routing => &[
                Path::TIER,
                Path::IMPACT,
                Path::LANES,
                Path::CANDIDATE_LEGS,
                Path::ROUTED_PATHS,
            ],
            Self::Cut => &[
                Path::CANDIDATE_LEGS,
                Path::CANDIDATE_SHA,
                Path::CUT_EVIDENCE,
            ],
            Self::BlindSpots => &[
                Path::TIER,
                Path::IMPACT,
                Path::LANES,
                Path::CANDIDATE_LEGS,
                Path::PROJECT_MAP,
                Path::MATRIX,
            ],
        }
    }
}

impl Repository {
    /// Whether the topic is answered from samples, which the answer must then say.
    pub fn uses_samples(&self, topic: Topic) -> bool {
        let texts = || topic.paths().iter().flat_map(|path| self.texts_at(path));
        texts().next().is_some() && texts().all(Text::is_sample)
    }

    /// The text at `path` that an answer about `topic` may use.
    pub fn text_for(&self, topic: Topic, path: &str) -> Option<&Text> {
        self.text(path).filter(|text| self.may_use(topic, text))
    }

    /// The same for every text under a path that ends in `/`.
    pub fn texts_for<'a>(&'a self, topic: Topic, path: &'a str) -> impl Iterator<Item = &'a Text> {
        self.texts_at(path)
            .filter(move |text| self.may_use(topic, text))
    }

    /// The topic's paths that have no text that it may use.
    pub fn missing(&self, topic: Topic) -> Vec<&'static str> {
        let paths = topic.paths().iter().copied();
        paths
            .filter(|path| self.texts_for(topic, path).next().is_none())
            .collect()
    }

    /// A text without which there is no answer.
    pub(crate) fn required(&self, topic: Topic, path: &str) -> GateResult<GateInput<'_>> {
        self.optional(topic, path).ok_or_else(|| {
            let name = path
                .rsplit('/')
                .next()
                .unwrap_or(path)
                .trim_matches(['<', '>']);
            let help = match self.text(path) {
                Some(_) => "Give your own: a sample is never mixed with your files.",
                None => "Give it too.",
            };
            GateInput::new(name, "").error("this is missing", help)
        })
    }

    pub(crate) fn optional(&self, topic: Topic, path: &str) -> Option<GateInput<'_>> {
        self.text_for(topic, path).and(self.gate_input(path))
    }

    /// The text at `path`, with the number that its spans carry.
    pub(super) fn gate_input(&self, path: &str) -> Option<GateInput<'_>> {
        Some(GateInput {
            source: self.source_id(path)?,
            ..self.text(path)?.gate_input()
        })
    }

    fn may_use(&self, topic: Topic, text: &Text) -> bool {
        !text.is_sample() || self.uses_samples(topic)
    }

    fn texts_at<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a Text> {
        let found = self.texts_under(path);
        let exact = found.filter(move |(at, _)| path.ends_with('/') || *at == path);
        exact.map(|(_, text)| text)
    }
}
