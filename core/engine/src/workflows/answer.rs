//! What one event runs, with what was assumed and what to beware of.

use fanout_actions::{
    CHANGED_PATHS, FILTERED_FILES, FolderRun, LegFilter, RunFacts, RunState, UsualEvent,
    WorkflowFolder, WorkflowRun, skip_marker,
};
use fanout_syntax::{Order, Verdict, counted, excerpt, listed, thousands};

use super::question::EventQuestion;
use crate::change::Change;
use crate::repository::Repository;

#[derive(Clone, Debug, Default)]
pub struct EventAnswer {
    pub run: FolderRun,
    /// Each fact that was taken from the checkout and that mattered, as a clause.
    pub assumed: Vec<String>,
    /// Why the answer may not be the one that was meant, each in a sentence or two.
    pub caveats: Vec<String>,
}

impl EventQuestion {
    /// `folder` holds workflows of `repository`. The error is a sentence on a value that was given.
    pub fn answer(
        &self,
        repository: &Repository,
        change: &Change,
        folder: &WorkflowFolder,
    ) -> Result<EventAnswer, String> {
        let facts = self.facts(repository, change, folder)?;
        let assumed = assumptions(folder, &facts);
        let mut run = folder.run(&facts);
        let mut caveats = self.caveats(folder);
        caveats.extend(event_caveats(repository, folder, &facts));
        if !self.filter.trim().is_empty() {
            let filter = LegFilter::new(&self.filter);
            let name = |workflow: &WorkflowRun| &*folder.files[workflow.file].file_name;
            let legs = run
                .workflows
                .iter()
                .flat_map(|one| one.jobs.iter().map(move |job| (name(one), job)));
            caveats.extend(filter.idle_term(legs));
            run.is_filtered = true;
            run.workflows.retain_mut(|workflow| {
                let name = name(workflow);
                workflow.jobs.retain(|job| filter.matches(name, job));
                !workflow.jobs.is_empty()
            });
        }
        Ok(EventAnswer {
            run,
            assumed,
            caveats,
        })
    }

    /// A sentence on each given value whose name is in no workflow, whatever the event.
    pub fn caveats(&self, folder: &WorkflowFolder) -> Vec<String> {
        let slip = |(name, _): &(String, String)| {
            let word = excerpt(folder.unwritten_word(name)?);
            Some(format!(
                "{} is given, and no workflow has the word {word}. Check its spelling.",
                excerpt(name)
            ))
        };
        self.values.iter().filter_map(slip).collect()
    }
}

impl EventAnswer {
    /// Such as "On a push to main: 12 jobs run, 1 is unknown.".
    pub fn summary(&self) -> String {
        let (event, counts) = (
            self.run.event.as_deref().unwrap_or("this event"),
            self.run.summary(),
        );
        match self.run.verdict() {
            Verdict::Accepted => format!("On {event}: {counts}."),
            other => format!(
                "{}. Once it is mended, on {event}: {counts}.",
                other.on("a workflow")
            ),
        }
    }

    /// What was assumed, in a sentence.
    pub fn assumptions(&self) -> Option<String> {
        (!self.assumed.is_empty()).then(|| format!("Assumed: {}.", self.assumed.join("; ")))
    }

    /// Whether this start only repeats jobs that the event itself runs, as a push to the branch often does.
    pub fn is_repeat(&self, workflow: &WorkflowRun) -> bool {
        fn live(workflow: &WorkflowRun) -> impl Iterator<Item = (&str, RunState)> {
            let rows = workflow.jobs.iter().map(|job| (&*job.key, job.state));
            rows.filter(|row| row.1 != RunState::Skipped)
        }
        let is_original = |other: &WorkflowRun| {
            other.file == workflow.file
                && other.side_event.is_none()
                && live(other).eq(live(workflow))
        };
        workflow.side_event.is_some()
            && live(workflow).next().is_some()
            && self.run.workflows.iter().any(is_original)
    }
}

/// A fact mattered if a job would wait for it without the checkout.
fn assumptions(folder: &WorkflowFolder, facts: &RunFacts) -> Vec<String> {
    let Some(checkout) = &facts.checkout else {
        return Vec::new();
    };
    let awaited = folder.awaited_without_checkout(facts);
    let awaits = |words: &[&str]| {
        let mut names = awaited.iter().filter(|name| name.starts_with("github."));
        names.any(|name| name.split('.').any(|key| words.contains(&key)))
    };
    let has_marker = checkout.message.as_deref().and_then(skip_marker).is_some();
    let is_pull_request = facts.event.is_some_and(UsualEvent::is_pull_request);
    let clauses = [
        (checkout.repository.as_ref())
            .filter(|_| awaits(&["repository", "repository_owner"]))
            .map(|name| format!("the repository is {name}")),
        (checkout.files.as_ref())
            .filter(|_| awaited.iter().any(|name| name == CHANGED_PATHS))
            .map(|files| match &files[..] {
                [file] => format!("only {} changes", excerpt(&file.path)),
                files => format!("the change is to {}", counted(files.len(), "file")),
            }),
        (checkout.head_branch.as_ref())
            .filter(|_| awaits(&["head_ref", "ref_name"]) && !checkout.copies_pull_requests)
            .map(|name| format!("its branch is {}", excerpt(name))),
        (checkout.message.is_some() && (has_marker || awaits(&["message"])))
            .then(|| "the message is that of the last commit".into()),
        (is_pull_request && awaits(&["labels"])).then(|| "it has no labels".into()),
        awaits(&["actor", "triggering_actor", "user", "sender"])
            .then(|| "its author is a person, not a bot".into()),
        (is_pull_request && checkout.copies_pull_requests)
            .then(|| "copy-pr-bot pushes it to `pull-request/N`".into()),
    ];
    clauses.into_iter().flatten().collect()
}

fn event_caveats(
    repository: &Repository,
    folder: &WorkflowFolder,
    facts: &RunFacts,
) -> Vec<String> {
    let mut caveats = Vec::new();
    let checkout = facts.checkout.as_ref();
    let files = facts
        .paths
        .as_ref()
        .or(checkout.and_then(|known| known.files.as_ref()));
    if let Some(files) = files.filter(|files| files.len() > FILTERED_FILES) {
        let (seen, all) = (thousands(FILTERED_FILES), thousands(files.len()));
        caveats.push(format!(
            "GitHub's path filters see only the first {seen} of the {all} changed files."
        ));
    }
    let mut unread: Vec<_> = folder
        .files
        .iter()
        .flat_map(|file| file.filter_files())
        .collect();
    unread.retain(|path| repository.text(path).is_none());
    unread.order_by(Ord::cmp);
    unread.dedup();
    if !unread.is_empty() {
        let paths = listed(unread.into_iter().map(excerpt), "and");
        caveats.push(format!(
            "The path filters in {paths} were not read, so what they select is unknown."
        ));
    }
    let mirrored = folder
        .asked()
        .iter()
        .filter(|file| file.builds_mirrored_pull_requests());
    let mirrored = listed(mirrored.map(|file| &file.file_name), "and");
    let is_followed = checkout.is_some_and(|known| known.copies_pull_requests);
    if facts.event == Some(UsualEvent::PullRequest) && !mirrored.is_empty() && !is_followed {
        caveats.push(format!(
            "A push to `pull-request/N` starts {mirrored}. For those jobs, choose the event `branch`, and give `github.ref_name` as `pull-request/1`."
        ));
    }
    caveats
}
