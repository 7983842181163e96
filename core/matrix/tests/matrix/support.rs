use fanout_matrix::{Job, Plan, Selection, Workspace};

/// The sample of summer 2026. Links need it unchanged, so tests of the rules can rely on its versions.
pub const SUMMER: &str = include_str!("../../../../static/samples/807bf5a2.yaml");

pub fn plan(entries: &str) -> Plan {
    plan_in(SUMMER, entries)
}

pub fn plan_in(matrix: &str, entries: &str) -> Plan {
    Workspace::read(Some(("matrix.yaml", matrix)), Some(entries)).plan(&Selection::default())
}

pub fn workflow(matrix: &str, name: &str) -> Plan {
    Workspace::read(Some(("matrix.yaml", matrix)), None).plan(&Selection::workflow(name))
}

/// That sample with the first of each text replaced.
pub fn edited(edits: &[(&str, &str)]) -> String {
    edits
        .iter()
        .fold(SUMMER.into(), |text: String, (old, new)| {
            assert!(text.contains(old), "the sample has no {old:?}");
            text.replacen(old, new, 1)
        })
}

/// That sample with these lines first in one of its sections.
pub fn with_lines(section: &str, lines: &str) -> String {
    edited(&[(
        &format!("\n{section}:\n"),
        &format!("\n{section}:\n{lines}\n"),
    )])
}

pub fn each<T>(plan: &Plan, field: impl Fn(Job) -> T) -> Vec<T> {
    assert_eq!(codes(plan), [""; 0]);
    plan.jobs().map(field).collect()
}

pub fn names(plan: &Plan) -> Vec<String> {
    each(plan, |job| job.name())
}

pub fn keys(plan: &Plan) -> Vec<String> {
    each(plan, |job| job.job_type().key.to_string())
}

pub fn codes(plan: &Plan) -> Vec<&'static str> {
    plan.errors.iter().map(|error| error.code.name()).collect()
}
