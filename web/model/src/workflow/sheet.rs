//! The jobs of one of GitHub's workflows as a sheet.

use std::rc::Rc;

use fanout_actions::{ActionsJob, LegFilter, Outcome, RunState};
use fanout_syntax::{Span, counted, listed};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh64::xxh64;

use super::{Supposition, WorkflowField, WorkflowPreview};
use crate::sheet::{
    ColumnStyle, DetailPart, DetailSection, JobCard, JobDetails, JobSheet, JobSource, JobStatus,
    SheetColumn, StatusTone,
};

/// How many of the matrices' keys can be grouped and filtered by.
const MATRIX_COLUMNS: usize = 16;
/// A longer value is left to the details.
const SHORT_VALUE: usize = 24;

struct WorkflowJobs {
    preview: Rc<WorkflowPreview>,
    supposed: Option<Rc<Supposition>>,
    keys: Vec<u64>,
    /// The rows of each job, by its start and its id.
    legs: FxHashMap<(usize, String), Vec<usize>>,
}

impl WorkflowPreview {
    pub fn sheet(self: &Rc<Self>) -> JobSheet {
        self.sheet_supposing(None)
    }

    /// The same, with the states that a failure would leave.
    pub fn sheet_supposing(self: &Rc<Self>, supposed: Option<Rc<Supposition>>) -> JobSheet {
        let preview = self.clone();
        let column = |name: &str, title: &str, style, text: Box<dyn Fn(&ActionsJob) -> String>| {
            let preview = preview.clone();
            SheetColumn::new(name, title, style, move |row| {
                text(&preview.jobs[row].1).into()
            })
        };
        let mut columns = vec![
            column(
                "name",
                "Job",
                ColumnStyle::Name,
                Box::new(|job| elided(&job.name)),
            ),
            column(
                "values",
                "Other values",
                ColumnStyle::AfterName,
                Box::new(unnamed_values),
            ),
            column(
                "id",
                "Job id",
                ColumnStyle::Hidden,
                Box::new(|job| job.id.clone()),
            ),
            column(
                "runner",
                "Runner",
                ColumnStyle::Long,
                Box::new(|job| elided(&job.runner())),
            ),
        ];
        if preview.jobs.iter().any(|(_, job)| preview.is_required(job)) {
            let preview = preview.clone();
            let mark = move |job: &ActionsJob| {
                if preview.is_required(job) {
                    "required"
                } else {
                    ""
                }
                .into()
            };
            columns.push(column(
                "check",
                "Check",
                ColumnStyle::AfterName,
                Box::new(mark),
            ));
        }
        for key in matrix_keys(&preview) {
            let is_taken = [
                "name", "values", "id", "runner", "state", "why", "start", "check",
            ]
            .contains(&&*key);
            let title = format!("matrix.{key}");
            let name = if is_taken { title.clone() } else { key.clone() };
            let value = move |job: &ActionsJob| {
                let found = job.matrix.pairs().into_iter().find(|pair| pair.0 == key);
                found.map(|pair| pair.1).unwrap_or_default()
            };
            columns.push(column(&name, &title, ColumnStyle::Hidden, Box::new(value)));
        }
        // Where the workflow does not start, the summary says why once.
        let may_start = preview.run.may_start();
        let cause = move |job: &ActionsJob| {
            if may_start {
                obstacle(job)
            } else {
                String::new()
            }
        };
        // A pull request is also a push to its branch, so a job may be listed twice.
        let starts = preview.clone();
        let side_event = move |row: usize| {
            let start = &starts.run.workflows[starts.jobs[row].0];
            start.side_event.clone().unwrap_or_default().into()
        };
        columns.push(SheetColumn::new(
            "start",
            "Start",
            ColumnStyle::AfterName,
            side_event,
        ));
        let why = column("why", "Why", ColumnStyle::AfterName, Box::new(cause));
        let mut sheet = JobSheet::new(
            WorkflowJobs::new(preview.clone(), supposed.clone()),
            columns,
        );
        sheet.overview = "id";
        sheet.filter_example = "test state:runs !windows";
        sheet
            .with_status(move |row| status(&preview.jobs[row].1, supposed.as_deref()))
            .with_column(why)
    }
}

