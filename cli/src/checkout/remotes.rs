//! A clone's remotes and branches, and what they say of the repository on GitHub.

use super::pushes::{is_pushed_ahead_of, is_pushed_as};
use crate::git::{Commit, Git};

/// In the order in which they are trusted: `origin` is often a fork.
const USUAL_REMOTES: [&str; 2] = ["upstream", "origin"];
/// For a remote that was added by hand, which has no `HEAD`.
const USUAL_DEFAULTS: [&str; 2] = ["main", "master"];

/// Empty outside a git repository.
#[derive(Default)]
pub struct Remotes {
    /// Each `remote.*` setting, and its value.
    settings: Vec<(String, String)>,
    references: Vec<Reference>,
}

struct Reference {
    /// Such as `refs/remotes/origin/main`.
    name: String,
    tip: Commit,
    /// What a remote's `HEAD` points to, or what a local branch tracks.
    target: String,
    is_checked_out: bool,
}

/// A branch that a change may start from.
pub struct BaseBranch {
    /// As git reads it, such as `origin/main`.
    pub name: String,
    /// As GitHub knows it, such as `main`.
    pub branch: String,
    pub tip: Commit,
}

impl Remotes {
    pub fn read(git: &Git) -> Self {
        const FORMAT: &str = "--format=%(refname) %(objectname) %(symref)%(upstream) %(HEAD)";
        let (settings, references) = super::together(
            || git.text(&["config", "--null", "--get-regexp", r"^remote\."]),
            || git.text(&["for-each-ref", FORMAT, "refs/heads", "refs/remotes"]),
        );
        let reference = |line: &str| {
            let mut fields = line.split(' ');
            Some(Reference {
                name: fields.next()?.into(),
                tip: Commit::listed(fields.next()?),
                target: fields.next()?.into(),
                is_checked_out: fields.next() == Some("*"),
            })
        };
        Self {
            settings: (settings.unwrap_or_default().split('\0'))
                .filter_map(|setting| setting.split_once('\n'))
                .map(|(key, value)| (key.into(), value.into()))
                .collect(),
            references: (references.unwrap_or_default().lines())
                .filter_map(reference)
                .collect(),
        }
    }

    fn setting(&self, remote: &str, name: &str) -> impl Iterator<Item = &str> {
        let key = format!("remote.{remote}.{name}");
        let found = self.settings.iter().filter(move |(own, _)| *own == key);
        found.map(|(_, value)| value.as_str())
    }

    fn reference(&self, name: &str) -> Option<&Reference> {
        self.references.iter().find(|one| one.name == name)
    }

    /// The usual remotes; without them the first, which is the one that was cloned.
    fn trusted(&self) -> Vec<&str> {
        let keys = self.settings.iter().map(|(key, _)| key.as_str());
        let mut names = keys.filter_map(|key| key.strip_prefix("remote.")?.strip_suffix(".url"));
        let has_usual = names.clone().any(|name| USUAL_REMOTES.contains(&name));
        let first = names.next().filter(|_| !has_usual);
        first.map_or(USUAL_REMOTES.into(), |first| vec![first])
    }

    /// The remote that stands for the repository.
    fn home(&self) -> Option<&str> {
        let has_url = |remote: &&str| self.setting(remote, "url").next().is_some();
        let trusted = self.trusted().into_iter();
        (trusted.clone())
            .find(|remote| self.name_on_github(remote).is_some())
            .or(trusted.clone().find(has_url))
    }

    fn name_on_github(&self, remote: &str) -> Option<String> {
        self.setting(remote, "url").find_map(github_name)
    }

    /// `OWNER/NAME`.
    pub fn repository_name(&self) -> Option<String> {
        self.name_on_github(self.home()?)
    }

    /// Whether the branch would reach the repository from a fork: `origin` is one, and `upstream` lacks the branch.
    pub fn is_on_fork(&self) -> bool {
        let is_shared = |branch: &str| {
            self.reference(&format!("refs/remotes/upstream/{branch}"))
                .is_some()
        };
        let is_fork = |name: String| {
            self.repository_name()
                .is_some_and(|home| !home.eq_ignore_ascii_case(&name))
        };
        self.name_on_github("origin").is_some_and(is_fork)
            && !self.current_branch().is_some_and(is_shared)
    }

    /// The name of every remote that is on GitHub.
    pub fn github_names(&self) -> Vec<String> {
        let urls = self
            .settings
            .iter()
            .filter(|(key, _)| key.ends_with(".url"));
        urls.filter_map(|(_, url)| github_name(url)).collect()
    }

    fn head_of(&self, remote: &str) -> Option<&str> {
        let folder = format!("refs/remotes/{remote}/");
        let head = self.reference(&format!("{folder}HEAD"))?;
        head.target.strip_prefix(&folder)
    }

    /// A fork's default branch stands in only if the repository has one of that name, or was never fetched.
    pub fn default_branch(&self) -> Option<String> {
        let home = self.home().unwrap_or("origin");
        let of_fork = self.head_of("origin").filter(|name| {
            let branches = self.branches_of(home);
            branches.is_empty() || branches.iter().any(|branch| branch == name)
        });
        self.head_of(home).or(of_fork).map(String::from)
    }

