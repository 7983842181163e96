//! More than GitHub takes in one of its own matrices, or in one job's output.

use fanout_syntax::{Code, thousands};

use super::findings::{Finding, Findings};
use crate::describe::{github_limits, may_pass_github_limits};
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    if !may_pass_github_limits(plan) {
        return;
    }
    for gauge in github_limits(plan)
        .into_iter()
        .filter(|gauge| gauge.is_passed())
    {
        let Some(entry) = plan.largest_entry(gauge.jobs(plan)) else {
            continue;
        };
        findings.add(Code::GithubLimit, entry.span(), || {
            let amount = match gauge.place.as_str() {
                "" => format!(
                    "about {} {}",
                    thousands(gauge.used / 1000 * 1000),
                    gauge.what
                ),
                place => format!("{} {} ({place})", thousands(gauge.used), gauge.what),
            };
            let message = format!("{amount} pass GitHub's limit of {}", thousands(gauge.limit));
            Finding {
                message,
                help: "Shorten the lists of this entry, which adds the most.".into(),
                fix: None,
            }
        });
    }
}
