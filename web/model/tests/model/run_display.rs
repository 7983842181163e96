//! A run as the page loads and shows it.

use fanout_engine::*;
use fanout_engine::{Change, Review};
use fanout_gates::GateInput;
use fanout_gates::SAMPLE_RUNS_ALLOWED;
use fanout_matrix::{Column, SAMPLE};
use fanout_model::*;
use serde_json::{Value, json};

use crate::run_support::*;

const ADDRESS: &str = "https://github.com/NVIDIA/cccl/actions/runs/7";

/// What GitHub answers for a green pull request of more than one page.
fn answers(repository: &Repository) -> Vec<String> {
    let jobs = green_jobs(&repository.plan("pull_request"));
    assert!(jobs.len() > 100);
    let run = json!({"id": 7, "path": "ci-workflow-pull-request.yml", "event": "push",
        "status": "completed", "run_attempt": 1, "head_sha": "5".repeat(40)});
    let pages = jobs
        .chunks(100)
        .map(|page| json!({"total_count": jobs.len(), "jobs": page}));
    [run]
        .into_iter()
        .chain(pages)
        .map(|answer| answer.to_string())
        .collect()
}

fn display(repository: &Repository, open: &RunDownload) -> RunDisplay {
    let shown = MatrixResults::new(repository, open, None).unwrap();
    shown.display(repository, shown.workflow())
}

#[test]
fn a_rate_limit_keeps_what_came_and_loading_goes_on_from_there() {
    let repository = repository_of(SAMPLE);
    let answers = answers(&repository);
    let open = RunDownload::from_link(ADDRESS, &repository)
        .unwrap()
        .answered(Ok(&answers[0]));
    assert!(
        !open.has_jobs()
            && open
                .matrix_file()
                .unwrap()
                .file_url()
                .contains("/NVIDIA/cccl/5555")
    );
    let stopped = open
        .answered(Ok(&answers[1]))
        .answered(Err("Limited.".into()));
    assert!(
        stopped.due_url().is_none() && stopped.progress_label().unwrap().starts_with("100 of ")
    );
    let partial = display(&repository, &stopped).overlay.unwrap();
    assert!(
        !partial.is_green() && partial.faults[0].contains("partial"),
        "{:?}",
        partial.faults
    );
    assert_eq!(
        partial.plan.job_count(),
        repository.plan("pull_request").job_count()
    );

    assert!(stopped.resumed().due_url().unwrap().ends_with("&page=2"));
    let whole = answers[2..]
        .iter()
        .fold(stopped.resumed(), |open, page| open.answered(Ok(page)));
    assert_eq!(
        (whole.due_url(), whole.link().as_deref()),
        (None, Some(ADDRESS))
    );
    assert!(display(&repository, &whole).overlay.unwrap().is_green());
}

#[test]
fn loading_ends_on_a_page_that_adds_nothing_or_cannot_be_read() {
    let repository = repository_of(SAMPLE);
    let answers = answers(&repository);
    let open = RunDownload::from_link(ADDRESS, &repository)
        .unwrap()
        .answered(Ok(&answers[0]))
        .answered(Ok(&answers[1]));
    assert_eq!(open.answered(Ok(&answers[1])).due_url(), None);
    let broken = open.answered(Ok("{\"jobs\": ["));
    assert!(broken.interruption.is_some() && broken.progress().0 == 100);
}

#[test]
fn pasted_pages_of_one_run_add_up_and_another_run_takes_their_place() {
    let answers = answers(&repository_of(SAMPLE));
    assert!(
        is_matrix_run(&answers[1]) && !is_matrix_run(SAMPLE) && !is_matrix_run(SAMPLE_RUNS_ALLOWED)
    );
    let paste = |text: &str, earlier: Option<&RunDownload>| {
        RunDownload::from_files(&[GateInput::new("Pasted", text)], earlier).unwrap()
    };
    let first = paste(&answers[1], None);
    assert!(paste(&answers[2], Some(&first)).progress().0 > 100);
    let other = paste(
        &answers[1].replace("\"run_id\":7", "\"run_id\":8"),
        Some(&first),
    );
    assert_eq!(
        (other.progress().0, &*other.title(), other.link()),
        (100, "Run 8", None)
    );
}

#[test]
fn a_failure_marks_its_entry_its_cell_its_pool_and_the_review() {
    let entry = "{jobs: [build], project: thrust, std: 17, cxx: [gcc12, gcc13]}";
    let repository = repository_with(&[entry]);
    let mut jobs: Vec<Value> = green_jobs(&repository.plan("small"));
    let failed = jobs
        .iter_mut()
        .find(|job| job["name"].as_str().unwrap().contains("GCC13"));
    failed.unwrap()["conclusion"] = json!("failure");
    let open = RunDownload::from_files(&[GateInput::new("run.json", &page(&jobs))], None).unwrap();
    let display = display(&repository, &open);
    assert_eq!(
        display.entry_marks()[0].1.description,
        "1 red and 1 green; 20 minutes"
    );
    let cells = display.cell_marks(&Coverage::new(&display.plan, Column::Host, Column::Toolkit));
    assert_eq!(
        [0, 1].map(|row| cells[&(row, 0)].trouble()),
        [None, Some("1 red".into())]
    );
    assert_eq!(
        display
            .pool_marks()
            .into_values()
            .map(|mark| mark.total.seconds)
            .collect::<Vec<_>>(),
        [1200]
    );

    let shown = MatrixResults::new(&repository, &open, None).unwrap();
    let mut review = Review::of(&repository, &Change::default());
    shown.add_to_review(&mut review);
    let again = review.section("run").unwrap().snippet.as_ref().unwrap();
    assert!(
        again.contains("gcc13") && !again.contains("gcc12"),
        "{again}"
    );
    let elsewhere = shown.display(&repository, "nightly").sheet();
    assert!(elsewhere.column("time").is_some() && elsewhere.column("state").is_none());
}

