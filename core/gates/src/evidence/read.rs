//! Tells what each JSON object of the evidence is, and adds it.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Evidence;
use super::listings::Listed;
use super::raw::{MissingKey, RawItem, RawItems};
use super::run::RunRecord;
use crate::input::{GateInput, GateResult};
use crate::json::json_error;
use crate::report::GateError;
use crate::words::quoted;

const SHAPES: &str = "Give the whole output of `gh api` for runs and for their jobs, or of \
    `gh run view ID --json attempt,createdAt,databaseId,displayTitle,event,headSha,jobs,status`.";

/// The error for an item that lacks a key. `list` is the list that holds the item, with its index.
fn lacks(input: GateInput, list: Option<(&str, usize)>, key: MissingKey) -> GateError {
    let item = list
        .map(|(list, at)| format!("{list}[{at}]."))
        .unwrap_or_default();
    input.error(format!("`{item}{key}` is missing"), SHAPES)
}

impl Evidence {
    pub(super) fn add_json(&mut self, input: GateInput) -> GateResult<()> {
        if input.text.trim().is_empty() {
            return Err(input.error("it is empty", SHAPES));
        }
        for items in serde_json::Deserializer::from_str(input.text).into_iter() {
            let RawItems(items) =
                items.map_err(|error| input.report(&json_error(input, &error, SHAPES)))?;
            items
                .into_iter()
                .try_for_each(|item| self.add_item(*item, input))?;
        }
        Ok(())
    }

    fn add_item(&mut self, item: RawItem, input: GateInput) -> GateResult<()> {
        if let Some(message) = &item.message {
            let message = format!(
                "GitHub answered with an error, not with runs: {}",
                quoted(message)
            );
            let help = "Check `gh auth status` and the repository, and collect it again.";
            Err(input.error(message, help))
        } else if item.workflow_runs.is_some() {
            self.add_page_of_runs(item, input)
        } else if item.is_from_gh() {
            self.add_viewed_run(item, input)
        } else if item.jobs.is_some() {
            self.add_page_of_jobs(item, input)
        } else if item.run_id.is_some() {
            self.uncounted_file
                .get_or_insert_with(|| input.name.to_owned());
            self.add_job(item).map_err(|key| lacks(input, None, key))
        } else if item.path.is_some() {
            let run = item.into_run("id").map_err(|key| lacks(input, None, key))?;
            self.add_run(run, input)
        } else {
            let message = "each object must be a page of `workflow_runs` or `jobs`, or one run with \
                its `jobs` (`gh run list` has no jobs)";
            Err(input.error(message, SHAPES))
        }
    }

    fn add_page_of_runs(&mut self, page: RawItem, input: GateInput) -> GateResult<()> {
        let mut ids = FxHashSet::default();
        for (at, item) in page.workflow_runs.into_iter().flatten().enumerate() {
            let run = match item.path {
                Some(_) => item.into_run("id"),
                None => Err("path"),
            };
            let run = run.map_err(|key| lacks(input, Some(("workflow_runs", at)), key))?;
            ids.insert(run.id);
            self.add_run(run, input)?;
        }
        if let Some(total) = page.total_count {
            self.listings.add(input.name, Listed::Runs, total, ids);
        }
        Ok(())
    }

    fn add_page_of_jobs(&mut self, page: RawItem, input: GateInput) -> GateResult<()> {
        let jobs = page.jobs.unwrap_or_default();
        let listed = Listed::JobsOf(jobs.first().and_then(|job| job.run_id));
        let (mut items, mut copies) = (FxHashSet::default(), FxHashMap::default());
        for (at, job) in jobs.into_iter().enumerate() {
            let key = FxBuildHasher.hash_one((job.id, job.run_id, job.run_attempt, &job.name));
            // Jobs without ids may share a name, and are then told apart by their order.
            let copy: &mut usize = copies.entry(key).or_default();
            *copy += usize::from(job.id.is_none());
            items.insert(FxBuildHasher.hash_one((key, *copy)));
            self.add_job(*job)
                .map_err(|key| lacks(input, Some(("jobs", at)), key))?;
        }
        if let Some(total) = page.total_count {
            self.listings.add(input.name, listed, total, items);
        }
        Ok(())
    }

    fn add_viewed_run(&mut self, mut view: RawItem, input: GateInput) -> GateResult<()> {
        let Some(jobs) = view.jobs.take() else {
            let message = "this looks like the output of `gh run list`, which has no jobs";
            return Err(input.error(message, SHAPES));
        };
        let mut run = view
            .into_run("databaseId")
            .map_err(|key| lacks(input, None, key))?;
        for (at, mut job) in jobs.into_iter().enumerate() {
            job.run_attempt = run.attempt;
            let job = job
                .into_job()
                .map_err(|key| lacks(input, Some(("jobs", at)), key))?;
            run.jobs.push(job);
        }
        self.add_run(run, input)
    }

    fn add_job(&mut self, job: RawItem) -> Result<(), MissingKey> {
        let id = job.run_id.ok_or("run_id")?;
        let run = self.runs.entry(id).or_insert_with(|| job.unlisted_run(id));
        run.jobs.push(job.into_job()?);
        Ok(())
    }

    fn add_run(&mut self, run: RunRecord, input: GateInput) -> GateResult<()> {
        let known = self.runs.entry(run.id).or_insert_with(|| RunRecord {
            id: run.id,
            ..RunRecord::default()
        });
        if let Some(facts) = known.contradiction(&run).filter(|_| known.is_listed) {
            let message = format!("the evidence gives run {} {facts}", run.id);
            return Err(input.error(message, "Collect the evidence again."));
        }
        known.merge(run);
        Ok(())
    }
}
