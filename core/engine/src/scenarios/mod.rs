//! Runs the scenarios of `.github/fanout.yml`: what must run, and what must not, for an event.

mod draft;
mod jobs;

use fanout_actions::{CHANGED_PATHS, Expectation, RunState, Scenario, ScenarioFile};
use fanout_syntax::{Source, VERSION, Verdict, counted, distinct, excerpt, listed, thousands};

use crate::change::Change;
use crate::document_kind::KnownPath;
use crate::judgement::Judgement;
use crate::repository::Repository;
use jobs::{EventJobs, Universe};

/// Jobs that one failure lists.
const JOBS_SHOWN: usize = 3;

fanout_syntax::reports! {
    /// A job that keeps an item of `runs` or `never` from holding.
    pub struct ScenarioJob {
        pub name: String,
        pub state: RunState,
        /// `FILE:LINE:COLUMN` of the line that decided its state.
        pub place: String,
        pub reason: String,
        /// The values to give under `set`, or `paths`.
        pub waits_for: Vec<String>,
    }

    pub struct ScenarioFailure {
        /// `FILE:LINE:COLUMN` of the item.
        pub place: String,
        pub message: String,
        /// The first few.
        pub jobs: Vec<ScenarioJob>,
    }

    pub struct ScenarioResult {
        pub name: String,
        /// Empty if it holds.
        pub failures: Vec<ScenarioFailure>,
    }

    pub struct TestReport {
        pub version: u32,
        /// False too if CI would not accept a file, since the jobs are then only what was meant.
        pub passed: bool,
        pub summary: String,
        pub scenarios: Vec<ScenarioResult>,
    }
}

impl ScenarioFailure {
    /// The failure, then each job with its state and the line that decided it.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let jobs = self.jobs.iter().map(|job| {
            let verb = if job.state == RunState::Runs {
                ""
            } else {
                "is "
            };
            let ScenarioJob {
                name,
                place,
                reason,
                ..
            } = job;
            format!(
                "  {} {verb}{}. {place}: {reason}",
                excerpt(name),
                job.state.name()
            )
        });
        [format!("{}: {}", self.place, self.message)]
            .into_iter()
            .chain(jobs)
    }
}

impl Repository {
    /// None if the repository has no such file. The error names the place that cannot be read.
    pub fn test_scenarios(&self) -> Option<Result<TestReport, String>> {
        self.test_scenarios_of(self)
    }

    /// Holds this repository to the scenarios of another, such as its base.
    pub(crate) fn test_scenarios_of(&self, owner: &Self) -> Option<Result<TestReport, String>> {
        let text = owner.text(KnownPath::SCENARIOS)?;
        let content = text.content.trim_start_matches('\u{feff}');
        let source = Source::new(owner.source_id(KnownPath::SCENARIOS)?, &*text.name, content);
        let file = ScenarioFile::read(&source).map_err(|error| {
            format!(
                "{}: {}. {}",
                source.locate(error.span.start),
                error.message,
                error.help
            )
        });
        Some(file.and_then(|file| self.test(&file.scenarios, &source)))
    }

    fn test(&self, scenarios: &[Scenario], source: &Source) -> Result<TestReport, String> {
        let (universe, mut results) = (Universe::of(self), Vec::new());
        for scenario in scenarios {
            let jobs = EventJobs::of(&universe, scenario)?;
            let slips = scenario.values.iter().filter_map(|(name, _)| {
                let word = excerpt(universe.folder.unwritten_word(name)?);
                Some(ScenarioFailure {
                    place: source.locate(source.text.find(name).unwrap_or(0) as u32),
                    message: format!(
                        "{} sets nothing: no workflow has {word}. Mend its spelling, or remove it.",
                        excerpt(name)
                    ),
                    jobs: Vec::new(),
                })
            });
            let failures = scenario.expectations.iter().filter_map(|expectation| {
                let (message, mut jobs) = failure(&jobs, expectation)?;
                jobs.dedup_by(|next, job| (&next.place, &next.reason) == (&job.place, &job.reason));
                jobs.truncate(JOBS_SHOWN);
                let place = source.locate(expectation.span.start);
                Some(ScenarioFailure {
                    place,
                    message,
                    jobs,
                })
            });
            results.push(ScenarioResult {
                name: scenario.name.clone(),
                failures: slips.chain(failures).collect(),
            });
        }
        let failed = results
            .iter()
            .filter(|one| !one.failures.is_empty())
            .count();
        let all = counted(results.len(), "scenario");
        let mut summary = match (failed, results.len()) {
            (_, 0) => format!("{} has no scenario.", source.name),
            (0, 1) => "The scenario holds.".into(),
            (0, _) => format!("All {all} hold."),
            (1, _) => format!("1 of {all} fails."),
            _ => format!("{} of {all} fail.", thousands(failed)),
        };
        let judgement = Judgement::of(self, &Change::default());
        let is_accepted = judgement.verdict() == Verdict::Accepted;
        if !is_accepted {
            summary += &format!(
                " That proves nothing yet: {} See `fanout check`.",
                judgement.sentence()
            );
        }
        Ok(TestReport {
            version: VERSION,
            passed: failed == 0 && is_accepted,
            summary,
            scenarios: results,
        })
    }
}

/// Why an item does not hold, and the jobs that show it.
fn failure(event: &EventJobs, expectation: &Expectation) -> Option<(String, Vec<ScenarioJob>)> {
    let filter = excerpt(&expectation.filter);
    let Some(mut jobs) = event.matching(&expectation.filter) else {
        return Some((
            format!("{filter} matches no job of any event. Mend its spelling, or remove it."),
            Vec::new(),
        ));
    };
    let has = |state| jobs.iter().any(|job| job.state == state);
    let (runs, may_run) = (has(RunState::Runs), has(RunState::Unknown));
    let (message, shown) = match expectation.must_run {
        true if runs => return None,
        true if may_run => (
            format!("{filter} must run, and that is not certain."),
            RunState::Unknown,
        ),
        true => (
            format!("{filter} must run, and does not."),
            RunState::Skipped,
        ),
        false if runs => (
            format!("{filter} must never run, and does."),
            RunState::Runs,
        ),
        false if may_run => (
            format!("{filter} must never run, and may."),
            RunState::Unknown,
        ),
        false => return None,
    };
    jobs.retain(|job| job.state == shown);
    let waiting = jobs.iter().filter(|_| shown == RunState::Unknown);
    let names = distinct(waiting.flat_map(|job| &job.waits_for));
    let give = |name: &&String| match name.as_str() {
        CHANGED_PATHS => "`paths`".into(),
        name => format!("`{name}` under `set`"),
    };
    let cure =
        (!names.is_empty()).then(|| format!(" Give {}.", listed(names.iter().map(give), "and")));
    Some((message + &cure.unwrap_or_default(), jobs))
}
