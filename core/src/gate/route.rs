//! From an event and a diff to the tier, the selectors, the contexts and the legs.

pub use super::contexts::{Results, read_results, suppose};
use super::files::{CandidateLegs, GateEvent, Impact, Lanes, TierRules};
use super::glob::Glob;
use super::input::{Input, Outcome, afford_matching};
use super::{blind_spots, contexts, legs, selectors, tier};
use crate::changes::paths::Diff;
use crate::report::{RouteReport, RoutedLane, Tier, VERSION};
use crate::text::counted;

#[derive(Debug)]
pub struct Rules {
    pub tier: TierRules,
    pub impact: Impact,
    /// Empty when there is no lanes file.
    pub lanes: Lanes,
    pub candidates: Option<CandidateLegs>,
}

impl Rules {
    pub fn read(
        tier: Input,
        impact: Input,
        lanes: Option<Input>,
        candidates: Option<Input>,
    ) -> Outcome<Self> {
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
        diff: Option<&Diff>,
        results: Option<&Results>,
    ) -> Outcome<RouteReport> {
        let paths = diff.map(Diff::sorted_paths).unwrap_or_default();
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
            blind_spots: blind_spots::find(self),
            grid: blind_spots::grid(self),
        })
    }

    fn afford(&self, paths: &[&str]) -> Outcome<()> {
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