fn status(job: &ActionsJob, supposed: Option<&Supposition>) -> JobStatus {
    let outcome = supposed.map_or(Outcome::Untouched, |supposed| supposed.outcome(job));
    let (label, plural, tone) = match (outcome, job.state) {
        (Outcome::Red, _) => ("fails", Some("fail"), StatusTone::Bad),
        (Outcome::Green, _) => ("passes", Some("pass"), StatusTone::Good),
        (Outcome::Skipped, _) => ("then skipped", None, StatusTone::Doubtful),
        (Outcome::Unknown, _) | (_, RunState::Unknown) => ("unknown", None, StatusTone::Doubtful),
        (_, RunState::Runs) => ("runs", Some("run"), StatusTone::Good),
        (_, RunState::Skipped) => ("skipped", None, StatusTone::Neutral),
    };
    JobStatus {
        label,
        plural,
        tone,
    }
}

/// What skips a job or leaves it unknown, in few words.
fn obstacle(job: &ActionsJob) -> String {
    match job.cause() {
        Some(_) if !job.waits_for.is_empty() => {
            format!("Waits for {}.", listed(&job.waits_for, "and"))
        }
        Some(reason) => reason.text.replace('`', ""),
        None => String::new(),
    }
}

/// The text with each long expression left to the details.
fn elided(text: &str) -> String {
    let mut parts = text.split("${{");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| match part.split_once("}}") {
        Some((expression, rest)) if expression.len() > SHORT_VALUE => {
            format!("{text}${{{{ … }}}}{rest}")
        }
        _ => format!("{text}${{{{{part}"),
    })
}

fn matrix_keys(preview: &WorkflowPreview) -> Vec<String> {
    let mut keys = Vec::new();
    for (key, _) in preview.jobs.iter().flat_map(|(_, job)| job.matrix.pairs()) {
        if keys.len() < MATRIX_COLUMNS && !keys.contains(&key) {
            keys.push(key);
        }
    }
    keys
}

/// The short values that neither its name nor its runner shows, such as those that `include` adds.
fn unnamed_values(job: &ActionsJob) -> String {
    let pairs = job.matrix.pairs().into_iter().filter(|(_, value)| {
        value.len() <= SHORT_VALUE && !job.name.contains(value) && !job.runs_on.contains(value)
    });
    let pairs: Vec<_> = pairs
        .map(|(key, value)| format!("{key}: {value}"))
        .collect();
    pairs.join(", ")
}

impl WorkflowJobs {
    fn new(preview: Rc<WorkflowPreview>, supposed: Option<Rc<Supposition>>) -> Self {
        let (mut legs, mut repeats) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        let mut keys = Vec::new();
        for (row, (start, job)) in preview.jobs.iter().enumerate() {
            legs.entry((*start, job.id.clone())).or_default().push(row);
            // A list may hold one value twice, and a pull request may start a workflow twice.
            let repeat = repeats.entry(&*job.key).or_insert(0);
            keys.push(xxh64(job.key.as_bytes(), *repeat));
            *repeat += 1;
        }
        Self {
            preview: preview.clone(),
            supposed,
            keys,
            legs,
        }
    }

    fn job(&self, row: usize) -> &ActionsJob {
        &self.preview.jobs[row].1
    }

    /// The rows of the job `id`, under the same start as this row.
    fn legs_of(&self, row: usize, id: &str) -> &[usize] {
        let legs = self.legs.get(&(self.preview.jobs[row].0, id.to_owned()));
        legs.map_or(&[], Vec::as_slice)
    }

    /// The switch that supposes the job's failure.
    fn failure_section(&self, job: &ActionsJob) -> Option<DetailSection> {
        let is_on = self.supposed.iter().any(|supposed| supposed.id == job.id);
        let (label, value) = match is_on {
            true => ("Suppose that it passes", ""),
            false => ("Suppose that it fails", &*job.id),
        };
        let switch = DetailPart::Setting {
            label: label.into(),
            name: WorkflowField::FAILS,
            value: value.into(),
        };
        self.preview.may_fail(job).then(|| DetailSection {
            title: "Could red merge?",
            parts: vec![switch],
        })
    }

