//! A required check that does not report leaves the pull request waiting for ever.

use fanout_syntax::{Code, Diagnostic, Span, distinct, excerpt, listed};
use rustc_hash::FxHashSet;

use crate::event::{RunFacts, UsualEvent};
use crate::merge::{CheckState, Origin, RequiredCheck, Survey, TrackedPaths, modified, producers};
use crate::run::{FolderRun, RunState};

/// Runs that the search for a pull request that shows the fault may take, of each kind.
const TRIALS: usize = 24;

/// The checks that one line keeps from reporting.
struct Stall<'a> {
    span: Span,
    /// Such as "a pull request that changes only `docs/guide.md`".
    occasion: String,
    cause: String,
    help: &'static str,
    names: Vec<&'a str>,
}

struct Search<'a> {
    survey: &'a Survey<'a>,
    /// The checks that no pull request has kept waiting yet.
    open: Vec<&'a str>,
    stalls: Vec<Stall<'a>>,
}

pub(super) fn check(survey: &Survey, tracked: Option<&TrackedPaths>) -> Vec<Diagnostic> {
    let (folder, repository) = (survey.folder, survey.repository);
    if !folder.shows_every_job(repository) {
        return Vec::new();
    }
    let (mut found, mut names) = (Vec::new(), Vec::new());
    for check in repository.job_checks() {
        if producers(folder, survey.any_event(), &check.name)
            .next()
            .is_some()
        {
            names.push(&*check.name);
        } else if CheckState::of(&check.name, &survey.run) == CheckState::Never {
            found.push(no_job(survey, check));
        }
    }
    let mut search = Search {
        survey,
        open: names.clone(),
        stalls: Vec::new(),
    };
    search.judge("a pull request", &survey.run);
    search.try_value(
        "a later push to a pull request",
        "github.event.action",
        "synchronize",
    );
    (search.open).retain(|name| CheckState::of(name, &survey.run) == CheckState::Unknown);
    search.try_paths(tracked);
    search.try_outputs();
    if repository.rules.is_some_and(|rules| rules.has_queue) {
        search.open = names;
        search.try_facts(
            "the merge queue",
            &repository.facts_of(UsualEvent::MergeQueue, folder),
        );
    }
    found.extend(search.stalls.into_iter().map(|stall| {
        let noun = if stall.names.len() == 1 {
            "check"
        } else {
            "checks"
        };
        let names = listed(stall.names.into_iter().map(excerpt), "and");
        let Stall {
            occasion, cause, ..
        } = stall;
        let message = format!("{occasion} waits for ever for the required {noun} {names}: {cause}");
        Diagnostic::new(Code::StuckCheck, stall.span, message, stall.help)
    }));
    found
}

fn no_job(survey: &Survey, check: &RequiredCheck) -> Diagnostic {
    let name = excerpt(&check.name);
    let message =
        format!("every pull request waits for ever: no job is named {name}, which is required");
    match Origin::of(
        check,
        survey.folder,
        survey.any_event(),
        survey.repository.base,
    ) {
        Some(Origin::Near(job)) => {
            let help = format!(
                "This job reports {}. Require that, or give it the required name.",
                excerpt(&job.name)
            );
            Diagnostic::new(Code::StuckCheck, job.span, message, help)
        }
        Some(Origin::Removed | Origin::Actions) => {
            let help = "Give a job that name, or take the check out of the rules.";
            Diagnostic::new(Code::StuckCheck, check.span, message, help)
        }
        None => {
            let message = format!("no job is named {name}, which is required");
            let help = "If another app reports it, name that app in the rules.";
            Diagnostic::new(Code::ForeignCheck, check.span, message, help)
        }
    }
}

impl<'a> Search<'a> {
    fn try_facts(&mut self, occasion: &str, facts: &RunFacts) {
        if !self.open.is_empty() {
            self.judge(occasion, &self.survey.folder.run(facts));
        }
    }

    fn try_value(&mut self, occasion: &str, name: &str, value: &str) {
        let mut facts = self.survey.facts.clone();
        if facts.give(name, value).is_ok() {
            self.try_facts(occasion, &facts);
        }
    }

