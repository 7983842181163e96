//! The keys that decide no job's fate, and for which GitHub still rejects a whole workflow.

use fanout_syntax::{Checked, Node, Value, excerpt};

use super::keys::{FileReader, expect_mapping, invalid};
use crate::expression::{Allowed, Template};

const SCOPES: &str = "actions artifact-metadata attestations checks contents deployments \
    discussions id-token issues metadata models packages pages pull-requests repository-projects \
    security-events statuses vulnerability-alerts";

/// A key with the contexts that its expressions may use.
type Setting = (&'static str, &'static [&'static str]);

pub(super) const IN_LEG: &[&str] = &["github", "inputs", "vars", "needs", "matrix", "strategy"];
#[rustfmt::skip]
const WITH_SECRETS: &[&str] = &["github", "inputs", "vars", "needs", "matrix", "strategy", "secrets"];
#[rustfmt::skip]
const ON_RUNNER: &[&str] = &[
    "github", "inputs", "vars", "needs", "matrix", "strategy", "secrets", "steps", "env", "job", "runner",
];

pub(super) const OF_WORKFLOW: &[Setting] = &[
    ("run-name", &["github", "inputs", "vars"]),
    ("concurrency", &["github", "inputs", "vars"]),
    ("env", &["github", "inputs", "vars", "secrets"]),
];
pub(super) const OF_JOB: &[Setting] = &[
    ("concurrency", IN_LEG),
    ("continue-on-error", IN_LEG),
    ("timeout-minutes", IN_LEG),
    ("env", WITH_SECRETS),
    ("secrets", WITH_SECRETS),
    ("container", ON_RUNNER),
    ("defaults", ON_RUNNER),
    ("environment", ON_RUNNER),
    ("outputs", ON_RUNNER),
    ("services", ON_RUNNER),
];

impl FileReader<'_> {
    /// `holder` is a workflow or a job.
    pub(super) fn check_settings(
        &mut self,
        holder: &Node,
        settings: impl IntoIterator<Item = &'static Setting>,
    ) {
        let written = |key| holder.get(key).filter(|node| !node.is_null());
        for &(key, contexts) in settings {
            let Some(node) = written(key) else { continue };
            let allowed = Allowed {
                key,
                contexts,
                status: false,
            };
            let outcome = Template::read(node, allowed, self.text);
            let outcome = outcome.and_then(|_| self.check_shape(key, node));
            self.keep(outcome);
        }
        if let Some(node) = written("permissions") {
            let outcome = self.check_permissions(node);
            self.keep(outcome);
        }
    }

    pub(super) fn check_shape(&mut self, key: &str, node: &Node) -> Checked<()> {
        let is_expression = node.as_text().is_some_and(|text| text.contains("${{"));
        let (wanted, example) = match (key, &node.value) {
            _ if is_expression || node.is_null() => return Ok(()),
            ("concurrency", Value::Map(_)) => {
                return self.known_keys(node, "`concurrency`", "group cancel-in-progress queue");
            }
            ("env" | "outputs" | "services" | "defaults", _) => {
                return expect_mapping(node, &excerpt(key));
            }
            (_, Value::Int(_) | Value::Float(_) | Value::Bool(_)) => return Ok(()),
            ("timeout-minutes" | "max-parallel", _) => ("a number", "10"),
            ("continue-on-error" | "fail-fast", _) => ("true or false", "false"),
            _ => return Ok(()),
        };
        let help = format!("Write it with no quotes, as in `{key}: {example}`.");
        Err(invalid(
            node.span,
            format!("`{key}` must be {wanted}"),
            &help,
        ))
    }

    fn check_permissions(&mut self, node: &Node) -> Checked<()> {
        let refuse_unless = |node: &Node, levels: &[&str], help| match node.as_text() {
            Some(level) if levels.contains(&level) => Ok(()),
            _ => {
                let message = format!("{} is no permission", excerpt(&node.value.flow()));
                Err(invalid(node.span, message, help))
            }
        };
        if node.as_map().is_none() {
            let help = "Write `read-all`, `write-all`, or lines such as `contents: read`.";
            return refuse_unless(node, &["read-all", "write-all"], help);
        }
        self.known_keys(node, "`permissions`", SCOPES)?;
        let help = "Write `read`, `write` or `none`.";
        (node.pairs().iter())
            .try_for_each(|pair| refuse_unless(&pair.value, &["read", "write", "none"], help))
    }
}