    fn branches_of(&self, remote: &str) -> Vec<String> {
        let folder = format!("refs/remotes/{remote}/");
        let names = (self.references.iter()).filter_map(|one| one.name.strip_prefix(&folder));
        (names.filter(|name| *name != "HEAD").map(String::from)).collect()
    }

    /// None unless the clone has fetched every branch.
    pub fn all_branches(&self) -> Option<Vec<String>> {
        let home = self.home()?;
        let takes_all = (self.setting(home, "fetch")).any(|spec| spec.contains("refs/heads/*:"));
        Some(self.branches_of(home)).filter(|branches| takes_all && !branches.is_empty())
    }

    fn checked_out(&self) -> Option<&Reference> {
        self.references.iter().find(|one| one.is_checked_out)
    }

    pub fn current_branch(&self) -> Option<&str> {
        self.checked_out()?.name.strip_prefix("refs/heads/")
    }

    /// The default branch of each trusted remote, and the one here.
    fn default_branches(&self) -> (Vec<BaseBranch>, Option<BaseBranch>) {
        let remotes = self.trusted();
        let defaults = remotes.iter().filter_map(|one| self.head_of(one));
        let defaults: Vec<_> = defaults.chain(USUAL_DEFAULTS).collect();
        let default_in = |folder: &str, own: Option<&str>| {
            let mut names = own.into_iter().chain(defaults.iter().copied());
            names.find_map(|name| self.base_branch(&format!("{folder}/{name}")))
        };
        let of_remote =
            |remote: &&str| default_in(&format!("refs/remotes/{remote}"), self.head_of(remote));
        let of_remotes = remotes.iter().filter_map(of_remote).collect();
        (of_remotes, default_in("refs/heads", None))
    }

    /// The branch's upstream, then the default branch of `upstream`, of `origin` and here; but none
    /// that is known to hold commits of the pull request.
    pub fn base_branches(&self, git: &Git) -> Vec<BaseBranch> {
        let current = self.current_branch();
        let (mut defaults, local) = self.default_branches();
        // A pull request may come from a fork's default branch.
        let own_fork = match &defaults[..] {
            [home, fork] if is_pushed_ahead_of(git, fork, home) => defaults.pop(),
            _ => None,
        };
        // CCCL's bot copies each pull request to a branch, which is no more a base than the branch's own copy.
        let is_own_copy = |one: &BaseBranch| {
            Some(&*one.branch) == current
                || one.branch.starts_with("pull-request/")
                || own_fork.as_ref().is_some_and(|fork| fork.name == one.name)
                || current.is_some_and(|branch| is_pushed_as(git, branch, one))
        };
        if defaults.len() > 1 && Some(&*defaults[1].branch) == current {
            defaults.pop();
        }
        let upstream = (self.checked_out()).and_then(|one| self.base_branch(&one.target));
        let has_upstream = upstream.is_some();
        let upstream = upstream.filter(|one| !is_own_copy(one));
        let is_pushed = has_upstream && upstream.is_none()
            || own_fork.is_some()
            || current.is_some_and(|branch| self.has_copy_of(branch));
        let mut found = Vec::from_iter(upstream.into_iter().chain(defaults));
        // Commits that only the default branch here has are part of a branch that was pushed with them.
        let is_apart = |one: &BaseBranch| !is_pushed && Some(&*one.branch) != current;
        found.extend(local.filter(|one| found.is_empty() || is_apart(one)));
        found
    }

    fn has_copy_of(&self, branch: &str) -> bool {
        let names = self.references.iter().map(|one| &one.name);
        names
            .filter_map(|name| name.strip_prefix("refs/remotes/")?.split_once('/'))
            .any(|(_, name)| name == branch)
    }

    fn base_branch(&self, reference: &str) -> Option<BaseBranch> {
        let tip = self.reference(reference)?.tip.clone();
        let (name, branch) = match reference.strip_prefix("refs/remotes/") {
            Some(name) => (name, name.split_once('/')?.1),
            None => (reference.strip_prefix("refs/heads/")).map(|name| (name, name))?,
        };
        let (name, branch) = (name.into(), branch.into());
        Some(BaseBranch { name, branch, tip })
    }

    /// The name on GitHub of the branch that a revision names, if it names one.
    pub fn branch_named(&self, revision: &str) -> Option<String> {
        let mut names = ["", "refs/heads/", "refs/remotes/"].into_iter();
        let found = names.find_map(|folder| self.base_branch(&format!("{folder}{revision}")))?;
        Some(found.branch).filter(|branch| branch != "HEAD")
    }
}

/// `OWNER/NAME`, from an address of any of git's forms.
fn github_name(url: &str) -> Option<String> {
    let (host, path) = match url.split_once("://") {
        Some((_, rest)) => rest.split_once('/')?,
        None => url.split_once(':')?,
    };
    let host = host.rsplit('@').next()?.split(':').next()?;
    let is_github = ["github.com", "www.github.com", "ssh.github.com"]
        .iter()
        .any(|known| host.eq_ignore_ascii_case(known));
    let name = path.trim_matches('/').trim_end_matches(".git");
    (is_github && name.split('/').count() == 2).then(|| name.into())
}
