//! `sm` on an entry all of whose scripts choose their own architectures.

use fanout_syntax::{Code, excerpt};
use rustc_hash::FxHashSet;

use super::findings::{Finding, Findings, running_jobs_with};
use crate::matrix::Tag;
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    let with_sm = || running_jobs_with(plan, Tag::Sm).filter(|job| job.given(Tag::Sm).is_some());
    let in_use: FxHashSet<_> = with_sm()
        .filter(|job| !job.ignores_sm())
        .map(|job| job.combination.entry)
        .collect();
    for job in with_sm().filter(|job| !in_use.contains(&job.combination.entry)) {
        findings.add(Code::Ignored, job.entry.span_of(Tag::Sm), || Finding {
            message: format!(
                "the script of {} for {} ignores `sm`",
                excerpt(&job.job_type().key),
                excerpt(&job.project().key)
            ),
            help: "Remove `sm`.".into(),
            fix: None,
        });
    }
}
