//! A blind spot's cure closes it when it is pasted where its help says.

use fanout_core::report::BlindSpot;
use fanout_core::{ChangesRequest, GateFile, RouteRequest, changes, route};
use fanout_gates::{SAMPLE_LANES, SAMPLE_PROJECTS, SAMPLE_TIER, SAMPLE_TIER_BEFORE};
use fanout_matrix::SAMPLE;
use serde_json::json;

use crate::support::*;

fn first(spots: Vec<BlindSpot>, code: &str) -> Option<BlindSpot> {
    spots.into_iter().find(|spot| spot.code == code)
}

fn paste_after(file: &mut GateFile, place: &str, text: &str) {
    assert!(file.text.contains(place), "{place}");
    file.text = file.text.replacen(place, &format!("{place}{text}"), 1);
}

/// Pastes the cure of the first spot with this code, unchanged, and checks that the spot is gone.
#[track_caller]
fn assert_cured(
    mut request: RouteRequest,
    code: &str,
    paste: impl Fn(&mut RouteRequest, &BlindSpot),
) {
    let spot = first(route(&request).unwrap().blind_spots, code).unwrap();
    paste(&mut request, &spot);
    let mut left = route(&request).unwrap().blind_spots.into_iter();
    assert!(!left.any(|other| other.code == code && other.subject == spot.subject));
}

/// Does what "Paste this after `…`" says.
fn follow_help(file: &mut GateFile, spot: &BlindSpot) {
    let place = spot.help.split('`').nth(1).unwrap();
    paste_after(file, place, spot.cure.as_ref().unwrap());
}

#[test]
fn an_own_input_lane_is_pasted_into_a_list_that_is_full_empty_or_absent() {
    let absent = SAMPLE_TIER_BEFORE.replace(",\n  \"own_input_lanes\": []", "");
    assert!(!absent.contains("own_input_lanes"));
    for tier in [SAMPLE_TIER, SAMPLE_TIER_BEFORE, &absent] {
        let mut request = request(json!({}), None);
        request.tier = file(tier);
        assert_cured(request, "full-tier-only", |request, spot| {
            follow_help(&mut request.tier, spot);
        });
    }
}

#[test]
fn a_trigger_is_pasted_over_the_legs_own_and_keeps_its_other_events() {
    let old = r#""on": {"push": ["zip"], "workflow_dispatch": true}"#;
    let switched_off = old.replace("true", r#"true, "pull_request": false"#);
    for on in [old, &switched_off] {
        let mut request = request(json!({}), None);
        request.lanes = Some(file(SAMPLE_LANES.replacen(old, on, 1)));
        assert_cured(request, "no-pull-request", |request, spot| {
            let cure = spot.cure.as_deref().unwrap();
            assert_eq!(cure, old.replace('{', r#"{"pull_request": ["zip"], "#));
            let lanes = request.lanes.as_mut().unwrap();
            lanes.text = lanes.text.replacen(on, cure, 1);
        });
    }
}

#[test]
fn only_the_jobs_that_the_cut_lacks_are_pasted_into_its_list() {
    let mut request = request(json!({}), None);
    let jobs = r#"["Zip (arm64)", "Sign (arm64)"]"#;
    request.lanes = Some(file(SAMPLE_LANES.replace(r#"["Zip (arm64)"]"#, jobs)));
    assert_cured(request, "unwatched-leg", |request, spot| {
        assert!(!spot.cure.as_ref().unwrap().contains("Zip"));
        follow_help(request.legs.as_mut().unwrap(), spot);
    });
}

#[test]
fn a_misspelt_selector_is_cured_by_the_nearest() {
    let mut misspelt = request(json!({}), None);
    misspelt.lanes = Some(file(SAMPLE_LANES.replace("sycl_zip", "sycl_zap")));
    let spot = first(route(&misspelt).unwrap().blind_spots, "unknown-selector");
    assert_eq!(spot.unwrap().cure.as_deref(), Some("sycl_zip"));
}

#[test]
fn the_cures_of_the_project_map_work_as_written() {
    let mut request = ChangesRequest::default();
    request.projects = file(SAMPLE_PROJECTS.replace("[examples/,", "['examples/|demos/',"));
    request.matrix = Some(file(SAMPLE));
    let spot = |request: &ChangesRequest, code| first(changes(request).unwrap().blind_spots, code);
    let entry = spot(&request, "no-lite-entry").unwrap().cure.unwrap();
    let pattern = spot(&request, "loose-pattern").unwrap().cure.unwrap();
    paste_after(
        request.matrix.as_mut().unwrap(),
        "\n  pull_request_lite:\n",
        &format!("    {entry}\n"),
    );
    request.projects.text = request
        .projects
        .text
        .replace("'examples/|demos/'", &pattern);
    assert_eq!(
        [
            spot(&request, "no-lite-entry"),
            spot(&request, "loose-pattern")
        ],
        [None, None]
    );
}

#[test]
fn a_comment_on_a_project_of_the_map_dismisses_its_blind_spots() {
    let subjects = |comment: &str| {
        let mut request = ChangesRequest::default();
        request.projects = file(format!(
            "projects:\n  core: {{}}\n  a: {{include_regexes: [a/], full_dependencies: [x]}} {comment}\n"
        ));
        let spots = changes(&request).unwrap().blind_spots.into_iter();
        Vec::from_iter(
            spots
                .filter(|spot| spot.code == "unknown-dependency")
                .map(|spot| spot.subject),
        )
    };
    assert_eq!(subjects("# fanout: ignore[no-lite-entry]"), ["a"]);
    assert!(subjects("# fanout: ignore[unknown-dependency]").is_empty());
}
