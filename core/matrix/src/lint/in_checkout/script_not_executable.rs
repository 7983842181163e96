//! A shell script that was committed without its executable bit. CI runs it by its path.

use fanout_syntax::{Code, shell_quote};

use super::{Invocations, by_place, job_span, paths_listed};
use crate::lint::findings::{Finding, Findings};

pub(super) fn check(jobs: &Invocations, findings: &mut Findings) {
    let placed = jobs.iter().filter_map(|(job, call)| {
        let cannot_run = !job.is_windows() && call.script.as_ref()?.is_executable == Some(false);
        cannot_run.then(|| (job_span(job), call.path.as_str()))
    });
    for (span, paths) in by_place(placed) {
        let words: Vec<_> = paths.iter().map(|path| shell_quote(path)).collect();
        findings.add(Code::ScriptNotExecutable, span, || Finding {
            message: format!("{} cannot be executed", paths_listed(&paths)),
            help: format!("Run `chmod +x {}`, and commit that.", words.join(" ")),
            fix: None,
        });
    }
}
