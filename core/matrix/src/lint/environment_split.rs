//! An item of `environment` with a space in it, which CI passes on without quotes.

use fanout_syntax::{Code, excerpt};

use super::findings::{Finding, Findings, running_entries};
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    let lists =
        running_entries(plan).filter_map(|entry| entry.environment.as_ref()?.node.as_list());
    for item in lists.flatten() {
        let Some(text) = item
            .as_text()
            .filter(|text| text.trim_ascii().contains([' ', '\t', '\n']))
        else {
            continue;
        };
        findings.add(Code::EnvironmentSplit, item.span, || Finding {
            message: format!("CI splits {} at each space", excerpt(text)),
            help: "Give each variable an item of its own, and pass a value with spaces through `cmake_options` or `args`.".into(),
            fix: None,
        });
    }
}
