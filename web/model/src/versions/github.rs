//! Loads a pull request: which requests to make of GitHub, and what its answers mean.
//!
//! A usual one takes two requests to the API, whose limit for a visitor is 60 an hour. Files come
//! from a host with a limit of its own.

use fanout_engine::KnownPath;
use fanout_syntax::{counted, listed};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::VERSION_PATHS;
use super::pull_request::{FACTS_PATH, PullRequestFacts};
use crate::link::address::{Address, GithubFile, Revision};
use crate::session::{FileSide, GateField, InputSet, Intent, Mode, OpenFile};

const PATHS_A_PAGE: usize = 100;
/// Keeps one pull request from using up a visitor's hour.
const MOST_PAGES: usize = 5;

pub enum GithubFailure {
    NotFound,
    /// A sentence that says what went wrong.
    Other(String),
}

/// The network, which a front end provides.
pub trait GithubReader {
    fn api(&self, url: &str) -> impl Future<Output = Result<String, GithubFailure>>;
    fn file(&self, file: GithubFile) -> impl Future<Output = Result<OpenFile, GithubFailure>>;
}

#[derive(Deserialize)]
struct PullAnswer {
    #[serde(default)]
    title: String,
    head: BranchTip,
    base: Option<BranchTip>,
    changed_files: Option<usize>,
}

#[derive(Deserialize)]
struct BranchTip {
    sha: String,
    #[serde(default, rename = "ref")]
    branch: String,
}

#[derive(Deserialize)]
struct ComparisonAnswer {
    merge_base_commit: ListedCommit,
    #[serde(default)]
    commits: Vec<ListedCommit>,
    /// GitHub cuts this list at 300, and does not say so.
    files: Option<Vec<ChangedFile>>,
}

#[derive(Deserialize)]
struct ListedCommit {
    sha: String,
    commit: Option<CommitText>,
}

#[derive(Deserialize)]
struct CommitText {
    message: String,
}

#[derive(Deserialize)]
struct ChangedFile {
    filename: String,
    #[serde(default)]
    status: String,
    previous_filename: Option<String>,
}

type VersionFiles = Vec<(String, Option<OpenFile>)>;

pub struct PullRequestAddress {
    matrix: GithubFile,
    number: u32,
}

impl GithubFailure {
    fn sentence(self) -> String {
        match self {
            Self::NotFound => "GitHub answered 404.".into(),
            Self::Other(sentence) => sentence,
        }
    }
}

impl PullRequestAddress {
    pub fn of(address: &Address) -> Option<Self> {
        match address {
            Address::Github(
                matrix @ GithubFile {
                    revision: Revision::Pull(number),
                    ..
                },
            ) => Some(Self {
                matrix: matrix.clone(),
                number: *number,
            }),
            _ => None,
        }
    }

    /// The changes to `input set` that open the review. It fails only if there is nothing to show: a part
    /// that does not come is named among the facts.
    pub async fn load(
        &self,
        github: &impl GithubReader,
        inputs: &InputSet,
    ) -> Result<Vec<Intent>, String> {
        let mut facts = PullRequestFacts::new(&self.matrix.repository, self.number);
        let (mut head_matrix, mut base_matrix) = (self.matrix.clone(), None);
        match self
            .ask::<PullAnswer>(github, &format!("pulls/{}", self.number))
            .await
        {
            Ok(pull) => {
                head_matrix = self
                    .matrix
                    .pinned(&pull.head.sha)
                    .ok_or_else(|| unreadable().sentence())?;
                base_matrix = self.learn(github, pull, &mut facts).await;
            }
            Err(GithubFailure::NotFound) => {
                return Err(format!(
                    "GitHub did not find {} (404). Check the number, and that the repository is public.",
                    facts.shorthand()
                ));
            }
            Err(GithubFailure::Other(why)) => {
                facts.failures.push(format!(
                    "The base, the changed paths and the commit message did not come. {why}"
                ));
            }
        }
        let head = version(github, &head_matrix, &mut facts.failures)
            .await
            .map_err(GithubFailure::sentence)?;
        let mut base = Vec::new();
        if let Some(matrix) = &base_matrix {
            match version(github, matrix, &mut facts.failures).await {
                Ok(files) => (base, facts.has_base) = (files, true),
                Err(failure) => facts
                    .failures
                    .push(format!("The base did not come. {}", failure.sentence())),
            }
        }
        if !has_matrix(&head) && !has_matrix(&base) {
            let absent = format!(
                "GitHub has no {} in {} (404).",
                KnownPath::MATRIX,
                facts.shorthand()
            );
            return Err([absent]
                .into_iter()
                .chain(facts.failures)
                .collect::<Vec<_>>()
                .join(" "));
        }
        base.push((FACTS_PATH.into(), Some(facts.to_file())));
        let show = vec![
            ("view".into(), Some("diff".into())),
            ("workflow".into(), None),
        ];
        let mut intents = vec![
            Intent::Load(FileSide::Head, head),
            Intent::Load(FileSide::Base, base),
            Intent::Choose(Mode::Playground, show),
        ];
        intents.extend(for_gates(inputs, &facts));
        Ok(intents)
    }

