//! A name twice in one `jobs` list.

use fanout_syntax::{Code, Fix, Span, excerpt};
use rustc_hash::FxHashSet;

use super::findings::{Finding, Findings};
use crate::matrix::Tag;
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    let mut seen = FxHashSet::default();
    for names in plan
        .entries
        .iter()
        .filter_map(|entry| entry.axis(Tag::Jobs)?.node.as_list())
        .filter(|names| names.len() > 1)
    {
        seen.clear();
        for (place, name) in names.iter().enumerate() {
            let Some(text) = name.as_text().filter(|text| !seen.insert(*text)) else {
                continue;
            };
            findings.add(Code::RepeatedJob, name.span, || {
                let before = names[place - 1].span;
                let between = plan.workspace.slice(Span {
                    start: before.end,
                    end: name.span.start,
                    ..before
                });
                let has_only_separator = !between.is_empty()
                    && between
                        .chars()
                        .all(|c| c.is_ascii_whitespace() || ",-".contains(c));
                let fix = has_only_separator
                    .then(|| Fix::replace("Remove the repeat", before.at_end().to(name.span), ""));
                Finding {
                    message: format!("{} is already in this list", excerpt(text)),
                    help: "Remove the repeat.".into(),
                    fix,
                }
            });
        }
    }
}
