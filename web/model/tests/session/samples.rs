//! What the page's one engine is given: the user's files in every mode, and no sample beside them.

use fanout_engine::{KnownPath, Preview, Repository, Topic};
use fanout_gates::{SAMPLE_IMPACT, SAMPLE_LANES, SAMPLE_TIER};
use fanout_matrix::SAMPLE;
use fanout_model::{
    ChangeField, Draft, Fields, FileOrigin, FileSide, GateField, InputSet, Intent, Mode, SavedDraft,
};

use crate::model::{edit_matrix, load, named};

fn inputs_after(intents: impl IntoIterator<Item = Intent>) -> InputSet {
    let mut inputs = InputSet::default();
    intents.into_iter().for_each(|intent| inputs.apply(intent));
    inputs
}

#[test]
fn a_loaded_matrix_and_its_override_reach_the_gates() {
    let entry = "  override:\n    - {jobs: [build], project: thrust}\n";
    let matrix = SAMPLE.replacen("  override:\n", entry, 1);
    let repository = inputs_after([load(KnownPath::MATRIX, &matrix)]).repository();
    let preview = Preview::of(&repository, "").unwrap();
    assert!(preview.report.merge.blocked);
    assert_eq!(preview.plan.unwrap().job_count(), 1);
    assert_eq!(
        repository.missing(Topic::PullRequest),
        [KnownPath::PROJECT_MAP, KnownPath::CHANGED_PATHS]
    );
}

#[test]
fn own_rules_get_no_holes_from_the_samples_around_them() {
    assert!(InputSet::default().repository().map_blind_spots().is_some());
    let repository = inputs_after([
        load(KnownPath::TIER, SAMPLE_TIER),
        load(KnownPath::IMPACT, SAMPLE_IMPACT),
        load(KnownPath::LANES, SAMPLE_LANES),
    ])
    .repository();
    assert!(repository.map_blind_spots().is_none());
    let legs = repository.text_for(Topic::BlindSpots, KnownPath::CANDIDATE_LEGS);
    assert_eq!(legs, None);
}

#[test]
fn an_own_commit_gets_no_commands_for_the_samples_workflows() {
    assert!(InputSet::default().repository().cut().is_ok());
    let repository = inputs_after([Intent::gate(GateField::SHA, &"ab".repeat(20))]).repository();
    assert_eq!(repository.cut().err().unwrap().file, "candidate-legs.json");
}

#[test]
fn the_last_jobs_stay_while_typing_and_not_after_a_load() {
    for (intent, is_typing) in [
        (edit_matrix("workflows: ["), true),
        (load(KnownPath::MATRIX, "workflows: ["), false),
    ] {
        let mut inputs = inputs_after([load(KnownPath::MATRIX, SAMPLE)]);
        let mut repository = inputs.repository();
        inputs.apply(intent);
        inputs.feed(&mut repository, is_typing);
        assert_eq!(repository.is_stale(), is_typing);
        assert_eq!(repository.plan("pull_request").job_count() > 0, is_typing);
    }
}

#[test]
fn a_base_goes_with_the_matrix_that_it_came_with() {
    let base = vec![(KnownPath::MATRIX.into(), Some(named("old", "old: 1")))];
    let mut inputs = inputs_after([
        load(KnownPath::MATRIX, SAMPLE),
        Intent::Load(FileSide::Base, base),
    ]);
    let differs =
        |(head, base): (Repository, Repository)| head.differs_from(&base, KnownPath::MATRIX);
    assert!(differs(inputs.repositories()));
    inputs.apply(load(KnownPath::MATRIX, SAMPLE));
    assert!(!differs(inputs.repositories()));
}

