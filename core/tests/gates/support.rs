use fanout_core::report::{CutReport, GateError, RouteReport};
use fanout_core::{CutRequest, GateEvent, GateFile, RouteRequest};
use fanout_gates::{
    BROKEN_COMMIT, MENDED_COMMIT, SAMPLE_CANDIDATE_LEGS, SAMPLE_IMPACT, SAMPLE_LANES, SAMPLE_TIER,
};
use serde_json::{Value, json};

pub const SHA: &str = MENDED_COMMIT;
pub const OTHER_SHA: &str = BROKEN_COMMIT;

pub fn file(text: impl ToString) -> GateFile {
    GateFile::new("", text.to_string())
}

/// A JSON file with the value at `pointer` replaced; null stands for a missing key.
pub fn edited(text: &str, pointer: &str, value: Value) -> GateFile {
    let mut root: Value = serde_json::from_str(text).unwrap();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    match root.pointer_mut(parent).unwrap() {
        Value::Array(items) => items[key.parse::<usize>().unwrap()] = value,
        parent => parent[key] = value,
    }
    file(root)
}

pub fn with_fields(mut object: Value, fields: Value) -> Value {
    for (key, value) in fields.as_object().unwrap() {
        object[key] = value.clone();
    }
    object
}

/// An ordinary pull request, with some fields replaced.
pub fn event(fields: Value) -> GateEvent {
    let event = json!({"name": "pull_request", "repository": "o/r", "head_repository": "o/r",
        "head_ref": "fix", "author": "dev", "author_type": "User"});
    serde_json::from_value(with_fields(event, fields)).unwrap()
}

pub fn request(fields: Value, diff: Option<&str>) -> RouteRequest {
    let mut request = RouteRequest::default();
    request.tier = file(SAMPLE_TIER);
    request.impact = file(SAMPLE_IMPACT);
    request.lanes = Some(file(SAMPLE_LANES));
    request.legs = Some(file(SAMPLE_CANDIDATE_LEGS));
    request.event = event(fields);
    request.diff = diff.map(file);
    request
}

pub fn routed(fields: Value, diff: &str) -> RouteReport {
    fanout_core::route(&request(fields, Some(diff))).unwrap()
}

pub fn set_selectors(report: &RouteReport) -> Vec<&str> {
    let set = report.selectors.iter().filter(|selector| selector.1);
    let mut names: Vec<&str> = set.map(|selector| &*selector.0).collect();
    names.sort();
    names
}

/// A completed push of the candidate in `w.yml`, with some fields replaced, and its jobs.
pub fn run(id: u64, fields: Value, jobs: &[(&str, &str)]) -> String {
    let run = json!({"id": id, "path": ".github/workflows/w.yml", "event": "push",
        "status": "completed", "conclusion": "failure", "head_sha": SHA, "display_title": "A change",
        "created_at": "2026-10-01T00:00:00Z"});
    let run = with_fields(run, fields);
    let job = |(name, conclusion): &(&str, &str)| json!({"run_id": id, "name": name, "conclusion": conclusion});
    let jobs: Vec<Value> = jobs.iter().map(job).collect();
    format!(
        "{}{}",
        json!({"workflow_runs": [run]}),
        json!({"jobs": jobs})
    )
}

pub fn cut_of(legs: Value, evidence: &[&str]) -> Result<CutReport, GateError> {
    let mut request = CutRequest::default();
    request.legs = file(json!({"workflows": legs}));
    request.sha = SHA.to_owned();
    request.evidence = evidence.iter().map(file).collect();
    fanout_core::cut(&request)
}

/// The cut of the one leg `Zip (x64)` of `w.yml`.
pub fn cut(evidence: &[&str]) -> Result<CutReport, GateError> {
    cut_of(json!([{"file": "w.yml", "jobs": ["Zip (x64)"]}]), evidence)
}

pub fn state(evidence: &[&str]) -> &'static str {
    cut(evidence).unwrap().legs[0].state.name()
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in {text:?}");
    }
}
