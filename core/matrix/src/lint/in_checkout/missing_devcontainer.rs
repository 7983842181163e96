//! A Linux job whose devcontainer is not checked in. CI starts the job from that file.

use fanout_syntax::Code;
use rustc_hash::FxHashSet;

use super::{Invocations, by_place, paths_listed};
use crate::checkout::CheckoutReader;
use crate::lint::findings::{Finding, Findings};
use crate::matrix::{OVERRIDE, Tag};
use crate::plan::Image;

pub(super) fn check(checkout: &CheckoutReader, jobs: &Invocations, findings: &mut Findings) {
    if !checkout.has_devcontainers() {
        return;
    }
    // The folder of a devcontainer with clang-tidy has no known name.
    let linux = jobs
        .iter()
        .filter(|(job, _)| !job.is_windows() && !job.extensions().tidy);
    let mut found = FxHashSet::default();
    let placed = linux.filter_map(|(job, _)| {
        let image = Image {
            toolkit: job.toolkit,
            host: job.combination.host,
            extensions: job.extensions(),
        };
        if found.contains(&image) {
            return None;
        }
        let extension = image.extensions.suffix();
        let path = format!(
            ".devcontainer/cuda{}{extension}-{}/devcontainer.json",
            job.cuda(),
            job.host_tag()
        );
        if checkout.has_devcontainer(&path) {
            found.insert(image);
            return None;
        }
        let span = job
            .given(Tag::Cxx)
            .map_or(job.span_of(Tag::Ctk), |host| host.span);
        Some((span, path))
    });
    for (span, paths) in by_place(placed) {
        findings.add(Code::MissingDevcontainer, span, || Finding {
            message: format!("the repository has no {}", paths_listed(&paths)),
            help: format!(
                "Choose a toolkit and a compiler that have one, or run `.devcontainer/make_devcontainers.sh`, which reads every workflow but `{OVERRIDE}`."
            ),
            fix: None,
        });
    }
}
