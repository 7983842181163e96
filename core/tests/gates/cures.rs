//! A blind spot's cure closes it when it is pasted where its help says.

use fanout_core::report::BlindSpot;
use fanout_core::{ChangesRequest, GateFile, RouteRequest, changes, route};
use fanout_engine::matrix::SAMPLE;
use fanout_engine::{SAMPLE_CANDIDATE_LEGS, SAMPLE_LANES, SAMPLE_PROJECTS};
use serde_json::json;

use crate::support::*;

fn first(spots: Vec<BlindSpot>, code: &str) -> Option<BlindSpot> {
    spots.into_iter().find(|spot| spot.code == code)
}

fn paste_after(file: &mut GateFile, place: &str, text: &str) {
    assert!(file.text.contains(place), "{place}");
    file.text = file.text.replacen(place, &format!("{place}{text}"), 1);
}

#[track_caller]
fn assert_cured(mut request: RouteRequest, code: &str, paste: impl Fn(&mut RouteRequest, &str)) {
    let spot = first(route(&request).unwrap().blind_spots, code).unwrap();
    paste(&mut request, &format!("{},", spot.cure.unwrap()));
    let mut left = route(&request).unwrap().blind_spots.into_iter();
    assert!(!left.any(|other| other.code == code && other.subject == spot.subject));
}

#[test]
fn the_cures_of_the_lanes_work_as_written() {
    let sample = || request(json!({}), None);
    assert_cured(sample(), "full-tier-only", |request, cure| {
        paste_after(&mut request.tier, r#""own_input_lanes": ["#, cure);
    });
    assert_cured(sample(), "no-pull-request", |request, cure| {
        paste_after(
            request.lanes.as_mut().unwrap(),
            "[\"Zip (x64-cuda)\"],\n         \"on\": {",
            cure,
        );
    });
    let mut unlisted = sample();
    unlisted.legs = Some(edited(
        SAMPLE_CANDIDATE_LEGS,
        "/workflows/0/jobs",
        json!(["Zip (x64)"]),
    ));
    assert_cured(unlisted, "unwatched-leg", |request, cure| {
        paste_after(request.legs.as_mut().unwrap(), r#""workflows":["#, cure);
    });
    let mut misspelt = sample();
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
