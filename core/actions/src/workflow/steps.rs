//! A job needs steps, and a step needs something to do. What it does is left to other tools.

use fanout_syntax::{Checked, Node, excerpt};

use super::DeclaredJob;
use super::keys::{FileReader, invalid, is_among, text_of};

/// A step has exactly one of these.
const KINDS: &str = "run uses wait wait-all cancel parallel";
const STEP_KEYS: &str = "run uses wait wait-all cancel parallel \
    name id if env with shell working-directory continue-on-error timeout-minutes background";

impl FileReader<'_> {
    pub(super) fn check_steps(&mut self, job: &DeclaredJob) -> Checked<()> {
        let is_misshapen = |steps: &&Node| !steps.is_null() && steps.as_list().is_none();
        if let Some(steps) = job.get("steps").filter(is_misshapen) {
            let help = "Write each step as in `- run: make`.";
            return Err(invalid(steps.span, "`steps` must be a list", help));
        }
        if job.steps().is_empty() {
            let message = format!("the job {} has no steps", excerpt(&job.id));
            let help = "Give it one, such as `steps: [{run: make}]`, or remove the job.";
            return Err(invalid(job.span, message, help));
        }
        for step in job.steps() {
            self.known_keys(step, "a step", STEP_KEYS)?;
            check_kind(step)?;
        }
        Ok(())
    }
}

fn check_kind(step: &Node) -> Checked<()> {
    let keys = || step.pairs().iter().map(|pair| &pair.key);
    let Some(kind) = step.pairs().iter().find(|pair| is_among(&pair.key, KINDS)) else {
        // A misspelt key has its own error, and an unknown one may be a new kind.
        if !keys().all(|key| is_among(key, STEP_KEYS)) {
            return Ok(());
        }
        let span = keys().next().unwrap_or(step).span;
        let help = "Write it as in `- run: make`. A step has one dash, before its first key.";
        return Err(invalid(span, "the step has neither `run` nor `uses`", help));
    };
    let name = kind.key.as_text().unwrap_or_default();
    let foreign = match name {
        "run" => "with",
        "uses" if text_of(&kind.value).is_none_or(|action| action.is_empty()) => {
            let help = "Name one, such as `actions/checkout@v4`.";
            return Err(invalid(kind.key.span, "`uses` names no action", help));
        }
        "uses" => "shell working-directory",
        _ => "",
    };
    let second_kind = keys().filter(|key| is_among(key, KINDS)).nth(1);
    second_kind
        .or(keys().find(|key| is_among(key, foreign)))
        .map_or(Ok(()), |key| {
            let message = format!("a step with `{name}` cannot have this key");
            let help = "Remove it, or begin a new step with a dash.";
            Err(invalid(key.span, message, help))
        })
}
