//! A Linux job whose devcontainer is not checked in. CI starts the job from that file.

use fanout_syntax::{Code, Diagnostic, counted, listed};
use rustc_hash::FxHashSet;

use super::{Invocations, by_place, paths_listed};
use crate::checkout::CheckoutReader;
use crate::lint::findings::{Finding, Findings};
use crate::matrix::{OVERRIDE, Tag};
use crate::plan::{Image, Plan};
use crate::workspace::Workspace;

pub(super) fn check(
    plan: &Plan,
    checkout: &CheckoutReader,
    jobs: &Invocations,
    findings: &mut Findings,
) {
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
        let folder = format!("cuda{}{extension}-{}", job.cuda(), job.host_tag());
        let path = format!(".devcontainer/{folder}/devcontainer.json");
        if checkout.has_devcontainer(&path) {
            found.insert(image);
            return None;
        }
        if &*plan.part_of(job.combination.entry).workflow.name != OVERRIDE {
            findings.missing_devcontainers.insert(folder);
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

/// One script makes them all, so the standing workflows get one warning between them.
pub(in crate::lint) fn merge(workspace: &Workspace, findings: &mut Findings) {
    let tried = workspace.workflow(OVERRIDE).map(|tried| tried.node.span);
    let is_standing = |found: &Diagnostic| {
        found.code == Code::MissingDevcontainer
            && !tried.is_some_and(|span| span.contains(found.span))
    };
    let mut places = findings.all.iter().filter(|found| is_standing(found));
    let (Some(first), Some(_)) = (places.next().map(|first| first.span), places.next()) else {
        return;
    };
    let folders = &findings.missing_devcontainers;
    let message = format!(
        "`.devcontainer` lacks {}: {}",
        counted(folders.len(), "devcontainer"),
        listed(folders, "and")
    );
    let help = "Run `.devcontainer/make_devcontainers.sh`, and commit what it makes.";
    findings.all.retain(|found| !is_standing(found));
    findings.all.push(Diagnostic::new(
        Code::MissingDevcontainer,
        first,
        message,
        help,
    ));
}
