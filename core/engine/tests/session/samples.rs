//! What the page's one engine is given: the user's files in every mode, and no sample beside them.

use fanout_engine::{
    Desk, Draft, FileOrigin, FileSide, GateField, Intent, KnownPath, SAMPLE_IMPACT, SAMPLE_LANES,
    SAMPLE_TIER, SavedDraft, Topic,
};
use fanout_matrix::SAMPLE;

use crate::model::{edit_matrix, load, named};

fn desk_after(intents: impl IntoIterator<Item = Intent>) -> Desk {
    let mut desk = Desk::default();
    intents.into_iter().for_each(|intent| desk.apply(intent));
    desk
}

#[test]
fn a_loaded_matrix_and_its_override_reach_the_gates() {
    let entry = "  override:\n    - {jobs: [build], project: thrust}\n";
    let matrix = SAMPLE.replacen("  override:\n", entry, 1);
    let engine = desk_after([load(KnownPath::MATRIX, &matrix)]).engine();
    let preview = engine.changes("").unwrap();
    assert!(preview.report.merge.blocked);
    assert_eq!(preview.plan.unwrap().job_count(), 1);
    assert_eq!(
        engine.missing(Topic::PullRequest),
        [KnownPath::PROJECT_MAP, KnownPath::CHANGED_PATHS]
    );
}

#[test]
fn own_rules_get_no_holes_from_the_samples_around_them() {
    assert!(Desk::default().engine().map_blind_spots().is_some());
    let engine = desk_after([
        load(KnownPath::TIER, SAMPLE_TIER),
        load(KnownPath::IMPACT, SAMPLE_IMPACT),
        load(KnownPath::LANES, SAMPLE_LANES),
    ])
    .engine();
    assert!(engine.map_blind_spots().is_none());
    let legs = engine.text_for(Topic::BlindSpots, KnownPath::CANDIDATE_LEGS);
    assert_eq!(legs, None);
}

#[test]
fn an_own_commit_gets_no_commands_for_the_samples_workflows() {
    assert!(Desk::default().engine().cut().is_ok());
    let engine = desk_after([Intent::gate(GateField::SHA, &"ab".repeat(20))]).engine();
    assert_eq!(engine.cut().err().unwrap().file, "candidate-legs.json");
}

#[test]
fn the_last_jobs_stay_while_typing_and_not_after_a_load() {
    for (intent, is_typing) in [
        (edit_matrix("workflows: ["), true),
        (load(KnownPath::MATRIX, "workflows: ["), false),
    ] {
        let mut desk = desk_after([load(KnownPath::MATRIX, SAMPLE)]);
        let mut engine = desk.engine();
        desk.apply(intent);
        desk.feed(&mut engine, is_typing);
        assert_eq!(engine.is_stale(), is_typing);
        assert_eq!(engine.plan("pull_request").job_count() > 0, is_typing);
    }
}

#[test]
fn a_base_goes_with_the_matrix_that_it_came_with() {
    let base = vec![(KnownPath::MATRIX.into(), Some(named("old", "old: 1")))];
    let mut desk = desk_after([
        load(KnownPath::MATRIX, SAMPLE),
        Intent::Load(FileSide::Base, base),
    ]);
    assert!(desk.engine().differs_from_base(KnownPath::MATRIX));
    desk.apply(load(KnownPath::MATRIX, SAMPLE));
    assert!(!desk.engine().differs_from_base(KnownPath::MATRIX));
}

#[test]
fn a_released_draft_that_names_no_matrix_keeps_the_released_sample() {
    let origin = |fields: &str| {
        let draft = Draft::decode(&format!(r#"[1,"playground",0,[{fields}]]"#)).unwrap();
        let saved = SavedDraft {
            id: "a".into(),
            draft: draft.into(),
        };
        saved.desk().file(KnownPath::MATRIX).unwrap().origin.clone()
    };
    assert_eq!(
        origin(r#"["entry","{jobs: [build]}"]"#),
        FileOrigin::EarlierSample("807bf5a2".into())
    );
    assert_eq!(
        origin(r#"["name","m.yaml"],["loaded","a: 1"]"#),
        FileOrigin::Named("m.yaml".into())
    );
}