#[test]
fn a_released_draft_that_names_no_matrix_keeps_the_released_sample() {
    let origin = |fields: &str| {
        let draft = Draft::decode(&format!(r#"[1,"playground",0,[{fields}]]"#)).unwrap();
        let saved = SavedDraft {
            id: "a".into(),
            draft: draft.into(),
        };
        saved
            .inputs()
            .file(KnownPath::MATRIX)
            .unwrap()
            .origin
            .clone()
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
fn typed_paths_are_reviewed_with_the_samples_or_with_ones_own_files_and_never_with_both() {
    let reviewed = |loads: &[Intent]| {
        let typed = Intent::type_change(ChangeField::Paths, Some("cudax/a.cu"));
        let inputs = inputs_after(loads.iter().cloned().chain([typed]));
        let (head, base) = inputs.repositories();
        let reviewed = inputs.review(&head, &base);
        (
            reviewed.review.preview().is_some(),
            reviewed.selection().is_some(),
        )
    };
    assert_eq!(reviewed(&[]), (true, true));
    assert_eq!(reviewed(&[load(KnownPath::MATRIX, SAMPLE)]), (true, false));
    let map = load(KnownPath::PROJECT_MAP, GateField::PROJECTS.sample);
    assert_eq!(reviewed(&[map]), (false, true));
}

#[test]
fn a_workflow_keeps_its_last_jobs_while_typing_and_not_after_a_load() {
    let path = ".github/workflows/ci.yml";
    let mut inputs = inputs_after([load(path, fanout_model::SAMPLE_WORKFLOW)]);
    let mut repository = inputs.repository();
    repository.github_workflows(&[path]);
    for broken in ["on: [", "on: [p"] {
        inputs.apply(Intent::Edit(path.into(), broken.into()));
        assert!(inputs.feed_key(&mut repository, path));
        repository.github_workflows(&[path]);
        let earlier = repository.with_last_readable(path).unwrap();
        assert_eq!(
            &*earlier.text(path).unwrap().content,
            fanout_model::SAMPLE_WORKFLOW
        );
    }
    assert!(inputs.repository().with_last_readable(path).is_none());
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
        let opened = InputSet::from_link(Mode::Gates, &link);
        let shared_again = InputSet::from_link(Mode::Gates, &opened.to_link(Mode::Gates));
        for inputs in [opened, shared_again] {
            let repository = inputs.repository();
            assert_eq!(inputs.gate_text(&repository, file), link.text(file.name));
            assert!(repository.routing_rules(Topic::Routing).is_ok() && repository.cut().is_ok());
            assert!(repository.uses_samples(inputs.gate_view().topic()));
        }
    }
}

#[test]
fn a_released_link_whose_files_suffice_gets_its_paths_and_no_sample_file() {
    let open = |link| InputSet::from_link(Mode::Gates, &link).repository();
    let repository = open(released_link(
        "route",
        &[GateField::TIER, GateField::IMPACT],
    ));
    assert_eq!(
        repository.missing(Topic::Routing),
        [KnownPath::LANES, KnownPath::CANDIDATE_LEGS]
    );
    let inputs = InputSet::from_link(
        Mode::Gates,
        &released_link("preview", &[GateField::PROJECTS]),
    );
    assert!(inputs.change_text(ChangeField::Paths).starts_with("cudax/"));
    assert!(inputs.file(KnownPath::MATRIX).is_none());
    let repository =
        open(released_link("cut", &[GateField::EVIDENCE]).with("sha", "ab".repeat(20)));
    assert_eq!(repository.missing(Topic::Cut), [KnownPath::CANDIDATE_LEGS]);
}

#[test]
fn the_blind_spots_of_a_project_map_ask_for_no_file_of_routing() {
    let note = |loads: Vec<Intent>| {
        fanout_model::GateView::Spots.sources_note(&inputs_after(loads).repository())
    };
    let map = || load(KnownPath::PROJECT_MAP, GateField::PROJECTS.sample);
    assert_eq!(note(vec![map(), load(KnownPath::MATRIX, SAMPLE)]), None);
    let with_tier = note(vec![map(), load(KnownPath::TIER, GateField::TIER.sample)]);
    assert!(with_tier.unwrap().contains("`ci-impact.json`"));
}