#[test]
fn the_example_opens_from_a_link_and_says_that_it_is_made_up() {
    let repository = Repository::default();
    let open = RunDownload::from_link(EXAMPLE_RUN, &repository).unwrap();
    let overlay = display(&repository, &open).overlay.unwrap();
    assert!(
        overlay.verdict().summary.contains("made-up") && overlay.faults.is_empty(),
        "{:?}",
        overlay.faults
    );
    assert!(overlay.failed_jobs().count() > 1 && open.matrix_file().is_none());
}

#[test]
fn a_inputs_holds_the_address_and_the_run_waits_for_its_own_matrix() {
    let (mut inputs, mut run) = (InputSet::default(), RunLoader::default());
    assert!(run.follow(&inputs, &inputs.repository()).is_none());
    inputs.apply(Intent::run(Some(ADDRESS)));
    for answer in answers(&repository_of(SAMPLE)) {
        run.follow(&inputs, &inputs.repository());
        let url = run.open.as_ref().unwrap().due_url().unwrap();
        run.take_answer("an earlier request", Err("It came late.".into()));
        run.take_answer(&url, Ok(&answer));
    }
    assert!(
        run.follow(&inputs, &inputs.repository()).is_none()
            && run.shown.is_none()
            && run.may_fetch_matrix(&inputs)
    );

    let file = OpenFile::new(FileOrigin::Github(run.own_matrix(&inputs).unwrap()), SAMPLE);
    inputs.apply(Intent::Load(
        FileSide::Head,
        vec![(KnownPath::MATRIX.into(), Some(file))],
    ));
    inputs.apply(run.follow(&inputs, &inputs.repository()).unwrap());
    assert!(
        run.follow(&inputs, &inputs.repository()).is_none() && run.own_matrix(&inputs).is_none()
    );
    let link = inputs.to_link(Mode::Playground);
    assert_eq!(
        (link.text("run"), link.text("workflow")),
        (ADDRESS, "pull_request")
    );

    inputs.apply(Intent::Edit(
        KnownPath::MATRIX.into(),
        format!("{SAMPLE}# Mine").into(),
    ));
    assert!(!run.may_fetch_matrix(&inputs));
    inputs.apply(run.replace(None));
    assert!(run.shown.is_none() && inputs.to_link(Mode::Playground).get("run").is_none());
}

#[test]
fn a_runs_own_description_is_kept_whether_it_comes_with_its_jobs_or_apart() {
    let about = json!({"id": 7, "path": "ci.yml", "event": "push", "status": "completed", "conclusion": "timed_out"}).to_string();
    let jobs = page(&[json!({"run_id": 7, "name": "test", "conclusion": "success"})]);
    for pastes in [
        &[&[&about, &jobs][..]][..],
        &[&[&about], &[&jobs]],
        &[&[&jobs], &[&about]],
    ] {
        let mut loader = RunLoader::default();
        for texts in pastes {
            let mut files = Vec::from_iter(texts.iter().map(|text| OpenFile::pasted(text)));
            let open = loader.take_files(&mut files, Mode::Playground);
            loader.replace(Some(open.unwrap().unwrap()));
            assert!(files.is_empty());
        }
        let report = loader.open.unwrap().run.report();
        assert!(!report.green && report.jobs.len() == 1);
    }
    let mut for_cut = vec![OpenFile::pasted(SAMPLE_RUNS_ALLOWED)];
    let taken = RunLoader::default().take_files(&mut for_cut, Mode::Playground);
    assert!(taken.is_none() && for_cut.len() == 1);
}

#[test]
fn a_run_belongs_to_the_matrix_that_ran_whatever_is_edited() {
    let entry = |cxx| format!("{{jobs: [build], project: thrust, std: 17, cxx: {cxx}}}");
    let [ran, cut] = [
        &[&*entry("gcc12"), &*entry("gcc13")][..],
        &[&*entry("gcc12")],
    ]
    .map(repository_with);
    let mut jobs = green_jobs(&ran.plan("small"));
    jobs.iter_mut()
        .for_each(|job| job["conclusion"] = json!("failure"));
    let matrix = |side: &Repository| side.text(KnownPath::MATRIX).unwrap().content.clone();
    let (mut inputs, mut loader) = (InputSet::default(), RunLoader::default());
    let file = OpenFile::pasted(&matrix(&ran));
    inputs.apply(Intent::Load(
        FileSide::Head,
        vec![(KnownPath::MATRIX.into(), Some(file))],
    ));
    inputs.apply(Intent::Edit(KnownPath::MATRIX.into(), matrix(&cut)));
    let open = RunDownload::from_files(&[GateInput::new("run.json", &page(&jobs))], None).unwrap();
    inputs.apply(loader.replace(Some(open)));
    loader.follow(&inputs, &inputs.repository());
    let shown = loader.shown.unwrap();
    let display = shown.display(&inputs.repository(), "small");
    assert_eq!(
        (
            shown.overlay.failed_jobs().count(),
            display.plan.job_count(),
            shown.failures_edited_out(&display)
        ),
        (2, 1, 1)
    );
}