    /// Tries a change to one file, for each way in which the filters can answer.
    fn try_paths(&mut self, tracked: Option<&TrackedPaths>) {
        let (survey, folder) = (self.survey, self.survey.folder);
        let starters =
            (self.open.iter()).flat_map(|name| producers(folder, survey.any_event(), name));
        let links = starters.flat_map(|(file, row)| folder.call_chain(file, &row.id));
        let files = distinct(links.map(|link| link.0));
        let filters: Vec<_> = files
            .iter()
            .flat_map(|&file| folder.path_lists(&folder.files[file]))
            .collect();
        if filters.is_empty() {
            return;
        }
        let mut answers = FxHashSet::default();
        for path in tracked.map_or(vec!["README.md"], |tracked| tracked.samples(&filters)) {
            if self.open.is_empty() || answers.len() == TRIALS {
                break;
            }
            if answers.insert(
                filters
                    .iter()
                    .map(|filter| filter.takes(path))
                    .collect::<Vec<_>>(),
            ) {
                let mut facts = survey.facts.clone();
                facts.paths = Some([modified(path)].into());
                self.try_facts(
                    &format!("a pull request that changes only {}", excerpt(path)),
                    &facts,
                );
            }
        }
    }

    /// Tries both answers of each script that decides whether a required job is expanded.
    fn try_outputs(&mut self) {
        let rows = self.survey.run.jobs();
        let rows = rows.filter(|row| self.open.contains(&&*row.name));
        let awaited = rows.flat_map(|row| &row.waits_for);
        let outputs = distinct(awaited.filter(|name| name.contains(".outputs.")));
        for output in outputs.into_iter().take(TRIALS / 2) {
            for value in ["false", "true"] {
                let occasion = format!("a pull request for which {} is `{value}`", excerpt(output));
                self.try_value(&occasion, output, value);
            }
        }
    }

    fn judge(&mut self, occasion: &str, run: &FolderRun) {
        let is_stuck = |name: &mut &str| CheckState::of(name, run) == CheckState::Never;
        for name in self.open.extract_if(.., is_stuck).collect::<Vec<_>>() {
            let Some((span, cause, help)) = cause(self.survey, name, run) else {
                continue;
            };
            match self.stalls.iter_mut().find(|stall| stall.span == span) {
                Some(stall) if stall.names.contains(&name) => {}
                Some(stall) => stall.names.push(name),
                None => self.stalls.push(Stall {
                    span,
                    occasion: occasion.into(),
                    cause,
                    help,
                    names: vec![name],
                }),
            }
        }
    }
}

/// The line that keeps a check from reporting in this run, what it does, and the cure.
fn cause(survey: &Survey, name: &str, run: &FolderRun) -> Option<(Span, String, &'static str)> {
    let folder = survey.folder;
    let workflows = run.workflows.iter();
    let candidates = producers(folder, survey.any_event(), name).flat_map(|(file, row)| {
        (workflows.clone().filter(move |run| run.file == file)).map(move |run| (run, row))
    });
    // The workflow that came nearest to reporting says most.
    let (run, producer) = candidates.min_by_key(|(run, _)| {
        let file = &folder.files[run.file];
        let is_for_pull_requests = file.events().any(|event| event.starts_with("pull_request"));
        let is_filtered = run.reason.span != file.on && run.event.as_deref() != Some("push");
        (!run.may_report(), !is_filtered, !is_for_pull_requests)
    })?;
    let file = &folder.files[run.file];
    if run.may_report() {
        let skipped =
            (run.jobs.iter()).find(|row| row.state == RunState::Skipped && row.may_be_named(name));
        let Some(row) = skipped else {
            let help = "Require a gate job that `needs` this one, in place of its legs.";
            return Some((
                producer.span,
                format!("{} has no such leg then", excerpt(&producer.id)),
                help,
            ));
        };
        return Some((
            row.cause().map_or(row.span, |cause| cause.span),
            format!(
                "{} is skipped, and reports only its bare name",
                excerpt(&row.id)
            ),
            "Require a gate job that `needs` it and has `if: always()`, or move the `if` to its steps.",
        ));
    }
    let event = run.event.as_deref().unwrap_or("pull_request");
    let key = file.source.slice(run.reason.span);
    Some(match file.trigger(event) {
        None if event == "merge_group" => (
            file.on,
            "`on` lacks `merge_group`".into(),
            "Add `merge_group` to `on`.",
        ),
        None => (
            file.on,
            "`on` lacks `pull_request`".into(),
            "Add `pull_request` to `on`, or take the check out of the rules.",
        ),
        Some(_) if key.starts_with("paths") => (
            run.reason.span,
            format!("`{key}` keeps the workflow from starting"),
            "Let the workflow always start, and skip its jobs with an `if`: a skipped job passes.",
        ),
        Some(_) => (
            run.reason.span,
            "this filter keeps the workflow from starting".into(),
            "Widen it, or take the check out of the rules.",
        ),
    })
}
