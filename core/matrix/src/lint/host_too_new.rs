//! A host compiler that is newer than the toolkit's nvcc allows.

use fanout_syntax::{Code, excerpt, replace_text};
use rustc_hash::FxHashSet;

use super::findings::{Finding, Findings, running_jobs};
use crate::expand::{Named, Spec};
use crate::matrix::{Found, Host, Tag, version_parts};
use crate::plan::Plan;
use crate::sm::Nvcc;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    let mut allowed = FxHashSet::default();
    // A project without `stds` compiles no C++ with this pair.
    for job in running_jobs(plan).filter(|job| job.uses_nvcc() && job.project().stds.is_ok()) {
        let pair = (job.toolkit, job.combination.host);
        if allowed.contains(&pair) {
            continue;
        }
        if nvcc_allows(&job, pair.1) {
            allowed.insert(pair);
            continue;
        }
        let span = job
            .given(Tag::Cxx)
            .map_or(job.span_of(Tag::Ctk), |host| host.span);
        if is_definition_at_fault(&job) {
            findings.blame(Code::HostTooNew, span, job.host().1.span());
        }
        findings.add(Code::HostTooNew, span, || {
            let message = format!(
                "{} is newer than nvcc {} allows",
                job.matrix.host_label(pair.1),
                job.cuda()
            );
            match newest_of_family(&job, |host| nvcc_allows(&job, host)) {
                Some(older) => {
                    let fix = job
                        .given(Tag::Cxx)
                        .and_then(|host| replace_text(host, &older))
                        .map(|fix| fix.guess());
                    Finding {
                        message,
                        help: format!(
                            "Use {} or older with this toolkit, or a newer `ctk`.",
                            excerpt(&older)
                        ),
                        fix,
                    }
                }
                None => Finding {
                    message,
                    help: "Use another compiler with this toolkit, or a newer `ctk`.".into(),
                    fix: None,
                },
            }
        });
    }
}

/// Whether the entry leaves the version to the definitions, and even the default toolkit refuses it.
fn is_definition_at_fault(job: &Spec) -> bool {
    let (matrix, host) = (job.matrix, job.host_names());
    let is_named = job.given(Tag::Cxx).is_some()
        && job
            .written(Tag::Cxx)
            .is_some_and(|choice| matches!(choice.names, Named::Host(_, Found::ByKey)));
    let default_nvcc = || {
        let default = matrix.tags[matrix.tags.by_key(Tag::Ctk.name())?]
            .default
            .as_ref()?;
        Nvcc::of(&matrix.toolkits[matrix.toolkit_named(default).ok()?.0].key)
    };
    !is_named
        && default_nvcc()
            .is_some_and(|nvcc| !nvcc.allows_host(&host.container_tag.text, &host.version.text))
}

pub(super) fn nvcc_allows(job: &Spec, host: Host) -> bool {
    let names = job.matrix.host_names(host);
    Nvcc::of(job.cuda())
        .is_none_or(|nvcc| nvcc.allows_host(&names.container_tag.text, &names.version.text))
}

/// The newest version of the job's compiler that suits, as an entry would name it.
pub(super) fn newest_of_family(job: &Spec, suits: impl Fn(Host) -> bool) -> Option<String> {
    let versions = &job.host().0.versions;
    let hosts = versions
        .ids()
        .map(|version| Host {
            version,
            ..job.combination.host
        })
        .filter(|&host| suits(host));
    hosts
        .max_by_key(|host| version_parts(&versions[host.version].key))
        .map(|host| job.matrix.host_key(host))
}
