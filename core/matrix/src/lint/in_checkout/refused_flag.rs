//! A flag that the job's script stops at, such as one that only the Linux script has.

use std::rc::Rc;

use fanout_syntax::{Code, Span, Vocabulary, excerpt, listed};
use rustc_hash::FxHashMap;

use super::{Invocations, args_span, by_place, job_span, paths_listed};
use crate::checkout::RefusedFlag;
use crate::expand::Spec;
use crate::lint::findings::{Finding, Findings};
use crate::matrix::Tag;

/// The flag that CI makes of each tag.
const TAG_FLAGS: [(&str, Tag); 7] = [
    ("-std", Tag::Std),
    ("-arch", Tag::Sm),
    ("-cuda", Tag::Cudacxx),
    ("-cmake-options", Tag::CmakeOptions),
    ("-py-version", Tag::PyVersion),
    ("-ctk-mode", Tag::PyCtkMode),
    ("-target", Tag::CodegenTarget),
];

#[derive(PartialEq)]
struct RefusedJob<'a> {
    script: &'a str,
    /// The job type, if the flag is its own and not the entry's.
    job_type: Option<&'a str>,
    refusal: Rc<RefusedFlag>,
}

pub(super) fn check(jobs: &Invocations, findings: &mut Findings) {
    let mut by_command = FxHashMap::default();
    let mut placed = Vec::new();
    for (job, call) in jobs {
        let refusals: &Vec<Rc<RefusedFlag>> =
            by_command.entry(Rc::as_ptr(call)).or_insert_with(|| {
                let all = call
                    .script
                    .iter()
                    .flat_map(|script| script.options.refused(&call.arguments));
                all.map(Rc::new).collect()
            });
        placed.extend(refusals.iter().map(|refusal| {
            let written = written_at(job, &refusal.flag);
            let refused = RefusedJob {
                script: &call.path,
                job_type: written.is_none().then_some(&job.job_type().key),
                refusal: refusal.clone(),
            };
            (written.unwrap_or_else(|| job_span(job)), refused)
        }));
    }
    for (span, refusals) in by_place(placed.into_iter()) {
        findings.add(Code::RefusedFlag, span, || describe(&refusals));
    }
}

/// The tag that gives the flag, if the entry has one.
fn written_at(job: &Spec, flag: &str) -> Option<Span> {
    let tag = TAG_FLAGS
        .iter()
        .find(|(made, tag)| *made == flag && job.given(*tag).is_some());
    let of_tag = tag.map(|(_, tag)| job.span_of(*tag));
    of_tag.or_else(|| args_span(job, flag))
}

fn describe(refusals: &[RefusedJob]) -> Finding {
    let (mut scripts, mut arguments) = (Vec::new(), Vec::new());
    for RefusedJob {
        script, refusal, ..
    } in refusals
    {
        let argument = match &refusal.value {
            Some(value) => excerpt(&format!("{} {value}", refusal.flag)),
            None => excerpt(&refusal.flag),
        };
        arguments.extend(Some(argument).filter(|one| !arguments.contains(one)));
        scripts.extend(Some(*script).filter(|one| !scripts.contains(one)));
    }
    let RefusedFlag {
        flag,
        value,
        file,
        allowed,
    } = &*refusals[0].refusal;
    let file = paths_listed(&[file]);
    let known = Vocabulary::of(allowed.iter().map(String::as_str));
    let help = match (value, known.respelt(flag)) {
        (Some(_), _) => format!(
            "{file} allows {}.",
            listed(allowed.iter().map(|one| excerpt(one)), "or")
        ),
        (None, Some(other)) => format!("{file} spells it {}.", excerpt(other)),
        (None, None) => match refusals[0].job_type {
            Some(job) => format!(
                "The job {} passes it. Use a job that this project's script knows.",
                excerpt(job)
            ),
            None => format!("Leave it out of this entry, or add it to {file}."),
        },
    };
    let verb = if scripts.len() == 1 {
        "refuses"
    } else {
        "refuse"
    };
    Finding {
        message: format!(
            "{} {verb} {}",
            paths_listed(&scripts),
            listed(&arguments, "and")
        ),
        help,
        fix: None,
    }
}
