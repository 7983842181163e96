//! The orders of events in which work is easily lost.

use std::rc::Rc;

use fanout_engine::KnownPath;
use fanout_model::{
    ChangeField, EXAMPLE_ENTRY, Fields, GateField, Intent, LinkError, Mode, lessons,
};

use crate::model::{Profile, Tab, edit_matrix, holds, link_of, load};

const MINE: &str = "- {jobs: [build], project: cudax}";
const THEIRS: &str = "- {jobs: [test], project: cub}";

fn with_entry() -> Tab {
    let mut tab = Tab::first();
    tab.change(Intent::entry(MINE));
    tab
}

fn choose(mode: Mode, name: &str, value: &str) -> Intent {
    Intent::Choose(mode, vec![(name.into(), Some(value.into()))])
}

#[test]
fn looking_around_starts_no_draft_and_survives_a_reload() {
    let mut tab = Tab::first();
    tab.change(choose(Mode::Playground, "view", "graph"));
    tab.reload();
    assert_eq!(tab.inputs().form(Mode::Playground).text("view"), "graph");
    assert_eq!(tab.drafts(), []);
}

#[test]
fn a_second_tab_saves_a_draft_of_its_own() {
    let mut first = with_entry();
    let mut second = first.another();
    assert_eq!(second.inputs().entry(), MINE);
    second.change(Intent::entry(THEIRS));
    first.reload();
    second.reload();
    assert_eq!(
        [first.inputs().entry(), second.inputs().entry()],
        [MINE, THEIRS]
    );
    assert_eq!(first.drafts().len(), 2);
}

#[test]
fn a_later_visit_goes_on_with_the_same_draft() {
    let mut first = with_entry();
    first.session.close();
    let mut later = first.another();
    later.change(Intent::entry(THEIRS));
    assert_eq!(later.drafts(), [later.inputs().clone()]);
}

#[test]
fn edits_outlive_a_new_baseline_and_the_next_load() {
    let mut tab = Tab::first();
    tab.change(load(KnownPath::MATRIX, "workflows: {}"));
    tab.change(edit_matrix("workflows: {} # edited"));
    tab.change(Intent::Rebase);
    tab.change(load(KnownPath::MATRIX, "# another"));
    assert_eq!(tab.matrix(), "# another");
    assert!(tab.has_draft_with("# edited"));
}

#[test]
fn typed_paths_outlive_a_dropped_diff() {
    let mut tab = Tab::first();
    tab.change(Intent::type_change(ChangeField::Paths, Some("typed/path")));
    tab.change(Intent::Fill(
        Mode::Playground,
        "paths".into(),
        "other".into(),
    ));
    assert!(tab.has_draft_with("typed/path") && !holds(tab.inputs(), "typed/path"));
}

#[test]
fn back_leaves_a_link_and_forward_returns_to_it() {
    let mut tab = with_entry();
    tab.click(&link_of(Mode::Playground, Intent::entry(THEIRS)));
    assert_eq!(tab.inputs().entry(), THEIRS);
    tab.travel(-1);
    assert_eq!(tab.inputs().entry(), MINE);
    tab.reload();
    tab.travel(1);
    assert_eq!(tab.inputs().entry(), THEIRS);
}

#[test]
fn a_link_becomes_a_draft_by_typing_and_not_by_clicking() {
    let mut tab = with_entry();
    tab.click(&link_of(Mode::Playground, Intent::entry(THEIRS)));
    tab.change(choose(Mode::Playground, "view", "graph"));
    assert_eq!(tab.another().inputs().entry(), MINE);
    tab.change(Intent::entry("- {jobs: [test]}"));
    assert_eq!(tab.fragment(), "playground");
    assert_eq!(tab.drafts().len(), 2);
    assert!(tab.has_draft_with(MINE));
}

#[test]
fn a_link_outlives_another_mode_and_a_reload() {
    let mut tab = with_entry();
    tab.click(&link_of(Mode::Playground, Intent::entry(THEIRS)));
    tab.click("gates");
    tab.click("playground");
    tab.reload();
    assert_eq!(tab.inputs().entry(), THEIRS);
    tab.session.return_to_own_work();
    assert_eq!(tab.inputs().entry(), MINE);
}

#[test]
fn sharing_one_view_and_reloading_keeps_the_files_of_the_others() {
    let mut tab = Tab::open(&Rc::default(), "gates");
    tab.change(load(KnownPath::TIER, "my tier"));
    tab.change(Intent::gate(GateField::VIEW, "cut"));
    tab.change(Intent::gate(GateField::SHA, "my commit"));
    let link = tab.session.share().unwrap();
    tab.reload();
    assert!(holds(tab.inputs(), "my tier"));
    assert_eq!(tab.fragment(), link);
    let guest = Tab::open(&Rc::default(), &link);
    assert!(holds(guest.inputs(), "my commit") && !holds(guest.inputs(), "my tier"));
}

