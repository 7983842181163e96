//! A tag whose flag the job's script does not take, such as `sm` on `target`.

use fanout_syntax::{Code, excerpt};

use super::findings::{Finding, Findings, running_jobs};
use super::in_checkout::has_script;
use crate::expand::Spec;
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    for job in running_jobs(plan).filter(Spec::may_refuse_tags) {
        for (tag, flag) in job.refused_tags().filter(|_| !has_script(plan, &job)) {
            findings.add(Code::RefusedTag, job.entry.span_of(tag), || {
                let (name, project) = (tag.name(), excerpt(&job.project().key));
                Finding {
                    message: format!("`{name}` becomes `{flag}`, which the script of {project} refuses"),
                    help: if job.takes_only_args() {
                        format!("Remove `{name}`, and choose with `--preset` or `--cmake-options` in `args`.")
                    } else {
                        format!("Remove `{name}`, or give {project} an entry of its own without it.")
                    },
                    fix: None,
                }
            });
        }
    }
}
