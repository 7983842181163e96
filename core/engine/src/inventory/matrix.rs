//! CCCL's matrix, its project map, and the scripts that turn them into jobs.

use fanout_matrix::{PULL_REQUEST, ReadingFault, Section, is_checkout_path};
use fanout_syntax::{Code, Diagnostic, distinct, excerpt};

use super::Inventory;
use crate::change::Verification;
use crate::document_kind::KnownPath;
use crate::judgement::Standing;
use crate::repository::{Repository, Text, Topic};

/// CI asks for each of these workflows of the matrix by name.
const NAMED_WORKFLOWS: [&str; 3] = [PULL_REQUEST, "nightly", "weekly"];
pub(super) const EXPANDER_ACTION: &str = ".github/actions/workflow-build";
/// The inputs of that action which choose jobs.
const EXPANDER_INPUTS: [&str; 3] = ["workflows", "allow_override", "inspect_changes_script"];

/// Each value that GitHub's workflows give to one input of the expander's action.
fn expander_inputs(side: &Repository, key: &str) -> Vec<String> {
    let files = side.workflows_with(EXPANDER_ACTION);
    let steps = files.flat_map(|file| file.local_actions());
    let calls = steps.filter(|(folder, _)| *folder == EXPANDER_ACTION);
    let values = calls.filter_map(|(_, step)| step.get("with")?.get(key));
    distinct(values.map(|node| node.value.to_text().to_string()))
}

