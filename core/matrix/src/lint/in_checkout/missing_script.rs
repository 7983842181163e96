//! A job whose script is not in the repository, such as a test of a project that has only a build.

use fanout_syntax::Code;

use super::{Invocations, by_place, job_span, paths_listed};
use crate::checkout::CheckoutReader;
use crate::lint::findings::{Finding, Findings};
use crate::matrix::Tag;

pub(super) fn check(checkout: &CheckoutReader, jobs: &Invocations, findings: &mut Findings) {
    let missing = jobs
        .iter()
        .filter(|(_, call)| call.script.is_none() && checkout.has_scripts());
    let placed = missing.map(|(job, call)| {
        let linux_twin = call
            .path
            .replace("ci/windows/", "ci/")
            .replace(".ps1", ".sh");
        let is_linux_only = job.is_windows() && checkout.script(&linux_twin).is_some();
        let span = if is_linux_only {
            job.span_of(Tag::Cxx)
        } else {
            job_span(job)
        };
        (span, (call.path.as_str(), is_linux_only))
    });
    for (span, scripts) in by_place(placed) {
        let (paths, linux_only): (Vec<_>, Vec<_>) = scripts.into_iter().unzip();
        findings.add(Code::MissingScript, span, || Finding {
            message: format!("the repository has no {}", paths_listed(&paths)),
            help: match linux_only[0] {
                true => "Only Linux has this job. Add the script, or use another compiler.".into(),
                false => "Add the script, or name a job and a project that have one.".into(),
            },
            fix: None,
        });
    }
}
