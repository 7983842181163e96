use std::rc::Rc;

use fanout_model::*;
use fanout_syntax::Span;

use crate::support::plan;

const ENTRY: &str = "{jobs: [test], project: [thrust, libcudacxx], cxx: [gcc, msvc], gpu: h100}";

fn sheet(entry: &str) -> JobSheet {
    JobSheet::of_plan(Rc::new(plan(entry)))
}

fn query(filter: &str, group: &str, sort: &str) -> SheetQuery {
    SheetQuery {
        filter: filter.into(),
        sort: sort.into(),
        group: group.into(),
    }
}

fn rows(sheet: &JobSheet, query: &SheetQuery) -> Vec<String> {
    let sections = sheet.sections(query);
    let name = |job| sheet.column("job").unwrap().cell(job).text;
    let text = |row| match row {
        SheetRow::Heading { section, .. } => {
            format!(
                "{}: {}",
                sections[section].title,
                sections[section].jobs.len()
            )
        }
        SheetRow::Context(job) => format!("({})", name(job)),
        SheetRow::Job(job) => name(job),
    };
    let rows = sheet.rows(query, &sections, |_| None).rows;
    rows.into_iter().map(text).collect()
}

#[test]
fn a_filter_keeps_a_consumers_producer_in_sight() {
    let rows = |filter| rows(&sheet(ENTRY), &query(filter, "", ""));
    assert_eq!(rows("gpu:H100 !libcudacxx"), ["(build)", "test_gpu"]);
    assert_eq!(rows("windows thrust"), ["build", "test_cpu"]);
}

#[test]
fn rows_group_and_sort() {
    assert_eq!(
        rows(&sheet(ENTRY), &query("thrust", "gpu", "-cxx")).join(", "),
        "no GPU: 4, build, test_cpu, build, test_cpu, H100: 1, (build), test_gpu"
    );
}

#[test]
fn many_jobs_open_as_counts_by_project_and_few_matches_unfold() {
    let args: Vec<_> = (0..40).map(|number| format!("a{number}")).collect();
    let sheet = sheet(&format!(
        "{{jobs: [build], project: [thrust, cudax], args: [{}]}}",
        args.join(", ")
    ));
    assert_eq!(
        rows(&sheet, &query("", "", "")),
        ["cudax: 40", "Thrust: 40"]
    );
    assert_eq!(
        rows(&sheet, &query("a39", "", "")),
        ["cudax: 1", "build", "Thrust: 1", "build"]
    );
    assert_eq!(rows(&sheet, &query("", UNGROUPED, "")).len(), 80);
}

#[test]
fn defaults_show_their_values_and_are_marked() {
    let cell = |tags: &str, column| {
        let sheet = sheet(&format!("{{jobs: [build], project: thrust, {tags}}}"));
        let cell = sheet.column(column).unwrap().cell(0);
        (cell.text, cell.is_usual_default)
    };
    assert_eq!(
        cell("ctk: 13.X", "sm"),
        ("75;80;90;100;110;120".into(), true)
    );
    assert_eq!(
        cell("ctk: '12.0', cxx: gcc12, sm: all-major-cccl", "sm"),
        ("75;80;90".into(), false)
    );
    assert_eq!(cell("ctk: 13.X", "std"), ("17".into(), true));
    assert_eq!(cell("std: max", "std"), ("20".into(), false));
}

/// Jobs of no format, each named by a letter, with the jobs that it needs.
struct Letters(&'static [&'static [usize]]);

impl JobSource for Letters {
    fn count(&self) -> usize {
        self.0.len()
    }
    fn key(&self, job: usize) -> u64 {
        job as u64
    }
    fn name(&self, job: usize) -> String {
        char::from(b'a' + job as u8).into()
    }
    fn card(&self, job: usize) -> JobCard {
        JobCard {
            title: self.name(job),
            ..JobCard::default()
        }
    }
    fn details(&self, _: usize) -> JobDetails {
        unreachable!("details are made only for a chosen job")
    }
    fn locate(&self, _: Span) -> String {
        String::new()
    }
    fn why_empty(&self) -> (String, String) {
        Default::default()
    }
    fn needs(&self, job: usize) -> Vec<usize> {
        self.0[job].into()
    }
}

fn letters() -> JobSheet {
    const NEEDS: &[&[usize]] = &[&[], &[0], &[0], &[0, 1], &[1], &[]];
    let name = |job| Letters(NEEDS).name(job).into();
    let columns = vec![SheetColumn::new("job", "Job", ColumnStyle::Name, name)];
    JobSheet::new(Letters(NEEDS), columns)
}

#[test]
fn a_job_stands_right_of_the_deepest_that_it_needs() {
    use Connector::*;
    let tree = |places: &[(Connector, Option<usize>)]| {
        let places = places
            .iter()
            .map(|&(connector, job)| GraphPlace { connector, job });
        GraphRow::Tree(places.collect())
    };
    assert_eq!(
        letters().graph(),
        [
            tree(&[(Blank, Some(0)), (First, Some(1)), (First, Some(3))]),
            tree(&[(Blank, None), (Passing, None), (Last, Some(4))]),
            tree(&[(Blank, None), (Last, Some(2))]),
            GraphRow::Heading(String::new(), "1 standalone job".into()),
            GraphRow::Standalone(vec![5]),
        ]
    );
    assert_eq!(letters().several_needs(3).unwrap(), "Needs a and b");
}

#[test]
fn added_columns_filter_sort_and_count() {
    let status = |label, tone| JobStatus {
        label,
        plural: None,
        tone,
    };
    let (failed, passed) = (
        status("failed", StatusTone::Bad),
        status("passed", StatusTone::Good),
    );
    let time = |job: usize| SheetCell {
        order: 10 - job as u64,
        ..SheetCell::default()
    };
    let sheet = letters()
        .with_status(move |job| if job % 3 == 0 { failed } else { passed })
        .with_column(SheetColumn::new("time", "Time", ColumnStyle::Number, time));
    assert_eq!(rows(&sheet, &query("state:failed", "", "time")), ["d", "a"]);
    assert_eq!(rows(&sheet, &query("!passed job:D", "", "")), ["d"]);
    assert_eq!(sheet.status_counts(&[0, 1, 2]), [(failed, 1), (passed, 2)]);
}