impl Inventory<'_> {
    /// Says whether the repository has a matrix, or had one before the change.
    pub(super) fn matrix(&mut self) -> bool {
        const SUBJECT: &str = "the matrix";
        let (head, path) = (self.head, KnownPath::MATRIX);
        if let Some(matrix) = head.text(path) {
            self.judgement.add_read(SUBJECT, head.checks().verdict());
            if head.workspace().errors().is_empty() {
                self.named_workflows(matrix);
                self.sass_section();
            }
            if !self.verification.is_some_and(Verification::agrees) {
                self.unknown_keys();
            }
        } else if self.is_deleted(path) {
            let reason = format!("The change deletes {path}, from which CI makes its jobs.");
            (self.judgement).add("the change", Standing::Rejected, Some(reason));
        } else if self.lacks_input_of(KnownPath::EXPANDER, path) {
            let reason = format!("There is no {path}, from which CI makes its jobs.");
            (self.judgement).add(SUBJECT, Standing::Rejected, Some(reason));
        } else if head.has(path) == Some(true) || self.listed_paths().any(|one| one == path) {
            // Every change runs through the matrix, so it need not be touched.
            (self.judgement).add(SUBJECT, Standing::Unknown, self.why_unread(path));
        } else {
            return false;
        }
        true
    }

    /// Whether a head that is judged whole has one of CI's scripts, and not the file that it reads.
    fn lacks_input_of(&self, script: &str, input: &str) -> bool {
        let has = |path| self.head.has(path);
        self.change.is_none() && has(script) == Some(true) && has(input) == Some(false)
    }

    fn named_workflows(&mut self, matrix: &Text) {
        let has = |side: &Repository, name: &str| side.workspace().workflow(name).is_some();
        let base = self
            .base()
            .filter(|base| base.text(KnownPath::MATRIX).is_some());
        let had = |name: &str| base.is_some_and(|base| has(base, name));
        let asked_by = |side: &Repository| {
            let mut names = Vec::new();
            for value in expander_inputs(side, "workflows") {
                // Any other word of an expression may be no workflow's name, or that of a fork's own.
                let is_asked = |word: &&str| match value.contains("${{") {
                    true => NAMED_WORKFLOWS.contains(word) || had(word),
                    false => !word.is_empty(),
                };
                let words = value.split([' ', '\n', '\'', '"']).filter(is_asked);
                names.extend(words.map(String::from));
            }
            names
        };
        // A user's workflows ask nothing of the sample.
        let mut asked = asked_by(self.head);
        asked.retain(|_| !matrix.is_sample());
        let asked_before = base.map(asked_by).unwrap_or_default();
        let usual = NAMED_WORKFLOWS.into_iter().filter(|name| had(name));
        let names = asked.iter().map(String::as_str).chain(usual);
        for name in distinct(names.filter(|name| !has(self.head, name))) {
            let is_in = |names: &[String]| names.iter().any(|one| one == name);
            let shown = excerpt(name);
            let (standing, reason) = if is_in(&asked_before) && !is_in(&asked) {
                let reason = format!(
                    "The change removes {shown}, and no GitHub workflow names it any more. Check that none asks for it in another way."
                );
                (Standing::Unknown, reason)
            } else {
                let fault = match had(name) {
                    true => "The change removes",
                    false => "The matrix lacks",
                };
                let reason = format!(
                    "{fault} {shown}, which CI asks for by name. Put it under `workflows`."
                );
                (Standing::Rejected, reason)
            };
            self.judgement.add("the matrix", standing, Some(reason));
        }
    }

    fn sass_section(&mut self) {
        let has_sass = |side: &Repository| {
            side.workspace()
                .matrix
                .root
                .get(Section::Sass.name())
                .is_some()
        };
        let parser = KnownPath::SASS_PARSER;
        if self
            .base()
            .is_some_and(|base| base.text(KnownPath::MATRIX).is_some() && has_sass(base))
            && !has_sass(self.head)
            && self.head.has(parser) == Some(true)
            && !self.touches(parser)
        {
            let reason = format!(
                "The change removes `sass`, without which {parser} stops. For no jobs, write `sass: {{pull_request: []}}`."
            );
            (self.judgement).add("the matrix", Standing::Rejected, Some(reason));
        }
    }

    fn unknown_keys(&mut self) {
        let keys = |side: &Repository| {
            let all = side.checks().analysis.diagnostics.iter();
            let text = |found: &Diagnostic| {
                excerpt(side.workspace().source(found.span.source).slice(found.span))
            };
            distinct(all.filter(|found| found.code == Code::UnknownKey).map(text))
        };
        let known = self
            .base()
            .filter(|base| base.text(KnownPath::MATRIX).is_some());
        let earlier = known.map(keys);
        for key in keys(self.head) {
            let is_new = earlier
                .as_ref()
                .is_some_and(|keys| keys.binary_search(&key).is_err());
            let reason = format!(
                "Fanout does not know the key {key}, so CI's jobs may differ from those shown."
            );
            let subject = if is_new {
                "the change".into()
            } else {
                format!("the key {key}")
            };
            (self.judgement).add_unjudged(&subject, is_new, Some(reason));
        }
    }

    pub(super) fn project_map(&mut self) {
        const SUBJECT: &str = "the project map";
        let path = KnownPath::PROJECT_MAP;
        let map = self.head.text_for(Topic::PullRequest, path);
        match (map, self.why_unread(path)) {
            (Some(map), _) if map.fault == Some(ReadingFault::Utf16) => {
                let reason =
                    format!("{path} is saved as UTF-16, which CI cannot read. Save it as UTF-8.");
                (self.judgement).add(SUBJECT, Standing::Rejected, Some(reason));
            }
            // CI stops at most of the maps that Fanout refuses, but not at all of them.
            (Some(_), None) => {
                if let Some(Err(fault)) = self.head.project_map(Topic::PullRequest) {
                    let reason = format!("CI may stop before it makes any job. {fault}");
                    self.judgement.add(SUBJECT, Standing::Unknown, Some(reason));
                }
            }
            (None, _) if self.is_deleted(path) => {
                let reason = format!(
                    "The change deletes {path}, from which CI learns which projects to build. Put it back."
                );
                (self.judgement).add("the change", Standing::Rejected, Some(reason));
            }
            (None, _) if self.lacks_input_of(KnownPath::CHANGE_DETECTOR, path) => {
                let reason =
                    format!("There is no {path}, from which CI learns which projects to build.");
                (self.judgement).add(SUBJECT, Standing::Rejected, Some(reason));
            }
            (_, Some(why)) if self.head.has(path) == Some(true) => {
                self.judgement.add(SUBJECT, Standing::Unknown, Some(why));
            }
            _ if self.change.is_none() => {}
            _ => {
                let reason = format!("Without {path}, every project is taken to build in full.");
                let is_touched = self.listed_paths().any(|one| one == path);
                (self.judgement).add_unjudged(SUBJECT, is_touched, Some(reason));
            }
        }
    }

    pub(super) fn modelled_scripts(&mut self) {
        const SUBJECT: &str = "the matrix";
        if let Some(found) = self.verification {
            for failure in &found.failures {
                (self.judgement).add(SUBJECT, Standing::Rejected, Some(failure.clone()));
            }
            for difference in &found.differences {
                (self.judgement).add("the change", Standing::Unknown, Some(difference.clone()));
            }
        }
        let has_run = |path: &&str| {
            self.verification
                .is_some_and(|found| found.ran.contains(path))
        };
        let unrun = KnownPath::MODELLED_SCRIPTS
            .into_iter()
            .filter(|path| !has_run(path));
        for path in Vec::from_iter(unrun) {
            if self.is_deleted(path) {
                let reason = format!(
                    "The change deletes {path}, which makes CI's jobs. Fanout cannot tell what takes its place."
                );
                (self.judgement).add("the change", Standing::Unknown, Some(reason));
            } else if self.change.is_some() && self.touches(path) {
                let reason = format!(
                    "The change edits {path}, which makes CI's jobs. Fanout models it as it was, so the jobs shown may be wrong. `fanout review --verify` runs it and compares."
                );
                (self.judgement).add("the change", Standing::Unknown, Some(reason));
            } else if path == KnownPath::EXPANDER && self.head.has(path) == Some(true) {
                (self.judgement).add("CI's own expander", Standing::NotJudged, None);
            }
        }
    }

    /// Fanout takes each of the matrix's workflows to be started as it was.
    pub(super) fn expander_calls(&mut self) {
        let Some(base) = self.base() else { return };
        let differs = |key: &&str| expander_inputs(base, key) != expander_inputs(self.head, key);
        if let Some(key) = EXPANDER_INPUTS.into_iter().find(differs) {
            let reason = format!(
                "The change alters the `{key}` that GitHub's workflows give to {EXPANDER_ACTION}, so the matrix's jobs that run may not be those shown."
            );
            (self.judgement).add("the change", Standing::Unknown, Some(reason));
        }
    }

    /// They decide whether a job passes and not whether it runs, so an edit of one leaves the verdict alone.
    pub(super) fn job_scripts(&mut self) {
        let checkout = self.head.workspace().checkout.as_ref();
        let tracked = self.head.facts().tracked_under("ci/");
        let has_none =
            tracked.is_some_and(|paths| !paths.iter().any(|path| is_checkout_path(path)));
        if !has_none && !checkout.is_some_and(|checkout| checkout.has_scripts()) {
            (self.judgement).add("the jobs' scripts", Standing::NotJudged, None);
        }
    }
}
