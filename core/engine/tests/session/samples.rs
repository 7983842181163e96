//! What the page's one engine is given: the user's files in every mode, and no sample beside them.

use fanout_engine::{
    Desk, Draft, Fields, FileOrigin, FileSide, GateField, Intent, KnownPath, Mode, SAMPLE_IMPACT,
    SAMPLE_LANES, SAMPLE_TIER, SavedDraft, Topic,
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

#[test]
fn the_merge_is_unknown_until_the_changed_paths_are_given() {
    let mut desk = desk_after([load(KnownPath::MATRIX, SAMPLE)]);
    let merge = |desk: &Desk, message| desk.engine().changes(message).unwrap().report.merge;
    assert_eq!(merge(&desk, "").summary, "Whether it may merge is unknown.");
    let tagged = merge(&desk, "[skip-docs]");
    assert!(tagged.blocked && !tagged.unknown);
    for (paths, is_unknown) in [("cub/a.cu", false), ("", true), (" \n", true)] {
        desk.apply(Intent::gate(GateField::PATHS, paths));
        assert_eq!(merge(&desk, "").unknown, is_unknown, "{paths:?}");
    }
}

/// A released link of Gates, whose files mean what their samples do and share neither end with them.
fn released_link(view: &str, files: &[GateField]) -> Fields {
    let start = Fields::default().with("view", view);
    files.iter().fold(start, |fields, file| {
        fields.with(file.name, format!("\n{}\n ", file.sample))
    })
}

#[test]
fn a_released_link_with_one_own_file_keeps_its_answer_and_says_that_it_uses_samples() {
    for (view, file) in [
        ("route", GateField::TIER),
        ("route", GateField::IMPACT),
        ("route", GateField::LANES),
        ("cut", GateField::LEGS),
        ("cut", GateField::EVIDENCE),
    ] {
        let link = released_link(view, &[file]);
        let opened = Desk::from_link(Mode::Gates, &link);
        let shared_again = Desk::from_link(Mode::Gates, &opened.to_link(Mode::Gates));
        for desk in [opened, shared_again] {
            let engine = desk.engine();
            assert_eq!(desk.gate_text(&engine, file), link.text(file.name));
            assert!(engine.routing_rules(Topic::Routing).is_ok() && engine.cut().is_ok());
            assert!(engine.uses_samples(desk.gate_view().topic()));
        }
    }
}

#[test]
fn a_released_link_whose_files_suffice_gets_its_paths_and_no_sample_file() {
    let open = |link| Desk::from_link(Mode::Gates, &link).engine();
    let engine = open(released_link(
        "route",
        &[GateField::TIER, GateField::IMPACT],
    ));
    assert_eq!(
        engine.missing(Topic::Routing),
        [KnownPath::LANES, KnownPath::CANDIDATE_LEGS]
    );
    let engine = open(released_link("preview", &[GateField::PROJECTS]));
    assert_eq!(engine.missing(Topic::PullRequest), [KnownPath::MATRIX]);
    let engine = open(released_link("cut", &[GateField::EVIDENCE]).with("sha", "ab".repeat(20)));
    assert_eq!(engine.missing(Topic::Cut), [KnownPath::CANDIDATE_LEGS]);
}
