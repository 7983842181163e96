//! A job needs steps, and a step needs something to do. What it does is left to other tools.

use fanout_syntax::{Checked, Node, excerpt};

use super::DeclaredJob;
use super::keys::{invalid, is_among};

/// Any other key may be a kind of step that is newer than Fanout.
const MODIFIERS: &str =
    "name id if env with shell working-directory continue-on-error timeout-minutes";

pub(super) fn check_steps(job: &DeclaredJob) -> Checked<()> {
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
    job.steps().iter().try_for_each(check_step)
}

fn check_step(step: &Node) -> Checked<()> {
    let keys = || step.pairs().iter().map(|pair| &pair.key);
    if keys().all(|key| is_among(key, MODIFIERS)) {
        let span = keys().next().unwrap_or(step).span;
        let help = "Write it as in `- run: make`. A step has one dash, before its first key.";
        return Err(invalid(span, "the step has neither `run` nor `uses`", help));
    }
    match keys().filter(|key| is_among(key, "run uses")).nth(1) {
        Some(second) => Err(invalid(
            second.span,
            "a step cannot have both `run` and `uses`",
            "Begin a new step here, with a dash.",
        )),
        None => Ok(()),
    }
}
