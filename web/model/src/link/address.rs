//! The ways that people name a URL, or a repository, branch, commit, pull request or file on GitHub.

use fanout_engine::{DocumentKind, KnownPath, WORKFLOW_FOLDER};
use fanout_gates::DEFAULT_REPOSITORY;
use fanout_syntax::Order;

/// The path of an address that names no file.
const DEFAULT_PATH: &str = KnownPath::MATRIX;
const COMMIT_DIGITS: usize = 40;
/// Each reading of an address costs a request.
const MOST_READINGS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    Url(String),
    Github(GithubFile),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GithubFile {
    /// `owner/name`.
    pub repository: String,
    pub revision: Revision,
    pub path: String,
    /// What else the address may mean, the likeliest first.
    other_readings: Vec<GithubFile>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Revision {
    /// A branch, a tag or a commit.
    Ref(String),
    Pull(u32),
}

impl Address {
    /// Reads a URL, `owner/name`, `[owner/name@]ref[:path]`, `[owner/name]#number` or a fork's `owner:branch`.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        Self::parse_within(text, None)
    }

    /// The same, where a bare branch or number is of the repository `own`, or else of CCCL.
    pub fn parse_within(text: &str, own: Option<&str>) -> Result<Self, &'static str> {
        let text = text.trim();
        let schemeless = ["https://", "http://"]
            .iter()
            .find_map(|scheme| text.strip_prefix(scheme));
        let location = schemeless.unwrap_or(text).trim_start_matches("www.");
        let path = location.split(['?', '#']).next().unwrap_or_default();
        let file = if let Some(path) = path.strip_prefix("github.com/") {
            from_page(path)
        } else if schemeless.is_some() {
            return Ok(Self::Url(text.to_owned()));
        } else {
            from_shorthand(text, own.unwrap_or(DEFAULT_REPOSITORY))
        };
        file.filter(GithubFile::is_well_formed).map(Self::Github).ok_or(
            "Give a repository as owner/name, a branch, a commit, a pull request such as #1234, or a URL that starts with https://.",
        )
    }
}

impl GithubFile {
    /// Another file of the same revision.
    pub fn beside(&self, path: &str) -> Self {
        Self {
            path: path.to_owned(),
            ..self.clone()
        }
    }

    fn new(repository: &str, revision: Revision, path: &str) -> Self {
        Self {
            repository: repository.to_owned(),
            revision,
            path: path.to_owned(),
            other_readings: Vec::new(),
        }
    }

    /// What the address may mean, in the order in which to ask GitHub. A page's address does not
    /// show where a branch with slashes ends, but git never has both `a` and `a/b`.
    pub fn readings(&self) -> Vec<Self> {
        let first = Self::new(&self.repository, self.revision.clone(), &self.path);
        let all = [first].into_iter().chain(self.other_readings.clone());
        all.filter(Self::is_well_formed)
            .take(MOST_READINGS)
            .collect()
    }

    /// Whether it names a file to open by itself, which is none of those that a repository's CI reads.
    pub fn is_lone_file(&self) -> bool {
        let is_data = [".yml", ".yaml", ".json"]
            .iter()
            .any(|end| self.path.ends_with(end));
        is_data && DocumentKind::at(&self.path).is_none()
    }

    /// The revision as git names it, escaped for a URL.
    pub(crate) fn reference(&self) -> String {
        match &self.revision {
            Revision::Ref(name) => escape(name),
            Revision::Pull(number) => format!("refs/pull/{number}/head"),
        }
    }

    /// The commit, if the file is named by one in full and so can never change.
    pub fn commit(&self) -> Option<&str> {
        match &self.revision {
            Revision::Ref(name) if is_commit(name) => Some(name),
            _ => None,
        }
    }

    /// The request that names the revision's commit.
    pub fn commit_url(&self) -> String {
        let resource = match &self.revision {
            Revision::Ref(name) => format!("commits/{}", escape(name)),
            Revision::Pull(number) => format!("pulls/{number}"),
        };
        format!(
            "https://api.github.com/repos/{}/{resource}",
            self.repository
        )
    }

    /// The same file at the commit that the answer to `commit_url` names.
    pub fn pinned(&self, answer: &str) -> Option<Self> {
        let json: serde_json::Value = serde_json::from_str(answer).unwrap_or_default();
        let named = json.get("head").unwrap_or(&json).get("sha");
        let commit = named.and_then(|sha| sha.as_str()).unwrap_or(answer.trim());
        is_commit(commit)
            .then(|| Self::new(&self.repository, Revision::Ref(commit.into()), &self.path))
    }

    pub fn file_url(&self) -> String {
        let (repository, revision, path) = (&self.repository, self.reference(), escape(&self.path));
        format!("https://raw.githubusercontent.com/{repository}/{revision}/{path}")
    }

    /// A form that `Address::parse` reads back.
    pub fn shorthand(&self) -> String {
        let name = match &self.revision {
            Revision::Ref(name) => format!("{}@{name}", self.repository),
            Revision::Pull(number) => format!("{}#{number}", self.repository),
        };
        match self.path.as_str() {
            DEFAULT_PATH => name,
            path => format!("{name}:{path}"),
        }
    }

    /// The shorthand, with a commit cut to the length that people read.
    pub fn label(&self) -> String {
        match self.commit() {
            Some(commit) => self.shorthand().replace(commit, &commit[..7]),
            None => self.shorthand(),
        }
    }

