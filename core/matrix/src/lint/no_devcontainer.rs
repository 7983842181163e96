//! An override's job whose container no other workflow has caused to exist.

use fanout_syntax::{Code, excerpt, replace_text};
use rustc_hash::FxHashSet;

use super::findings::{Finding, Findings, running_jobs};
use super::host_too_new::{newest_of_family, nvcc_allows};
use crate::matrix::{OVERRIDE, Tag};
use crate::plan::{Image, Plan, devcontainers};

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    let in_override = |entry| &*plan.part_of(entry).workflow.name == OVERRIDE;
    if !plan.workflows.iter().any(|name| &**name == OVERRIDE) || plan.job_count() == 0 {
        return;
    }
    // The devcontainers that are checked in decide, where there are any.
    if plan
        .workspace
        .checkout
        .as_ref()
        .is_some_and(|checkout| checkout.has_devcontainers())
    {
        return;
    }
    let mut errors = Vec::new();
    let images: FxHashSet<_> = devcontainers(&plan.workspace, &mut errors)
        .into_iter()
        .collect();
    // A broken entry elsewhere may be the one that names the image.
    if !errors.is_empty() {
        return;
    }
    for job in
        running_jobs(plan).filter(|job| in_override(job.combination.entry) && !job.is_windows())
    {
        let image = Image {
            toolkit: job.toolkit,
            host: job.combination.host,
            extensions: job.extensions(),
        };
        if images.contains(&image) {
            continue;
        }
        let span = job
            .given(Tag::Cxx)
            .map_or(job.span_of(Tag::Ctk), |host| host.span);
        findings.add(Code::NoDevcontainer, span, || {
            let extended = match (image.extensions.cuda, image.extensions.tidy) {
                (false, false) => "",
                (true, false) => " and the extra CUDA libraries",
                (false, true) => " and clang-tidy",
                (true, true) => ", the extra CUDA libraries and clang-tidy",
            };
            let forced = if job.toolkit == job.combination.toolkit {
                ""
            } else {
                ", which its producer is forced to use"
            };
            let message = format!(
                "no devcontainer has {}{extended} with CTK {}{forced}",
                job.matrix.host_label(image.host),
                job.cuda()
            );
            let suits = |host| {
                images.contains(&Image { host, ..image })
                    && (!job.uses_nvcc() || nvcc_allows(&job, host))
            };
            match newest_of_family(&job, suits) {
                Some(other) => {
                    let fix = job
                        .given(Tag::Cxx)
                        .and_then(|host| replace_text(host, &other))
                        .map(|fix| fix.guess());
                    Finding {
                        message,
                        help: format!(
                            "Set `cxx` to {}, the newest that has one, or choose another `ctk`.",
                            excerpt(&other)
                        ),
                        fix,
                    }
                }
                None => Finding {
                    message,
                    help: "Choose a toolkit and a compiler that another workflow uses together."
                        .into(),
                    fix: None,
                },
            }
        });
    }
}
