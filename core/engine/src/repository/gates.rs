//! The gates' answers, from the texts that each may use.

use fanout_gates::{
    BlindSpot, ChangedPaths, ContextResults, CutReport, GateEvent, GateResult, ProjectMap,
    RouteReport, RoutingRules, check_cut, map_blind_spots,
};

use super::{PreviewMatrix, Repository, Text, Topic};
use crate::document_kind::KnownPath;

impl Repository {
    /// Read once until it changes. None if there is no map that `topic` may use.
    pub(crate) fn project_map(&self, topic: Topic) -> Option<GateResult<&ProjectMap>> {
        let input = self.optional(topic, KnownPath::PROJECT_MAP)?;
        let document = self.documents.get(KnownPath::PROJECT_MAP)?;
        let map = document.project_map.get_or_init(|| ProjectMap::read(input));
        Some(map.as_ref().map_err(Clone::clone))
    }

    /// What the project map and the matrix leave untested. None without a project map.
    pub fn map_blind_spots(&self) -> Option<GateResult<Vec<BlindSpot>>> {
        let map = self.project_map(Topic::BlindSpots)?;
        Some(
            map.and_then(|map| match self.preview_matrix(Topic::BlindSpots) {
                Some(matrix) => matrix.blind_spots(map),
                None => Ok(map_blind_spots(map, None)),
            }),
        )
    }

    /// The tier, impact, lanes and candidate legs, for [`Topic::Routing`] or [`Topic::BlindSpots`].
    pub fn routing_rules(&self, topic: Topic) -> GateResult<RoutingRules> {
        RoutingRules::read(
            self.required(topic, KnownPath::TIER)?,
            self.required(topic, KnownPath::IMPACT)?,
            self.optional(topic, KnownPath::LANES),
            self.optional(topic, KnownPath::CANDIDATE_LEGS),
        )
    }

    /// Without [`KnownPath::ROUTED_PATHS`] the diff is unknown, which is not the same as empty.
    pub fn route(
        &self,
        event: &GateEvent,
        results: Option<&ContextResults>,
    ) -> GateResult<RouteReport> {
        let rules = self.routing_rules(Topic::Routing)?;
        let paths = self.optional(Topic::Routing, KnownPath::ROUTED_PATHS);
        let paths = paths.map(ChangedPaths::read).transpose()?;
        rules.route(event, paths.as_ref(), results)
    }

    /// Whether every candidate leg was seen green on the commit. An error is never a green cut.
    pub fn cut(&self) -> GateResult<CutReport> {
        let evidence = self.texts_for(Topic::Cut, KnownPath::CUT_EVIDENCE);
        check_cut(
            self.required(Topic::Cut, KnownPath::CANDIDATE_LEGS)?,
            self.required(Topic::Cut, KnownPath::CANDIDATE_SHA)?.text,
            &evidence.map(Text::gate_input).collect::<Vec<_>>(),
        )
    }

    /// Adds a text under a path that ends in `/`, after those that are there.
    pub fn append(&mut self, folder: &str, text: Text) {
        self.set(&format!("{folder}{:08}", self.numbered), text);
    }

    /// The matrix as a pull request holds it, if `topic` may use it.
    pub fn preview_matrix(&self, topic: Topic) -> Option<&PreviewMatrix> {
        let given = self.text_for(topic, KnownPath::MATRIX);
        given.map(|_| self.current.preview_matrix())
    }
}
