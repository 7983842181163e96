//! Reads `jobs`.

use fanout_syntax::{Checked, Node, Pair, excerpt};

use super::keys::{FileReader, invalid, is_among, text_of};
use super::settings::{IN_LEG, OF_JOB};
use super::{DeclaredJob, DeclaredOutput};
use crate::expression::{Allowed, Contexts, Template};
use crate::limits::KEYS;
use crate::merge::IN_STEP;
use crate::paths_filter::FilterStep;
use crate::runner::runner;
use crate::strategy;

const JOB_KEYS: &str = "name needs if strategy runs-on uses with secrets outputs steps env defaults \
    environment container services permissions concurrency timeout-minutes cancel-timeout-minutes \
    continue-on-error snapshot cache-mode";
const NOT_BESIDE_USES: &str = "runs-on steps outputs env defaults environment container services \
    timeout-minutes continue-on-error";

const BEFORE_MATRIX: &[&str] = &["github", "inputs", "vars", "needs"];
const IN_OUTPUT: &[&str] = &["github", "inputs", "vars", "needs", "steps"];

impl FileReader<'_> {
    pub(super) fn jobs(&mut self, node: &Node) -> Checked<Vec<DeclaredJob>> {
        let pairs = self.mapping(node, "`jobs`")?;
        if pairs.is_empty() {
            return Err(invalid(node.span, "`jobs` is empty", "Add a job."));
        }
        let ids: Vec<_> = pairs
            .iter()
            .map(|pair| text_of(&pair.key).unwrap_or_default())
            .collect();
        let mut jobs = Vec::new();
        for (pair, id) in pairs.iter().zip(&ids) {
            let before = self.diagnostics.len();
            let mut job = DeclaredJob {
                id: id.clone(),
                span: pair.key.span,
                body: Some(pair.value.clone()),
                ..DeclaredJob::default()
            };
            let outcome = self.job(pair, &ids, &mut job);
            self.keep(outcome);
            job.is_broken = self.diagnostics[before..]
                .iter()
                .any(|found| found.is_error());
            // A fault in the steps does not break the job: its legs can still be listed.
            if !job.is_broken && job.uses.is_none() {
                let outcome = self.check_steps(&job);
                self.keep(outcome);
            }
            jobs.push(job);
        }
        Ok(jobs)
    }

    fn job(&mut self, pair: &Pair, ids: &[String], job: &mut DeclaredJob) -> Checked<()> {
        let node = &pair.value;
        self.keep(check_id(job));
        self.known_keys(node, "a job", JOB_KEYS)?;
        for Pair { key, value } in node.get("outputs").map_or(&[][..], Node::pairs) {
            // One that needs a runner's contexts is unknown, and its mistakes are found with the settings.
            let value = self.output(value, IN_OUTPUT).ok();
            job.outputs.push(DeclaredOutput {
                name: text_of(key).unwrap_or_default(),
                value,
            });
        }
        let is_plain = |one: &DeclaredOutput| one.value.is_some() && !one.name.contains('$');
        let are_read = (1..=KEYS).contains(&job.outputs.len()) && job.outputs.iter().all(is_plain);
        self.check_settings(
            node,
            (OF_JOB.iter()).filter(|(key, _)| *key != "outputs" || !are_read),
        );
        if let Some(needs) = node.get("needs") {
            let needs = self.needs(needs, ids);
            job.needs = self.keep(needs).unwrap_or_default();
        }
        let is_blank = |node: &Node| text_of(node).is_some_and(|text| text.trim().is_empty());
        if let Some(condition) = node.get("if").filter(|node| !is_blank(node)) {
            let allowed = Allowed {
                key: "if",
                contexts: BEFORE_MATRIX,
                status: true,
            };
            job.condition = self.keep(Template::condition(condition, allowed, self.text));
        }
        job.name = self.template(node, "name", IN_LEG);
        job.runs_on = self.template(node, "runs-on", IN_LEG);
        job.with = self.template(node, "with", IN_LEG);
        job.strategy = self.template(node, "strategy", BEFORE_MATRIX);
        let steps = job.steps().iter();
        job.filter_steps = steps
            .filter_map(|step| FilterStep::read(step, self.text))
            .collect();
        // Of the expressions in steps, only those by which a gate judges its parents are checked.
        for condition in job.steps().iter().filter_map(|step| step.get("if")) {
            let text = condition.as_text().unwrap_or_default();
            if text.contains(".result") && !text.to_lowercase().contains("hashfiles") {
                self.keep(Template::condition(
                    condition,
                    Allowed {
                        key: "if",
                        ..IN_STEP
                    },
                    self.text,
                ));
            }
        }
        for key in ["name", "if"] {
            if let Some(value) = node.get(key).filter(|value| text_of(value).is_none()) {
                return Err(invalid(
                    value.span,
                    format!("`{key}` must be text"),
                    "Put it in quotes.",
                ));
            }
        }
        if let Some(strategy) = node.get("strategy").filter(|node| node.as_map().is_some()) {
            self.known_keys(strategy, "`strategy`", "matrix fail-fast max-parallel")?;
            for Pair { key, value } in strategy.pairs() {
                self.check_shape(key.as_text().unwrap_or_default(), value)?;
            }
            if let Some(matrix) = strategy
                .get("matrix")
                .filter(|node| node.as_map().is_some())
            {
                self.mapping(matrix, "`matrix`")?;
            }
        }
        self.runner_or_call(node, job)?;
        // Whatever fails with nothing known fails in every run.
        let contexts = Contexts::unknown(&self.effort);
        strategy::expand(job.strategy.as_ref(), &contexts)?;
        job.runs_on
            .as_ref()
            .map_or(Ok(()), |runs_on| runner(runs_on, &contexts).map(drop))
    }

    fn template(&mut self, job: &Node, key: &str, contexts: &[&str]) -> Option<Template> {
        let allowed = Allowed {
            key,
            contexts,
            status: false,
        };
        self.keep(Template::read(job.get(key)?, allowed, self.text))
    }

    fn runner_or_call(&mut self, node: &Node, job: &mut DeclaredJob) -> Checked<()> {
        let key_among = |keys: &str| {
            let mut written = node.pairs().iter().map(|pair| &pair.key);
            written.find(|key| is_among(key, keys))
        };
        let Some(uses) = node.get("uses") else {
            if let Some(key) = key_among("with secrets") {
                let message = "only a job with `uses` can have this key";
                return Err(invalid(
                    key.span,
                    message,
                    "Remove it, or move it to a step.",
                ));
            }
            let message = format!("{} has neither `runs-on` nor `uses`", excerpt(&job.id));
            let help = "Name its runner, such as `runs-on: ubuntu-latest`.";
            return node
                .get("runs-on")
                .map(drop)
                .ok_or_else(|| invalid(job.span, message, help));
        };
        if let Some(key) = key_among(NOT_BESIDE_USES) {
            let message = "a job with `uses` cannot have this key";
            return Err(invalid(
                key.span,
                message,
                "Move it into the workflow that is called.",
            ));
        }
        let target = uses.as_text().unwrap_or("");
        job.uses = Some((target.into(), uses.span));
        let is_remote = target.contains("/.github/workflows")
            && target
                .split_once('@')
                .is_some_and(|(_, revision)| !revision.is_empty());
        let is_valid = job
            .callee()
            .map_or(is_remote, |name| !name.contains(['/', '@']));
        if !is_valid || target.contains("${{") {
            let help =
                "Write `./.github/workflows/FILE`, or `OWNER/REPO/.github/workflows/FILE@REF`.";
            return Err(invalid(uses.span, "`uses` does not name a workflow", help));
        }
        match node.get("with").filter(|with| !with.is_null()) {
            Some(with) => self.mapping(with, "`with`").map(drop),
            None => Ok(()),
        }
    }
}

fn check_id(job: &DeclaredJob) -> Checked<()> {
    let id = &job.id;
    let is_allowed = |one: char| one.is_ascii_alphanumeric() || "_-".contains(one);
    let starts_well = id.starts_with(|one: char| one.is_ascii_alphabetic() || one == '_');
    if starts_well && id.chars().all(is_allowed) && !id.starts_with("__") && id.len() <= 100 {
        return Ok(());
    }
    let help = "Use at most 100 letters, digits, `-` and `_`, and begin with a letter or one `_`.";
    Err(invalid(
        job.span,
        format!("{} cannot be a job's id", excerpt(id)),
        help,
    ))
}
