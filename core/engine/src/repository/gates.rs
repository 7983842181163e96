//! The gates' answers, from the texts that each may use.

use fanout_actions::skip_marker;
use fanout_gates::{
    BlindSpot, ChangedPaths, ContextResults, CutReport, GateEvent, GateResult, ProjectMap,
    RouteReport, RoutingRules, check_cut, doubt_unseen_paths, map_blind_spots,
};
use fanout_gates::{MergeVerdict, quoted};

use super::{Repository, Text, Topic};
use crate::document_kind::KnownPath;
use crate::document_kind::is_workflow_path;
use crate::preview::{Preview, PreviewMatrix, preview, preview_every_project};

/// Why a head commit with this message cannot merge, if it tells GitHub to start nothing.
pub(crate) fn skip_reason(message: &str) -> Option<String> {
    Some(format!(
        "The commit says `{}`, so GitHub starts no workflow on `push` or `pull_request`, and any required check waits for ever. Push a commit without it.",
        skip_marker(message)?
    ))
}

/// The projects and the matrix say nothing of a change to the rest of CI.
fn doubt_edited_ci(merge: &mut MergeVerdict, paths: &ChangedPaths) {
    let is_of_ci =
        |path: &&str| is_workflow_path(path) || KnownPath::MODELLED_SCRIPTS.contains(path);
    if let Some(path) = paths
        .sorted_paths()
        .into_iter()
        .find(is_of_ci)
        .filter(|_| !merge.blocked)
    {
        merge.unknown = true;
        merge.summary = "Whether it may merge is unknown.".into();
        (merge.reasons).push(format!(
            "The change edits {}, which `fanout review` judges.",
            quoted(path)
        ));
    }
}

impl Repository {
    /// Which projects a CCCL pull request builds, and whether it may merge. `message` is its head
    /// commit's. Without the project map or the changed paths, it answers what the matrix alone can.
    pub fn changes(&self, message: &str) -> GateResult<Preview> {
        let mut preview = self.changes_seen(message)?;
        let merge = &mut preview.report.merge;
        match self.optional(Topic::PullRequest, KnownPath::CHANGED_PATHS) {
            Some(listing) => doubt_edited_ci(merge, &ChangedPaths::read(listing)?),
            None => doubt_unseen_paths(merge),
        }
        Ok(preview)
    }

    /// The same, where the merge verdict weighs only what was given.
    pub(crate) fn changes_seen(&self, message: &str) -> GateResult<Preview> {
        let topic = Topic::PullRequest;
        let matrix = self.preview_matrix(topic);
        let map = self
            .optional(topic, KnownPath::PROJECT_MAP)
            .map(ProjectMap::read);
        let paths = self
            .optional(topic, KnownPath::CHANGED_PATHS)
            .map(ChangedPaths::read);
        let (map, paths) = (map.transpose()?, paths.transpose()?);
        let mut preview = match (&map, &paths) {
            (Some(map), Some(paths)) => preview(map, paths, message, matrix)?,
            _ => preview_every_project(map.as_ref(), paths.as_ref(), message, matrix),
        };
        let shown = paths.as_ref().and_then(|paths| skip_reason(&paths.message));
        if let Some(reason) = skip_reason(message).or(shown) {
            let merge = &mut preview.report.merge;
            (merge.blocked, merge.unknown, merge.matrix_runs) = (true, false, false);
            merge.summary = "The merge is blocked, since no job runs.".into();
            merge.reasons.insert(0, reason);
            (preview.plan, preview.report.summary) = (None, "No job runs.".into());
        }
        Ok(preview)
    }

    /// What the project map and the matrix leave untested. None without a project map.
    pub fn map_blind_spots(&self) -> Option<GateResult<Vec<BlindSpot>>> {
        let map = ProjectMap::read(self.optional(Topic::BlindSpots, KnownPath::PROJECT_MAP)?);
        Some(
            map.and_then(|map| match self.preview_matrix(Topic::BlindSpots) {
                Some(matrix) => matrix.blind_spots(&map),
                None => Ok(map_blind_spots(&map, None)),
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
