//! Reads what GitHub says of runs: REST pages, and the objects of `gh run view --json`.

use fanout_syntax::{counted, limits};
use rustc_hash::FxHashMap;

use super::pages::Pages;
use super::run::{Job, Run, contradict, merge};
use crate::files::file_name;
use crate::input::{GateInput, GateResult};
use crate::json;
use crate::json::{Field, Json};
use crate::report::GateError;
use crate::words::quoted;

const SHAPES: &str = "Give the whole output of `gh api` for runs and for their jobs, or of \
    `gh run view ID --json attempt,createdAt,databaseId,displayTitle,event,headSha,jobs,status`.";

/// The keys of a run's id, commit, title, time and attempt.
type RunKeys = [&'static str; 5];
const REST: RunKeys = [
    "id",
    "head_sha",
    "display_title",
    "created_at",
    "run_attempt",
];
const VIEW: RunKeys = [
    "databaseId",
    "headSha",
    "displayTitle",
    "createdAt",
    "attempt",
];

#[derive(Debug)]
pub(crate) struct Evidence {
    /// Newest first, each once, with its jobs.
    pub runs: Vec<Run>,
    pub warnings: Vec<String>,
}

impl Evidence {
    pub(crate) fn read(inputs: &[GateInput]) -> GateResult<Self> {
        let (mut reader, mut bytes) = (Reader::default(), 0);
        for &input in inputs {
            bytes += input.text.len();
            if bytes > limits::EVIDENCE_BYTES {
                let megabytes = limits::EVIDENCE_BYTES >> 20;
                let message = format!("the evidence is over the limit of {megabytes} MB");
                return Err(input.error(message, "Collect only the runs of the candidate."));
            }
            for value in json::parse_all(input, SHAPES)? {
                reader.value(&Field::root(input, &value), input)?;
            }
        }
        Ok(reader.finish())
    }
}

#[derive(Default)]
struct Reader {
    runs: Vec<Run>,
    run_at: FxHashMap<u64, usize>,
    jobs: Vec<(u64, Job)>,
    pages: Pages,
}

impl Reader {
    fn value(&mut self, field: &Field, input: GateInput) -> GateResult<()> {
        let from_gh = VIEW[..4]
            .iter()
            .chain(&["workflowName"])
            .any(|key| field.has(key));
        if let Some(Json::List(_)) = field.value {
            field.items()?.try_for_each(|item| self.value(&item, input))
        } else if let Some(Json::Text(message)) = field.get("message").value {
            let message = format!(
                "GitHub answered with an error, not with runs: {}",
                quoted(message)
            );
            Err(input.error(
                message,
                "Check `gh auth status` and the repository, and collect it again.",
            ))
        } else if field.has("workflow_runs") {
            self.runs_page(field, input)
        } else if from_gh && field.has("jobs") {
            self.view(field)
        } else if from_gh {
            Err(input.error(
                "this looks like the output of `gh run list`, which has no jobs",
                SHAPES,
            ))
        } else if field.has("jobs") {
            self.jobs_page(field, input)
        } else if field.has("head_sha") && field.has("path") {
            self.rest_run(field)
        } else {
            let problem = "must be a page of `workflow_runs` or `jobs`, or one run with its `jobs` \
                (`gh run list` has no jobs)";
            Err(field.refuse(problem, SHAPES))
        }
    }

    fn runs_page(&mut self, page: &Field, input: GateInput) -> GateResult<()> {
        let runs = page.get("workflow_runs");
        runs.items()?
            .try_for_each(|run| self.rest_run(run.object()?))?;
        self.pages
            .add(page, input, "run", None, runs.items()?.len())
    }

    fn rest_run(&mut self, field: &Field) -> GateResult<()> {
        let path = field.get("path").text().map_err(with_shapes)?;
        let file = file_name(path.split('@').next().unwrap_or_default());
        self.add_run(field, REST, Some(file.to_owned())).map(drop)
    }

    fn jobs_page(&mut self, page: &Field, input: GateInput) -> GateResult<()> {
        let jobs = page.get("jobs").list(|field| {
            let run = field.object()?.get("run_id").whole()?;
            let attempt = field.get("run_attempt").optional(Field::whole)?;
            Ok((run, job(field, "id", attempt)?))
        });
        let jobs = jobs.map_err(with_shapes)?;
        self.pages.add(
            page,
            input,
            "job",
            jobs.first().map(|job| job.0),
            jobs.len(),
        )?;
        self.jobs.extend(jobs);
        Ok(())
    }

    fn view(&mut self, field: &Field) -> GateResult<()> {
        let (id, attempt) = self.add_run(field, VIEW, None)?;
        let jobs = field
            .get("jobs")
            .list(|field| Ok((id, job(field.object()?, VIEW[0], attempt)?)));
        self.jobs.extend(jobs.map_err(with_shapes)?);
        Ok(())
    }

    /// Gives the id and the attempt.
    fn add_run(
        &mut self,
        field: &Field,
        keys: RunKeys,
        workflow: Option<String>,
    ) -> GateResult<(u64, Option<u64>)> {
        let run = run(field, keys, workflow).map_err(with_shapes)?;
        let added = (run.id, run.attempt);
        let at = *self.run_at.entry(run.id).or_insert(self.runs.len());
        match self.runs.get_mut(at) {
            None => self.runs.push(run),
            Some(known) if contradict(known, &run) => {
                let problem = "another run in the evidence has that id and says otherwise";
                return Err(field
                    .get(keys[0])
                    .refuse(problem, "Collect the evidence again."));
            }
            Some(known) => merge(known, run),
        }
        Ok(added)
    }

    fn finish(mut self) -> Evidence {
        let mut warnings = self.pages.warnings();
        let mut orphans = Vec::new();
        let concluded = self
            .jobs
            .iter()
            .filter(|(_, job)| !job.conclusion.is_empty());
        let concluded: FxHashMap<u64, Option<u64>> = concluded
            .filter_map(|(_, job)| Some((job.id?, job.attempt)))
            .collect();
        for (run, job) in self.jobs {
            // A job that was collected while it ran, and again when it had ended.
            let ended = job.id.and_then(|id| concluded.get(&id)) == Some(&job.attempt);
            match self.run_at.get(&run) {
                Some(_) if ended && job.conclusion.is_empty() => {}
                Some(&at) => self.runs[at].jobs.push(job),
                None => orphans.push(run),
            }
        }
        if let Some(run) = orphans.first() {
            warnings.push(format!(
                "Ignored {} of runs that the evidence does not list, such as run {run}. Add the page of runs.",
                counted(orphans.len(), "job")
            ));
        }
        let dated = self.runs.iter().all(|run| !run.created_at.is_empty());
        let mut runs = self.runs;
        runs.iter_mut().for_each(Run::drop_stale_jobs);
        runs.sort_by(|a, b| {
            let by_time = if dated {
                b.created_at.cmp(&a.created_at)
            } else {
                std::cmp::Ordering::Equal
            };
            by_time.then(b.id.cmp(&a.id))
        });
        Evidence { runs, warnings }
    }
}

fn with_shapes(error: GateError) -> GateError {
    GateError {
        help: SHAPES.to_owned(),
        ..error
    }
}

fn run(field: &Field, keys: RunKeys, workflow: Option<String>) -> GateResult<Run> {
    let [id, head_sha, title, created_at, attempt] = keys.map(|key| field.get(key));
    Ok(Run {
        id: id.whole()?,
        workflow,
        event: field.get("event").text()?,
        status: field.get("status").text()?,
        head_sha: head_sha.or_default(Field::text)?,
        title: title.or_default(Field::text)?,
        created_at: created_at.or_default(Field::text)?,
        attempt: attempt.optional(Field::whole)?,
        jobs: Vec::new(),
    })
}

fn job(field: &Field, id: &str, attempt: Option<u64>) -> GateResult<Job> {
    Ok(Job {
        id: field.get(id).optional(Field::whole)?,
        name: field.get("name").text()?,
        conclusion: field.get("conclusion").or_default(Field::text)?,
        attempt,
    })
}
