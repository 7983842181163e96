//! Mistakes that CI accepts. One lint is one file, and none changes a plan.

mod clang_cuda_host;
mod curly_quotes;
mod dead_exclusion;
mod environment;
mod environment_split;
mod findings;
mod foreign_job;
mod github_limit;
mod host_too_new;
mod ignored_sm;
mod in_checkout;
mod listed_without_jobs;
mod missing_name;
mod no_devcontainer;
mod no_jobs;
mod number_changed;
mod one_cause;
mod override_missing;
mod pasted_text;
mod refused_tag;
mod repair;
mod repeated_alias;
mod repeated_job;
mod repeated_key;
mod runs_twice;
mod safety;
mod shared_jobs_list;
mod sm_targets;
mod standard;
mod tests_excluded;
mod unknown_cpu;
mod unknown_key;

pub(crate) use in_checkout::{CheckoutLint, lint_in_checkout};
pub use repair::repair;

use std::rc::Rc;

use fanout_syntax::{Code, Diagnostic};
use findings::Findings;
use one_cause::merge_by_cause;

use crate::expand::Budget;
use crate::matrix::{DEVCONTAINERS, EXCLUDE, OVERRIDE};
use crate::plan::{Plan, Twins, read_rules};
use crate::sections::check_sections;
use crate::workspace::Workspace;

const ON_THE_TEXT: [fn(&Workspace, &mut Findings); 7] = [
    dead_exclusion::check,
    number_changed::check,
    override_missing::check,
    pasted_text::check,
    repeated_alias::check,
    repeated_key::check,
    unknown_key::check,
];

const ON_ENTRIES: &[fn(&Plan, &mut Findings)] = &[
    listed_without_jobs::check,
    no_jobs::check,
    repeated_job::check,
    shared_jobs_list::check,
];

/// These skip the `devcontainers` workflow, which runs nothing.
const ON_RUNNING: &[fn(&Plan, &mut Findings)] = &[
    clang_cuda_host::check,
    environment::check,
    environment_split::check,
    foreign_job::check,
    github_limit::check,
    host_too_new::check,
    ignored_sm::check,
    in_checkout::check,
    no_devcontainer::check,
    refused_tag::check,
    runs_twice::check,
    sm_targets::check,
    standard::check,
    tests_excluded::check,
    unknown_cpu::check,
];

/// Every workflow of a workspace, expanded and checked.
pub struct Analysis {
    pub workspace: Rc<Workspace>,
    /// Each workflow but `exclude` with its plan, in file order. There are none while a text cannot be read.
    pub plans: Vec<(Rc<str>, Rc<Plan>)>,
    /// Errors, warnings and notes in the order of the texts, entries first.
    pub diagnostics: Vec<Diagnostic>,
}

impl Analysis {
    pub fn new(workspace: &Rc<Workspace>) -> Self {
        let mut findings = Findings::new(workspace.errors());
        let mut plans = Vec::new();
        if findings.all.is_empty() {
            let (mut budget, mut twins) = (Budget::default(), Twins::new(workspace));
            for workflow in workspace.runnable_workflows() {
                let plan = twins.plan(&workflow.name, &mut budget);
                check_plan(&plan, &mut findings);
                plans.push((workflow.name.clone(), plan));
            }
            read_rules(workspace, &mut budget, &mut findings.all);
            findings.all.extend(check_sections(&workspace.matrix));
            check_text(workspace, &mut findings);
        }
        Self {
            workspace: workspace.clone(),
            plans,
            diagnostics: undismissed(
                workspace,
                merge_by_cause(workspace, workspace.workflows.iter(), findings),
            ),
        }
    }

    /// The keys that Fanout does not know, and the items of a later form. CI may do more with them.
    pub fn not_judged(&self) -> impl Iterator<Item = &Diagnostic> {
        let all = self.diagnostics.iter();
        all.filter(|found| found.code == Code::UnknownKey)
    }

    pub fn plan(&self, workflow: &str) -> Option<&Rc<Plan>> {
        self.plans
            .iter()
            .find(|(name, _)| &**name == workflow)
            .map(|(_, plan)| plan)
    }
}

/// A note on how the standing workflows are meant to work, to show only on request.
pub fn is_routine(workspace: &Workspace, diagnostic: &Diagnostic) -> bool {
    let in_override = || {
        workspace
            .workflow(OVERRIDE)
            .is_some_and(|workflow| workflow.node.span.contains(diagnostic.span))
    };
    matches!(
        diagnostic.code,
        Code::TestsExcluded | Code::StdNotListed | Code::QuotedStd
    ) && !in_override()
}

/// Comes after the checks of the plans, because it has the last word on their fixes.
fn check_text(workspace: &Workspace, findings: &mut Findings) {
    ON_THE_TEXT
        .iter()
        .for_each(|check| check(workspace, findings));
    curly_quotes::check(workspace, &mut findings.all);
    safety::review_fixes(workspace, &mut findings.all);
}

fn check_plan(plan: &Plan, findings: &mut Findings) {
    findings.all.extend_from_slice(&plan.errors);
    ON_ENTRIES.iter().for_each(|check| check(plan, findings));
    if plan.workflows.iter().any(|name| &**name != DEVCONTAINERS) {
        ON_RUNNING.iter().for_each(|check| check(plan, findings));
    }
}

/// The plan's errors, and what else bears on it: nothing about the workflows that it leaves out.
pub fn diagnose(plan: &Plan) -> Vec<Diagnostic> {
    let workspace = &plan.workspace;
    let mut findings = Findings::new(Vec::new());
    check_plan(plan, &mut findings);
    if workspace.errors().is_empty() {
        check_text(workspace, &mut findings);
    }
    let is_used =
        |name: &str| name == EXCLUDE || plan.parts.iter().any(|part| &*part.workflow.name == name);
    let unused: Vec<_> = workspace
        .workflows
        .iter()
        .filter(|workflow| !is_used(&workflow.name))
        .map(|workflow| workflow.node.span)
        .collect();
    findings.all.retain(|found| match found.code {
        _ if is_routine(workspace, found) => false,
        Code::NumberChanged | Code::CurlyQuotes | Code::RepeatedKey => {
            !unused.iter().any(|span| span.contains(found.span))
        }
        _ => true,
    });
    let workflows = plan.parts.iter().map(|part| &part.workflow);
    undismissed(workspace, merge_by_cause(workspace, workflows, findings))
}

fn undismissed(workspace: &Workspace, mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    found.retain(|one| !one.is_dismissed(workspace.source(one.span.source)));
    found
}
