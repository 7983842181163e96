//! What GitHub says of a pull request: its merge base, its changed paths and its last message.

use fanout_syntax::{counted, keyed};

use super::answers::{ChangedFile, CommitText, ComparisonAnswer, PullAnswer};
use super::github::{GithubReader, Requests, unreadable};
use super::pull_request::PullRequestFacts;
use super::snapshot::ReadFailure;
use crate::link::address::GithubFile;

const PATHS_A_PAGE: usize = 100;
/// Keeps one pull request from using up a visitor's hour.
const MOST_PAGES: usize = 8;

impl<R: GithubReader> Requests<'_, R> {
    /// `head` is the pull request's last commit.
    pub(super) async fn learn_change(
        &self,
        head: &GithubFile,
        pull: &PullAnswer,
        facts: &mut PullRequestFacts,
    ) {
        facts.describe(pull);
        // The pull request names the tip of its base branch, which has other people's changes too.
        let comparison = async {
            head.pinned(&pull.base.sha).ok_or_else(unreadable)?;
            let resource = format!("compare/{}...{}", pull.base.sha, pull.head.sha);
            let answer: ComparisonAnswer = self.ask(&resource).await?;
            head.pinned(&answer.merge_base_commit.sha)
                .ok_or_else(unreadable)?;
            Ok(answer)
        };
        let mut files = Vec::new();
        if let Some(comparison) = self.keep("the base", comparison.await) {
            facts.base_commit = Some(comparison.merge_base_commit.sha);
            let last = (comparison.commits.into_iter()).find(|commit| commit.sha == pull.head.sha);
            facts.message = last.and_then(|last| last.commit).map(|text| text.message);
            files = comparison.files;
        }
        let paths = self
            .changed_paths(facts.number, files, pull.changed_files)
            .await;
        facts.changed_paths = self.keep("the changed paths", paths);
        if facts.message.is_none() {
            let text = self
                .ask::<CommitText>(&format!("git/commits/{}", pull.head.sha))
                .await;
            facts.message = self
                .keep("the commit message", text)
                .map(|text| text.message);
        }
    }

    /// All of them or none, since any that is left out could make more run. `first` are those that
    /// the comparison listed.
    async fn changed_paths(
        &self,
        number: u32,
        first: Vec<ChangedFile>,
        count: Option<usize>,
    ) -> Result<String, ReadFailure> {
        let count = count.ok_or_else(unreadable)?;
        if count > MOST_PAGES * PATHS_A_PAGE {
            let most = counted(MOST_PAGES * PATHS_A_PAGE, "path");
            let why = format!(
                "The page asks GitHub for at most {most}. Run `fanout review` in a checkout."
            );
            return Err(ReadFailure::Other(why));
        }
        let line = |file: ChangedFile| (file.filename.clone(), file.line());
        let mut lines = keyed(first.into_iter().map(line));
        // The comparison lacks the last ones, so the pages are asked for from the end.
        for page in (1..=count.div_ceil(PATHS_A_PAGE)).rev() {
            if lines.len() < count {
                let resource = format!("pulls/{number}/files?per_page={PATHS_A_PAGE}&page={page}");
                lines.extend(
                    self.ask::<Vec<ChangedFile>>(&resource)
                        .await?
                        .into_iter()
                        .map(line),
                );
            }
        }
        if lines.len() != count {
            let paths = counted(count, "path");
            let why = format!(
                "GitHub counted {paths}, and listed another number, as after a push. Load it again."
            );
            return Err(ReadFailure::Other(why));
        }
        Ok(lines.into_values().collect())
    }
}

impl PullRequestFacts {
    fn describe(&mut self, pull: &PullAnswer) {
        let [from, into] = [&pull.head, &pull.base].map(|tip| tip.repo.as_ref()?.full_name.clone());
        (self.title, self.head_commit) = (pull.title.clone(), pull.head.sha.clone());
        self.head_branch = Some(pull.head.branch.clone()).filter(|name| !name.is_empty());
        self.base_branch = pull.base.branch.clone();
        (self.is_draft, self.is_from_fork) = (pull.draft, from != into);
        let labels: Vec<_> = (pull.labels.iter())
            .map(|label| serde_json::json!({"name": label.name}))
            .collect();
        let author = pull.user.as_ref().map(|user| user.login.clone());
        let values = [
            (
                "labels",
                (!labels.is_empty()).then(|| serde_json::json!(labels).to_string()),
            ),
            ("draft", pull.draft.then(|| "true".into())),
            ("title", Some(pull.title.clone())),
            ("user.login", author.clone()),
        ];
        let named = |(key, text): (&str, Option<String>)| {
            Some((format!("github.event.pull_request.{key}"), text?))
        };
        self.values = values.into_iter().filter_map(named).collect();
        // A bot pushes its own pull requests, but anyone may have pushed to a person's.
        let bot = author.filter(|login| login.ends_with("[bot]"));
        self.values
            .extend(bot.map(|login| ("github.actor".into(), login)));
    }
}
