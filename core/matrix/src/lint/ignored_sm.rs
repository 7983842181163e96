//! `sm` on a job whose script chooses its own architectures.

use fanout_syntax::{Code, excerpt};

use super::findings::{Finding, Findings, running_jobs};
use crate::matrix::Tag;
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    for job in running_jobs(plan).filter(|job| job.given(Tag::Sm).is_some() && job.ignores_sm()) {
        findings.add(Code::Ignored, job.entry.span_of(Tag::Sm), || Finding {
            message: format!(
                "the script of {} for {} ignores `sm`",
                excerpt(&job.job_type().key),
                excerpt(&job.project().key)
            ),
            help: "Remove `sm`, unless another job of the entry needs it.".into(),
            fix: None,
        });
    }
}
