//! An `sm` that is malformed, that this nvcc lacks, or that the job's GPU cannot run.

use fanout_syntax::{Code, Vocabulary, excerpt, listed, replace_text};
use rustc_hash::FxHashSet;

use super::findings::{Finding, Findings, running_jobs_with};
use crate::expand::Spec;
use crate::matrix::{Printed, Tag};
use crate::plan::Plan;
use crate::sm::{Certainty, KEYWORDS, Nvcc, Targets, gpu_sm};

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    let mut seen = FxHashSet::default();
    let reads_sm =
        |job: &Spec| !job.ignores_sm() && job.refused_tags().all(|(tag, _)| tag != Tag::Sm);
    for job in running_jobs_with(plan, Tag::Sm).filter(reads_sm) {
        let Some(sm) = job.value(Tag::Sm) else {
            continue;
        };
        if !seen.insert((
            job.span_of(Tag::Sm),
            job.toolkit,
            job.combination.gpu,
            job.job_type().on_gpu,
            job.uses_nvcc(),
        )) {
            continue;
        }
        let (targets, span) = (Targets::of(&job), job.span_of(Tag::Sm));
        if targets.certainty == Certainty::Malformed || !sm.node.value.truthy() {
            findings.add(Code::MalformedSm, sm.node.span, || malformed(&job, sm));
        } else if !targets.unsupported.is_empty() {
            findings.add(Code::UnsupportedSm, span, || {
                let known = Nvcc::of(job.cuda()).map_or(&[][..], |nvcc| nvcc.architectures);
                let known: Vec<_> = known.iter().map(u32::to_string).collect();
                let message = format!(
                    "nvcc {} has no architecture {}",
                    job.cuda(),
                    listed(&targets.unsupported, "or")
                );
                Finding {
                    message,
                    help: format!(
                        "Choose another `ctk`, or one of these: {}.",
                        known.join(" ")
                    ),
                    fix: None,
                }
            });
        } else if targets.runs == Some(false) {
            findings.add(Code::SmCannotRun, span, || {
                let (gpu, number) = (
                    job.runs_on().map_or("", |gpu| &gpu.name),
                    gpu_sm(&job).unwrap_or_default(),
                );
                let message = format!(
                    "the {gpu} (SM {number}) can run nothing that is built for {}",
                    excerpt(&sm.text)
                );
                let fix = job
                    .given(Tag::Sm)
                    .and_then(|node| replace_text(node, "gpu"))
                    .map(|fix| fix.guess());
                Finding {
                    message,
                    help: "Use `sm: 'gpu'`, or a `gpu` that suits this `sm`.".into(),
                    fix,
                }
            });
        }
    }
}

fn malformed(job: &Spec, sm: &Printed) -> Finding {
    if !sm.node.value.truthy() {
        return Finding {
            message: "`sm` names no architecture".into(),
            help: "Give one, such as `90`, or remove the tag.".into(),
            fix: None,
        };
    }
    let keywords = Vocabulary::of(KEYWORDS.into_iter().chain(["gpu"]));
    let repaired = keywords
        .respelt(&sm.text)
        .map(String::from)
        .or_else(|| tidied(&sm.text));
    let help = match &repaired {
        Some(repaired) => format!("Write {}.", excerpt(repaired)),
        None => "List numbers such as `'75;80-real;90a'`, or give one of `gpu`, `all-cccl` and `all-major-cccl` alone.".into(),
    };
    let given = job.given(Tag::Sm).filter(|node| node.span == sm.node.span);
    let fix = given
        .zip(repaired)
        .and_then(|(node, repaired)| replace_text(node, &repaired));
    Finding {
        message: format!("{} is no list of architectures", excerpt(&sm.text)),
        help,
        fix,
    }
}

/// `sm_75, 8.0` as `75;80`.
fn tidied(sm: &str) -> Option<String> {
    let sm = sm.to_ascii_lowercase();
    let items = sm
        .split([';', ',', ' '])
        .filter(|item| !item.is_empty())
        .map(|item| match item.strip_prefix("compute_") {
            Some(number) => format!("{number}-virtual"),
            None => item
                .trim_start_matches("sm")
                .trim_start_matches('_')
                .replace('.', ""),
        });
    Some(items.collect::<Vec<_>>().join(";"))
        .filter(|tidied| Targets::parse(tidied, None).certainty == Certainty::Given)
}
