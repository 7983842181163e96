//! Where a run is on GitHub, and where its pages are.

use std::fmt;

use fanout_syntax::shell_quote;

/// What a bare number refers to.
pub const DEFAULT_REPOSITORY: &str = "NVIDIA/cccl";

const API: &str = "https://api.github.com/repos";
/// The most that GitHub puts on a page.
const JOBS_A_PAGE: u64 = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunAddress {
    pub owner: String,
    pub repository: String,
    pub id: u64,
    /// None for the latest.
    pub attempt: Option<u64>,
}

impl RunAddress {
    /// Reads the URL of a run, of one of its attempts or jobs, or of its API; or the id of a run of CCCL.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let text = text.trim();
        let read = match text.parse::<u64>() {
            Ok(id) => Self::from_url(&format!("{DEFAULT_REPOSITORY}/actions/runs/{id}")),
            Err(_) => Self::from_url(text),
        };
        read.ok_or("Give a run's address, such as https://github.com/NVIDIA/cccl/actions/runs/123, or its id.")
    }

    fn from_url(url: &str) -> Option<Self> {
        let url = url
            .trim_start_matches("https://")
            .trim_start_matches("http://")
            .trim_start_matches("www.");
        let path = url
            .trim_start_matches("api.github.com/repos/")
            .trim_start_matches("github.com/");
        let segments: Vec<&str> = path.split(['?', '#']).next()?.split('/').collect();
        let [owner, repository, "actions", "runs", id, ref rest @ ..] = segments[..] else {
            return None;
        };
        let is_name = |name: &str| {
            !name.trim_matches('.').is_empty()
                && name
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
        };
        let attempt = match rest {
            ["attempts", attempt, ..] => Some(attempt.parse().ok().filter(|&number| number > 0)?),
            _ => None,
        };
        (is_name(owner) && is_name(repository)).then_some(Self {
            owner: owner.to_owned(),
            repository: repository.to_owned(),
            id: id.parse().ok()?,
            attempt,
        })
    }

    /// `OWNER/NAME`.
    pub fn full_name(&self) -> String {
        format!("{}/{}", self.owner, self.repository)
    }

    fn path(&self) -> String {
        let attempt = self.attempt.map(|attempt| format!("/attempts/{attempt}"));
        format!(
            "{}/actions/runs/{}{}",
            self.full_name(),
            self.id,
            attempt.unwrap_or_default()
        )
    }

    /// The API's description of the run itself.
    pub fn run_url(&self) -> String {
        format!("{API}/{}", self.path())
    }

    /// A page of its jobs, counted from 1.
    pub fn jobs_url(&self, page: u64) -> String {
        format!("{}/jobs?per_page={JOBS_A_PAGE}&page={page}", self.run_url())
    }

    /// How many pages hold this many jobs, which is the second number of `Evidence::progress`.
    pub fn page_count(jobs: u64) -> u64 {
        jobs.div_ceil(JOBS_A_PAGE).max(1)
    }

    /// The command that writes a run and its jobs to `run.json`. Without an address,
    /// `gh` takes the repository from the checkout, and the id is left blank.
    pub fn collect_command(address: Option<&Self>) -> String {
        let path = address.map_or_else(|| "{owner}/{repo}/actions/runs/RUN_ID".into(), Self::path);
        let jobs = format!("repos/{path}/jobs?per_page={JOBS_A_PAGE}");
        format!(
            "{{ gh api repos/{path}; gh api --paginate {}; }} > run.json",
            shell_quote(&jobs)
        )
    }
}

/// The run's page, which is also what a link stores.
impl fmt::Display for RunAddress {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "https://github.com/{}", self.path())
    }
}