    async fn ask<T: DeserializeOwned>(
        &self,
        github: &impl GithubReader,
        resource: &str,
    ) -> Result<T, GithubFailure> {
        let url = format!(
            "https://api.github.com/repos/{}/{resource}",
            self.matrix.repository
        );
        serde_json::from_str(&github.api(&url).await?).map_err(|_| unreadable())
    }

    /// Fills in the facts, and gives the matrix's place at the merge base.
    async fn learn(
        &self,
        github: &impl GithubReader,
        pull: PullAnswer,
        facts: &mut PullRequestFacts,
    ) -> Option<GithubFile> {
        let head = pull.head.sha;
        let (mut lost, mut base, mut files) = (Vec::new(), None, None);
        // The pull request names the tip of its base branch, which has other people's changes too.
        let comparison = match pull
            .base
            .as_ref()
            .filter(|tip| self.matrix.pinned(&tip.sha).is_some())
        {
            Some(tip) => {
                self.ask::<ComparisonAnswer>(github, &format!("compare/{}...{head}", tip.sha))
                    .await
            }
            None => Err(unreadable()),
        };
        match comparison {
            Ok(comparison) => {
                base = self.matrix.pinned(&comparison.merge_base_commit.sha);
                lost.extend(
                    base.is_none()
                        .then(|| ("the base", unreadable().sentence())),
                );
                let last = comparison
                    .commits
                    .into_iter()
                    .find(|commit| commit.sha == head);
                facts.message = last.and_then(|last| last.commit).map(|text| text.message);
                files = comparison
                    .files
                    .filter(|files| Some(files.len()) == pull.changed_files);
            }
            Err(failure) => lost.push(("the base", failure.sentence())),
        }
        let files = match files {
            Some(files) => Ok(files),
            None => self.paged_files(github, pull.changed_files).await,
        };
        match files {
            Ok(files) => facts.changed_paths = Some(files.iter().map(ChangedFile::line).collect()),
            Err(failure) => lost.push(("the changed paths", failure.sentence())),
        }
        if facts.message.is_none() {
            match self
                .ask::<CommitText>(github, &format!("git/commits/{head}"))
                .await
            {
                Ok(text) => facts.message = Some(text.message),
                Err(failure) => lost.push(("the commit message", failure.sentence())),
            }
        }
        facts
            .failures
            .extend(lost.chunk_by(|one, next| one.1 == next.1).map(|alike| {
                let parts = listed(alike.iter().map(|(part, _)| part), "and");
                format!("T{} did not come. {}", &parts[1..], alike[0].1)
            }));
        (facts.title, facts.head_commit) = (pull.title, head);
        facts.base_branch = pull.base.map(|tip| tip.branch).unwrap_or_default();
        base
    }

