//! From an event and a diff to the tier, the selectors, the contexts and the legs.

use fanout_syntax::{VERSION, counted};

use super::contexts::ContextResults;
use super::{contexts, legs, selectors, tier};
use crate::files::{CandidateLegs, GateEvent, ImpactRules, Lanes, TierRules};
use crate::glob::Glob;
use crate::input::{GateInput, GateResult, check_matching_cost};
use crate::paths::ChangedPaths;
use crate::report::{RouteReport, RoutedLane, Tier};
use crate::routing::blind_spots::routing_blind_spots;
use crate::routing::grid::leg_grid;

#[derive(Debug)]
pub struct RoutingRules {
    pub tier: TierRules,
    pub impact: ImpactRules,
    /// Empty when there is no lanes file.
    pub lanes: Lanes,
    pub candidates: Option<CandidateLegs>,
}

impl RoutingRules {
    pub fn read(
        tier: GateInput,
        impact: GateInput,
        lanes: Option<GateInput>,
        candidates: Option<GateInput>,
    ) -> GateResult<Self> {
        Ok(Self {
            tier: tier.read(TierRules::read)?,
            impact: impact.read(ImpactRules::read)?,
            lanes: lanes
                .map(|lanes| lanes.read(Lanes::read))
                .transpose()?
                .unwrap_or_default(),
            candidates: candidates
                .map(|legs| legs.read(CandidateLegs::read))
                .transpose()?,
        })
    }

    pub fn route(
        &self,
        event: &GateEvent,
        diff: Option<&ChangedPaths>,
        results: Option<&ContextResults>,
    ) -> GateResult<RouteReport> {
        let paths = diff.map(ChangedPaths::sorted_paths).unwrap_or_default();
        let new_paths = diff.map(ChangedPaths::new_paths);
        self.check_cost(&paths, new_paths.as_ref().map_or(0, Vec::len))?;
        let (tier, tier_reason) =
            tier::decide(event, &self.tier, &self.lanes, new_paths.as_deref());
        let selection = selectors::select(event, &self.impact, diff, &paths);
        let names = self
            .impact
            .selectors
            .iter()
            .map(|selector| selector.name.clone());
        let selectors = names
            .zip(selection.causes.iter().map(Option::is_some))
            .collect();
        let set: Vec<_> = selection.causes.into_iter().flatten().collect();
        let route_lane = |lane| legs::route_lane(lane, event, tier, self, &set);
        let lanes: Vec<_> = self.lanes.lanes.iter().map(route_lane).collect();
        let contexts = contexts::list(tier, &self.tier, &self.lanes, results);
        Ok(RouteReport {
            version: VERSION,
            summary: summary(tier, event.is_draft(), set.len(), &lanes),
            tier,
            tier_reason,
            mode: selection.mode,
            reason: selection.code,
            mode_reason: selection.reason,
            cut_check: tier::cut_is_due(event, &self.tier),
            selectors,
            selector_causes: set,
            owes: contexts::owes(tier).to_owned(),
            may_merge: results.map(|_| contexts::all_pass(&contexts, event.is_draft())),
            contexts,
            legs: building_legs(&lanes),
            lanes,
            blind_spots: routing_blind_spots(self),
            grid: leg_grid(self),
            draft: event.is_draft(),
            contexts_complete: self.lanes.required_contexts.is_some(),
            notes: self.notes(),
        })
    }

    /// A note for each file that has keys which Fanout does not know.
    pub fn notes(&self) -> Vec<String> {
        let of_candidates = self.candidates.as_ref().map(|candidates| &candidates.note);
        let notes = [&self.tier.note, &self.impact.note, &self.lanes.note];
        notes
            .into_iter()
            .chain(of_candidates)
            .flatten()
            .cloned()
            .collect()
    }

    fn check_cost(&self, paths: &[&str], changed_files: usize) -> GateResult<()> {
        let full_paths = self.tier.full_paths.iter().flatten();
        check_matching_cost(full_paths.map(Glob::cost), paths, &self.tier.file)?;
        let impact = &self.impact;
        check_matching_cost(
            self.lanes.release_paths.iter().map(Glob::cost),
            paths,
            &self.lanes.file,
        )?;
        if changed_files as u64 > impact.max_paths {
            // No pattern of the selectors is tried.
            return Ok(());
        }
        let globs = impact
            .selectors
            .iter()
            .flat_map(|selector| &selector.patterns);
        let known = impact.known_files.iter().chain(&impact.known_prefixes);
        let costs = globs.chain(&impact.full_patterns).map(Glob::cost);
        check_matching_cost(
            costs.chain(known.map(|text| (&**text, 0))),
            paths,
            &impact.file,
        )
    }
}

fn summary(tier: Tier, is_draft: bool, selectors: usize, lanes: &[RoutedLane]) -> String {
    if is_draft {
        return format!(
            "Draft: no leg builds. Once it is ready for review, its tier is {}.",
            tier.name()
        );
    }
    let tier = match tier {
        Tier::Full => "Full",
        Tier::Light => "Light",
        Tier::ReleaseLight => "Release-light",
    };
    let legs = || lanes.iter().flat_map(|lane| &lane.legs);
    let all = counted(legs().count(), "leg");
    match legs().filter(|leg| leg.builds).count() {
        _ if lanes.is_empty() => {
            format!("{tier} tier, with {} set.", counted(selectors, "selector"))
        }
        0 => format!("{tier} tier: no leg builds."),
        1 => format!("{tier} tier: 1 of {all} builds."),
        building => format!("{tier} tier: {building} of {all} build."),
    }
}

/// Several lanes may share a workflow.
fn building_legs(lanes: &[RoutedLane]) -> Vec<(String, Vec<String>)> {
    let mut by_workflow: Vec<(String, Vec<String>)> = Vec::new();
    for lane in lanes {
        let names = lane
            .legs
            .iter()
            .filter(|leg| leg.builds)
            .map(|leg| leg.name.clone());
        match by_workflow
            .iter_mut()
            .find(|entry| entry.0 == lane.workflow)
        {
            Some(entry) => entry.1.extend(names),
            None => by_workflow.push((lane.workflow.clone(), names.collect())),
        }
    }
    by_workflow
}
