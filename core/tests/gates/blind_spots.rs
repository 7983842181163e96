use fanout_core::{RouteRequest, route};
use fanout_gates::{SAMPLE_CANDIDATE_LEGS, SAMPLE_LANES, SAMPLE_TIER};
use serde_json::json;

use crate::support::*;

fn spots(change: impl FnOnce(&mut RouteRequest), code: &str) -> Vec<String> {
    let mut request = request(json!({}), None);
    change(&mut request);
    let spots = route(&request).unwrap().blind_spots.into_iter();
    spots
        .filter(|spot| spot.code == code)
        .map(|spot| spot.subject)
        .collect()
}

#[test]
fn the_planted_full_tier_gate_is_reported() {
    assert_eq!(spots(|_| {}, "full-tier-only"), ["images.yml / amd64"]);
    let plant = |request: &mut RouteRequest| {
        request.tier = edited(SAMPLE_TIER, "/own_input_lanes", json!([]))
    };
    assert_eq!(
        spots(plant, "full-tier-only"),
        [
            "windows.yml / x64",
            "windows.yml / x64-sycl",
            "images.yml / amd64"
        ]
    );
}

#[test]
fn a_leg_that_no_pull_request_builds_is_worst_when_the_cut_lacks_it_too() {
    let unbuilt = [
        "windows.yml / x64-cuda",
        "windows.yml / arm64",
        "macos.yml / arm64",
    ];
    assert_eq!(spots(|_| {}, "no-pull-request"), unbuilt);
    let mut request = request(json!({}), None);
    request.legs = Some(edited(
        SAMPLE_CANDIDATE_LEGS,
        "/workflows/0/jobs",
        json!(["Zip (x64-cuda)"]),
    ));
    let first = &route(&request).unwrap().blind_spots[0];
    assert_eq!(
        (&*first.code, &*first.subject, first.serious),
        ("unwatched-leg", unbuilt[1], true)
    );
}

#[test]
fn a_listed_job_needs_a_leg_of_the_same_workflow() {
    let misplace = |request: &mut RouteRequest| {
        request.legs = Some(edited(
            SAMPLE_CANDIDATE_LEGS,
            "/workflows/1/jobs/0",
            json!("Zip (x64)"),
        ));
    };
    assert_eq!(spots(misplace, "undefined-job"), ["images.yml / Zip (x64)"]);
    assert!(spots(|_| {}, "undefined-job").is_empty());
}

#[test]
fn an_unknown_selector_is_reported_and_builds_nothing() {
    let misspell = |request: &mut RouteRequest| {
        request.lanes = Some(edited(
            SAMPLE_LANES,
            "/lanes/0/legs/0/on/pull_request",
            json!(["zap"]),
        ));
        request.tier = edited(SAMPLE_TIER, "/own_input_lanes/0/selectors", json!(["zop"]));
    };
    assert_eq!(spots(misspell, "unknown-selector"), ["zap", "zop"]);
    assert_eq!(spots(misspell, "no-pull-request")[0], "windows.yml / x64");
}

#[test]
fn the_grid_sets_legs_against_events() {
    let grid = routed(json!({}), "").grid;
    let row = |at: usize| {
        grid.rows[at]
            .cells
            .iter()
            .map(|cell| cell.builds.name())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        grid.events,
        [
            "Pull request",
            "Fork or full label",
            "Push",
            "Schedule",
            "Dispatch"
        ]
    );
    assert_eq!(
        row(4),
        ["never", "on-change", "on-change", "never", "always"]
    );
    assert_eq!(row(5), ["never", "never", "never", "always", "always"]);
    assert_eq!(grid.rows[1].cells[0].selectors, ["sycl_zip"]);
    assert_eq!(grid.rows[1].in_cut, Some(true));
}
