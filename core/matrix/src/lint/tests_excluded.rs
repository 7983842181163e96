//! An exclusion takes a test and leaves the build that was added for it.

use fanout_syntax::{Code, excerpt, listed};

use super::findings::{Finding, Findings};
use crate::expand::Cause;
use crate::matrix::Tag;
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    for loss in &plan.losses {
        let config = plan.config(loss.combination);
        let tests = || {
            loss.jobs
                .iter()
                .map(|&job| &config.matrix.jobs[job])
                .filter(|job| job.needs.is_some())
        };
        let Cause::Rule(rule) = loss.cause else {
            continue;
        };
        if !config.combination.is_kept || tests().next().is_none() {
            continue;
        }
        findings.add_related(
            Code::TestsExcluded,
            config.entry.span_of(Tag::Jobs),
            (plan.rules[rule].node.span, "excluded by this rule"),
            || {
                let host = config.matrix.host_label(config.combination.host);
                let message = format!(
                    "an exclusion removes {} for {host}, and leaves the build",
                    listed(tests().map(|job| excerpt(&job.key)), "and")
                );
                Finding {
                    message,
                    help: "If the build alone is of no use, leave these combinations out.".into(),
                    fix: None,
                }
            },
        );
    }
}