    /// All of them or none, since any that is left out could make more projects build.
    async fn paged_files(
        &self,
        github: &impl GithubReader,
        count: Option<usize>,
    ) -> Result<Vec<ChangedFile>, GithubFailure> {
        let too_many = || {
            let most = counted(MOST_PAGES * PATHS_A_PAGE, "path");
            GithubFailure::Other(format!(
                "The page asks GitHub for at most {most}. Run `fanout review` in a checkout."
            ))
        };
        if count.is_some_and(|count| count > MOST_PAGES * PATHS_A_PAGE) {
            return Err(too_many());
        }
        let mut files = Vec::new();
        for page in 1..=MOST_PAGES {
            let resource = format!(
                "pulls/{}/files?per_page={PATHS_A_PAGE}&page={page}",
                self.number
            );
            let listed: Vec<ChangedFile> = self.ask(github, &resource).await?;
            let is_last = listed.len() < PATHS_A_PAGE;
            files.extend(listed);
            match count {
                Some(count) if count == files.len() => return Ok(files),
                Some(count) if is_last || count < files.len() => {
                    let why = format!(
                        "GitHub counted {}, and listed another number, as after a push. Load it again.",
                        counted(count, "path")
                    );
                    return Err(GithubFailure::Other(why));
                }
                None if is_last => return Ok(files),
                _ => {}
            }
        }
        Err(too_many())
    }
}

fn unreadable() -> GithubFailure {
    GithubFailure::Other("GitHub's answer could not be read. Try again later.".into())
}

/// The files at the commit of `matrix`, with None for one that is absent. Only the matrix must come.
async fn version(
    github: &impl GithubReader,
    matrix: &GithubFile,
    failures: &mut Vec<String>,
) -> Result<VersionFiles, GithubFailure> {
    let mut files = Vec::new();
    for path in VERSION_PATHS {
        let mut place = matrix.clone();
        place.path = path.into();
        let label = place.label();
        let file = match github.file(place).await {
            Err(GithubFailure::Other(why)) if path != KnownPath::MATRIX => {
                failures.push(format!("{label} did not come. {why}"));
                None
            }
            Err(GithubFailure::NotFound) => None,
            answer => Some(answer?),
        };
        files.push((path.to_owned(), file));
    }
    Ok(files)
}

fn has_matrix(files: &VersionFiles) -> bool {
    files
        .iter()
        .any(|(path, file)| path == KnownPath::MATRIX && file.is_some())
}

/// Gates shows the same pull request, but for a field that the user has typed in.
fn for_gates(inputs: &InputSet, facts: &PullRequestFacts) -> impl Iterator<Item = Intent> + use<> {
    let earlier = inputs.pull_request().unwrap_or_default();
    let fields = [
        (
            GateField::PATHS.name,
            earlier.changed_paths,
            facts.changed_paths.clone(),
        ),
        (
            GateField::MESSAGE.name,
            earlier.message,
            facts.message.clone(),
        ),
    ];
    let intents = fields.map(|(name, before, now)| {
        let held = inputs.form(Mode::Gates).get(name);
        (held.is_none() || held == before.as_deref())
            .then(|| Intent::Type(Mode::Gates, name.into(), now))
    });
    intents.into_iter().flatten()
}

impl ChangedFile {
    fn line(&self) -> String {
        let path = quoted(&self.filename);
        match (&*self.status, &self.previous_filename) {
            ("renamed", Some(old)) => format!("R\t{}\t{path}\n", quoted(old)),
            ("added" | "copied", _) => format!("A\t{path}\n"),
            ("removed", _) => format!("D\t{path}\n"),
            _ => format!("M\t{path}\n"),
        }
    }
}

/// As git quotes a path that would not stay one field of one line.
fn quoted(path: &str) -> String {
    let is_special = |c: char| c.is_ascii_control() || matches!(c, '"' | '\\');
    if !path.contains(is_special) {
        return path.into();
    }
    let escape = |c: char| {
        if is_special(c) {
            format!("\\{:03o}", c as u32)
        } else {
            c.into()
        }
    };
    format!("\"{}\"", path.chars().map(escape).collect::<String>())
}
