//! From an event and a diff to the tier, the selectors, the contexts and the legs.

pub use super::contexts::{Results, read_results, suppose};

use fanout_syntax::{VERSION, counted};

use super::glob::Glob;
use super::{contexts, legs, selectors, tier};
use crate::files::{CandidateLegs, GateEvent, Impact, Lanes, TierRules};
use crate::input::{GateInput, GateResult, afford_matching};
use crate::paths::ChangedPaths;
use crate::report::{RouteReport, RoutedLane, Tier};
use crate::routing::blind_spots::{leg_grid, routing_blind_spots};

#[derive(Debug)]
pub struct RoutingRules {
    pub tier: TierRules,
    pub impact: Impact,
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
            tier: TierRules::read(tier)?,
            impact: Impact::read(impact)?,
            lanes: lanes.map(Lanes::read).transpose()?.unwrap_or_default(),
            candidates: candidates.map(CandidateLegs::read).transpose()?,
        })
    }

    pub fn route(
        &self,
        event: &GateEvent,
        diff: Option<&ChangedPaths>,
        results: Option<&Results>,
    ) -> GateResult<RouteReport> {
        let paths = diff.map(ChangedPaths::sorted_paths).unwrap_or_default();
        self.afford(&paths)?;
        let (tier, tier_reason) = tier::decide(event, &self.tier, &self.lanes, &paths);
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
        let route_lane = |lane| legs::route_lane(lane, event, tier, &self.tier, &set);
        let lanes: Vec<_> = self.lanes.lanes.iter().map(route_lane).collect();
        let contexts = contexts::list(tier, &self.tier, &self.lanes, results);
        Ok(RouteReport {
            version: VERSION,
            summary: summary(tier, set.len(), &lanes),
            tier,
            tier_reason,
            mode: selection.mode,
            reason: selection.code,
            mode_reason: selection.reason,
            cut_check: tier::cut_is_due(event, &self.tier),
            selectors,
            selector_causes: set,
            owes: contexts::owes(tier).to_owned(),
            may_merge: results.map(|_| contexts.iter().all(|context| context.problem.is_none())),
            contexts,
            legs: building_legs(&lanes),
            lanes,
            blind_spots: routing_blind_spots(self),
            grid: leg_grid(self),
        })
    }

    fn afford(&self, paths: &[&str]) -> GateResult<()> {
        let impact = &self.impact;
        afford_matching(
            self.lanes.release_paths.iter().map(Glob::cost),
            paths,
            &self.lanes.file,
        )?;
        if paths.len() as u64 > impact.max_paths {
            // No pattern of the selectors is tried.
            return Ok(());
        }
        let globs = impact
            .selectors
            .iter()
            .flat_map(|selector| &selector.patterns);
        let known = impact.known_files.iter().chain(&impact.known_prefixes);
        let costs = globs.chain(&impact.full_patterns).map(Glob::cost);
        afford_matching(
            costs.chain(known.map(|text| (&**text, 0))),
            paths,
            &impact.file,
        )
    }
}

fn summary(tier: Tier, selectors: usize, lanes: &[RoutedLane]) -> String {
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