#[test]
fn progress_outlives_experiments_links_and_new_drafts() {
    let lesson = lessons().remove(0);
    let attempt = |entry: &str| Intent::Type(Mode::Learn, lesson.id.clone(), Some(entry.into()));
    let mut tab = Tab::open(&Rc::default(), "learn");
    tab.change(attempt(THEIRS));
    assert!(!tab.session.has_solved(&lesson.id));
    tab.change(attempt(&lesson.solution));
    tab.change(attempt(THEIRS));
    tab.click(&link_of(Mode::Learn, attempt(MINE)));
    tab.session.start_afresh();
    assert!(tab.another().session.has_solved(&lesson.id));

    let solved = link_of(Mode::Learn, attempt(&lesson.solution));
    let guest = Tab::open(&Rc::default(), &solved);
    assert!(!guest.session.has_solved(&lesson.id));
}

#[test]
fn a_text_that_cannot_be_saved_is_reported_until_it_is() {
    let mut tab = Tab::first();
    tab.profile().is_full.set(true);
    tab.change(Intent::entry(MINE));
    tab.click(&link_of(Mode::Playground, Intent::entry(THEIRS)));
    assert!(tab.session.save_failed);
    tab.profile().is_full.set(false);
    tab.session.save();
    assert!(!tab.session.save_failed && tab.has_draft_with(MINE));
}

#[test]
fn a_damaged_link_leaves_the_users_work_on_show() {
    let mut tab = with_entry();
    tab.click("v1.playground.AAAA");
    assert_eq!(tab.session.link_error, Some(LinkError::Damaged));
    assert_eq!(tab.inputs().entry(), MINE);
}

#[test]
fn a_deleted_draft_stays_deleted() {
    let mut tab = with_entry();
    let id = tab.session.draft_id().unwrap().to_owned();
    tab.session.delete_draft(&id);
    tab.reload();
    assert_eq!(tab.drafts(), []);
    assert_eq!(tab.another().inputs().entry(), EXAMPLE_ENTRY);
}

#[test]
fn released_drafts_of_each_mode_open_together_and_stay_as_they_were() {
    let profile = Rc::<Profile>::default();
    let lesson = lessons().remove(0);
    for (mode, name, text) in [
        ("playground", "entry", MINE),
        ("gates", "message", "my message"),
        ("learn", &lesson.id, &lesson.solution),
    ] {
        let stored = (1, mode, 0, Fields::default().with(name, text));
        let stored = serde_json::to_string(&stored).unwrap();
        let key = format!("fanout:draft:{mode}");
        profile.local.borrow_mut().insert(key, stored);
    }
    let mut tab = Tab::open(&profile, "");
    assert!(holds(tab.inputs(), MINE) && holds(tab.inputs(), "my message"));
    assert!(tab.session.has_solved(&lesson.id));
    tab.change(Intent::entry(THEIRS));
    assert!(tab.has_draft_with(MINE));
}

#[test]
fn a_draft_is_titled_by_what_it_holds() {
    let mut tab = with_entry();
    tab.change(load(KnownPath::MATRIX, "a: 1\nb: 2\n"));
    tab.change(Intent::gate(GateField::EVENT, "push"));
    tab.change(Intent::gate(GateField::SHA, "c0de"));
    let entry = format!("Entry: {MINE}");
    assert_eq!(
        tab.inputs().contents(Mode::Gates),
        ["Candidate commit: c0de", "Matrix: mine, 2 lines", &entry]
    );
}

#[test]
fn released_links_to_the_lost_views_of_gates_open_in_review_and_in_learn() {
    let open = |fields: Fields| {
        let link = fanout_model::Link {
            mode: "gates".into(),
            fields,
        };
        Tab::open(&Rc::default(), &link.encode().unwrap())
    };
    let tab = open(
        Fields::default()
            .with("paths", "cub/a.cu")
            .with("message", "One\nTwo"),
    );
    assert_eq!(tab.session.mode(), Mode::Playground);
    assert!(tab.inputs().shows_review());
    assert_eq!(
        ChangeField::ALL.map(|field| tab.inputs().change_text(field)),
        ["cub/a.cu", "One\nTwo"]
    );
    let tab = open(Fields::default().with("view", "lesson").with("step", "3"));
    let form = tab.inputs().form(Mode::Learn);
    assert_eq!(
        (tab.session.mode(), form.text("page"), form.text("scene")),
        (Mode::Learn, "incident", "3")
    );
    let shared = Tab::open(&Rc::default(), "gates").session.share().unwrap();
    assert_eq!(
        Tab::open(&Rc::default(), &shared).session.mode(),
        Mode::Gates
    );
}
