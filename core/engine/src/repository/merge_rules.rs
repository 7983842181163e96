//! The rules of the default branch, and the checks of workflows that need the repository around them.

use std::rc::Rc;

use fanout_actions::{
    IdleFolder, MergeRules, RepositoryView, ScenarioFile, WorkflowFile, WorkflowFolder,
};
use fanout_syntax::{Diagnostic, Source, shell_quote, sort_distinct, thousands};

use super::{CheckedWorkflows, Repository};
use crate::document_kind::{DocumentKind, KnownPath};

impl Repository {
    /// The texts that say which checks are required.
    pub(super) fn rule_sources(&self) -> Vec<Source> {
        let given = self.documents.iter().filter(|(path, one)| {
            let is_rules = DocumentKind::at(path) == Some(DocumentKind::MergeRules);
            (is_rules || path.starts_with(KnownPath::RULES)) && one.is_whole()
        });
        given.map(|(_, document)| document.source()).collect()
    }

    /// None if no text speaks of the default branch. Those that cannot be read give errors.
    pub(super) fn merge_rules(
        &self,
        folder: &WorkflowFolder,
    ) -> (Option<MergeRules>, Vec<Diagnostic>) {
        let branch = self.facts.default_branch.as_deref();
        let branch = branch.unwrap_or_else(|| folder.likely_branch());
        let (mut all, mut errors) = (None::<MergeRules>, Vec::new());
        for source in folder.rule_sources() {
            let read = match self.path_of(source.id) {
                Some(KnownPath::SCENARIOS) => ScenarioFile::read(source).map(|file| file.rules),
                _ => MergeRules::read(source, branch),
            };
            match read {
                Ok(Some(rules)) => all.get_or_insert_default().extend(rules),
                Ok(None) => {}
                Err(error) => errors.push(*error),
            }
        }
        (all, errors)
    }

    /// What the checks of workflows may know of the repository.
    pub fn view<'a>(&'a self, rules: Option<&'a MergeRules>) -> RepositoryView<'a> {
        RepositoryView {
            facts: self.facts.for_any_event().unwrap_or_default(),
            tracked_paths: self.facts.tracked.as_deref(),
            branches: self.facts.branches.as_deref(),
            rules,
            has_all_workflows: self.has_all_workflows(),
            base: None,
        }
    }

    /// The findings in some of the repository's workflows, as [`Self::github_workflows`] gives them.
    pub fn check_workflows(&self, folder: WorkflowFolder) -> CheckedWorkflows {
        let (rules, errors) = self.merge_rules(&folder);
        let view = RepositoryView {
            has_all_workflows: false,
            ..self.view(rules.as_ref())
        };
        let mut diagnostics = folder.check_repository(&view);
        // Any workflow may report a required check, or be the one that another follows.
        let follows = |file: &Rc<WorkflowFile>| file.events().any(|event| event == "workflow_run");
        let needs_all = rules.is_some() || folder.asked().iter().any(follows);
        if needs_all && self.has_all_workflows() {
            let all = self.checked_workflows();
            let is_in = |folder: &WorkflowFolder, found: &Diagnostic| {
                (folder.asked().iter()).any(|file| file.source.id == found.span.source)
            };
            diagnostics.retain(|found| !is_in(&all.folder, found) || found.is_error());
            diagnostics.extend(
                all.diagnostics
                    .iter()
                    .filter(|found| is_in(&folder, found))
                    .cloned(),
            );
        }
        diagnostics.extend(errors);
        sort_distinct(&mut diagnostics);
        CheckedWorkflows {
            folder: Rc::new(folder),
            diagnostics,
            rules,
        }
    }

    /// The commands that fetch the rules, if there are workflows and no rules were read.
    pub fn rules_commands(&self) -> Option<[String; 2]> {
        let (name, checked) = (self.facts.name.as_ref()?, self.all_workflows());
        let is_wanted = checked.rules.is_none()
            && checked.rule_errors.is_empty()
            && !checked.folder.files.is_empty();
        let branch = self.facts.default_branch.as_deref();
        let branch = branch.unwrap_or_else(|| checked.folder.likely_branch());
        is_wanted.then(|| {
            [("rules/branches", "rules"), ("branches", "branch")].map(|(path, file)| {
                let address = format!("repos/{name}/{path}/{branch}");
                format!("gh api {} > {file}.json", shell_quote(&address))
            })
        })
    }

    /// The tracked files whose change passes no path filter, and a sentence on them.
    pub fn idle_paths(&self) -> Result<(Vec<IdleFolder>, String), String> {
        let tracked =
            (self.facts.tracked.as_deref()).ok_or("The repository's files are not known.")?;
        let Some(idle) = self.all_workflows().folder.idle_paths(tracked) else {
            return Ok((Vec::new(), "No workflow has path patterns.".into()));
        };
        let count = idle.iter().map(|folder| folder.files.len()).sum();
        let summary = format!(
            "Files whose change starts no workflow or filter that has path patterns: {} of {}.",
            thousands(count),
            thousands(tracked.len())
        );
        Ok((idle, summary))
    }
}