    /// The legs of its job that have its state, which the graph draws as one.
    fn alike(&self, row: usize) -> impl Iterator<Item = usize> {
        let job = self.job(row);
        let legs = self.legs_of(row, &job.id).iter().copied();
        legs.filter(move |&leg| self.job(leg).state == job.state)
    }
}

impl JobSource for WorkflowJobs {
    fn count(&self) -> usize {
        self.keys.len()
    }

    fn key(&self, row: usize) -> u64 {
        self.keys[row]
    }

    fn name(&self, row: usize) -> String {
        self.job(row).name.clone()
    }

    fn card(&self, row: usize) -> JobCard {
        let job = self.job(row);
        let size = match self.alike(row).count() {
            1 => elided(&job.runner()),
            legs => counted(legs, "leg"),
        };
        JobCard {
            title: job.id.clone(),
            caption: match &self.preview.run.workflows[self.preview.jobs[row].0].side_event {
                Some(event) if size.is_empty() => event.to_string(),
                Some(event) => format!("{size}, {event}"),
                None => size,
            },
            is_required: self
                .alike(row)
                .any(|leg| self.preview.is_required(self.job(leg))),
            ..JobCard::default()
        }
    }

    fn details(&self, row: usize) -> JobDetails {
        let job = self.job(row);
        let section = |title, parts| DetailSection { title, parts };
        let is_touched = self
            .supposed
            .iter()
            .any(|one| one.outcome(job) != Outcome::Untouched);
        let title = match job.state {
            _ if is_touched => "When nothing fails",
            RunState::Runs => "Why it runs",
            RunState::Skipped => "Why it is skipped",
            RunState::Unknown => "Why it is unknown",
        };
        let steps = job
            .reasons
            .iter()
            .map(|reason| (reason.text.to_string(), reason.span));
        let start = &self.preview.run.workflows[self.preview.jobs[row].0];
        let facts = [
            ("Job id", job.id.clone()),
            ("Event", start.event.clone().unwrap_or_default()),
            ("Runner", job.runner()),
            ("Needs", job.needs.join(", ")),
        ];
        let mut parts = vec![DetailPart::Facts(
            facts.map(|(name, text)| (name.into(), text)).into(),
        )];
        if !job.waits_for.is_empty() {
            let names = listed(job.waits_for.iter().map(|name| format!("`{name}`")), "and");
            parts.push(DetailPart::Notice(
                StatusTone::Doubtful,
                format!("It waits for {names}, which you can give under Values."),
            ));
        }
        let values = Some(job.matrix.pairs()).filter(|pairs| !pairs.is_empty());
        let values = values.map(|pairs| section("Matrix", vec![DetailPart::Facts(pairs)]));
        JobDetails {
            title: job.name.clone(),
            reasons: (self.failure_section(job).into_iter())
                .chain([section(title, vec![DetailPart::Steps(steps.collect())])])
                .collect(),
            facts: [section("On GitHub", parts)]
                .into_iter()
                .chain(values)
                .collect(),
        }
    }

    fn locate(&self, span: Span) -> String {
        self.preview.locate(span)
    }

    fn why_empty(&self) -> (String, String) {
        let first = self
            .preview
            .diagnostics
            .iter()
            .find(|found| found.is_error());
        let advice =
            first.map(|error| format!("First mend this: {}. {}", error.message, error.help));
        ("No jobs to show".into(), advice.unwrap_or_default())
    }

    fn needs(&self, row: usize) -> Vec<usize> {
        let first_leg = |id: &String| self.legs_of(row, id).first().copied();
        self.job(row).needs.iter().filter_map(first_leg).collect()
    }

    fn matching(&self, filter: &str) -> Option<Vec<usize>> {
        let (filter, preview) = (LegFilter::new(filter), &self.preview);
        let matches = |&row: &usize| {
            let (start, job) = &preview.jobs[row];
            filter.matches(
                &preview.folder.files[preview.run.workflows[*start].file].file_name,
                job,
            )
        };
        Some((0..self.count()).filter(matches).collect())
    }

    fn is_in_graph(&self, row: usize) -> bool {
        self.alike(row).next() == Some(row)
    }
}