    fn is_well_formed(&self) -> bool {
        let is_path = |path: &str| {
            !path.contains(char::is_whitespace)
                && path.split('/').all(|part| !matches!(part, "" | "." | ".."))
        };
        let in_name = |c: char| c.is_ascii_alphanumeric() || "-_./".contains(c);
        self.repository.split('/').count() == 2
            && self.repository.chars().all(in_name)
            && is_path(&self.repository)
            && is_path(&self.path.replace(' ', "_"))
            && !matches!(&self.revision, Revision::Ref(name) if !is_path(name))
    }
}

fn from_page(path: &str) -> Option<GithubFile> {
    let mut parts = path.trim_end_matches('/').splitn(4, '/');
    let (owner, name) = parts.next().zip(parts.next())?;
    let (kind, rest) = (parts.next(), parts.next().unwrap_or_default());
    let repository = format!("{owner}/{}", name.trim_end_matches(".git"));
    let at =
        |name: &str, path: &str| GithubFile::new(&repository, Revision::Ref(name.into()), path);
    let is_file = match kind {
        Some("pull") => {
            return Some(GithubFile::new(
                &repository,
                pull_revision(rest)?,
                DEFAULT_PATH,
            ));
        }
        Some("blob" | "raw" | "blame" | "edit") => true,
        Some("tree" | "commit" | "commits") if !rest.is_empty() => false,
        _ => {
            let workflow = rest
                .strip_prefix("workflows/")
                .filter(|_| kind == Some("actions"));
            let path = workflow.map(|name| format!("{WORKFLOW_FOLDER}{name}"));
            return Some(at("HEAD", path.as_deref().unwrap_or(DEFAULT_PATH)));
        }
    };
    let full_names = ["refs/heads/", "refs/tags/"];
    let rest = full_names
        .iter()
        .find_map(|start| rest.strip_prefix(start))
        .unwrap_or(rest);
    let slashes = rest.match_indices('/').map(|(end, _)| end);
    let mut ends: Vec<_> = slashes.chain((!is_file).then_some(rest.len())).collect();
    let likeliest = leading_ref(rest).map(str::len);
    ends.order_by_key(|&end| Some(end) != likeliest);
    let mut readings = ends
        .into_iter()
        .take(MOST_READINGS)
        .map(|end| match is_file {
            true => at(&rest[..end], &rest[end + 1..]),
            false => at(&rest[..end], DEFAULT_PATH),
        });
    let first = readings.next()?;
    Some(GithubFile {
        other_readings: readings.collect(),
        ..first
    })
}

/// A branch may hold slashes, so only a usual name or a known path shows where it ends.
fn leading_ref(rest: &str) -> Option<&str> {
    let mut parts = rest.split('/');
    let (first, second) = (parts.next()?, parts.next().unwrap_or_default());
    let is_numbered = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let is_tag = first.strip_prefix('v').is_some_and(is_numbered) && first.contains('.');
    let is_hash = first.len() >= 7 && first.bytes().all(|byte| byte.is_ascii_hexdigit());
    match first {
        "main" | "master" | "HEAD" => Some(first),
        _ if is_tag || is_hash => Some(first),
        "branch" | "pull-request" if is_numbered(second) => {
            rest.get(..first.len() + 1 + second.len())
        }
        _ => match rest.split_once("/.github/") {
            Some((name, _)) => Some(name),
            None => rest.strip_suffix(DEFAULT_PATH)?.strip_suffix('/'),
        },
    }
}

/// A pull request, or the one commit of it that the page shows.
fn pull_revision(rest: &str) -> Option<Revision> {
    match rest.rsplit('/').next() {
        Some(last) if is_commit(last) => Some(Revision::Ref(last.into())),
        _ => rest.split('/').next()?.parse().ok().map(Revision::Pull),
    }
}

fn from_shorthand(text: &str, own: &str) -> Option<GithubFile> {
    let file = |repository: &str, revision, path| {
        let repository = Some(repository).filter(|name| !name.is_empty());
        Some(GithubFile::new(repository.unwrap_or(own), revision, path))
    };
    if let Some((repository, rest)) = text.split_once('@') {
        let (name, path) = rest.split_once(':').unwrap_or((rest, DEFAULT_PATH));
        return file(repository, Revision::Ref(name.into()), path);
    }
    if let Some((repository, number)) = text.split_once('#') {
        return file(
            repository,
            Revision::Pull(number.parse().ok()?),
            DEFAULT_PATH,
        );
    }
    if let Some((owner, branch)) = text.split_once(':') {
        return file(
            &format!("{owner}/{}", own.rsplit('/').next()?),
            Revision::Ref(branch.into()),
            DEFAULT_PATH,
        );
    }
    // Two names are a repository, or else a branch.
    if let Some(repository) = file(text, Revision::Ref("HEAD".into()), DEFAULT_PATH)
        && text.contains('/')
        && repository.is_well_formed()
        && leading_ref(text).is_none_or(|name| name != text)
    {
        return Some(GithubFile {
            other_readings: Vec::from_iter(file("", Revision::Ref(text.into()), DEFAULT_PATH)),
            ..repository
        });
    }
    // Seven digits or more are a short commit.
    let number = text.parse().ok().filter(|_| text.len() < 7);
    file(
        "",
        number.map_or(Revision::Ref(text.into()), Revision::Pull),
        DEFAULT_PATH,
    )
}

fn is_commit(name: &str) -> bool {
    name.len() == COMMIT_DIGITS && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Escapes what would end a URL's path. A pasted URL's own escapes stay as they are.
fn escape(path: &str) -> String {
    path.replace('#', "%23").replace('?', "%3F")
}
