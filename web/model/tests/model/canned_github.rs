//! GitHub as the loader meets it, made from the files of a pull request's two sides.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use fanout_model::{
    Address, FileOrigin, GithubFile, GithubReader, InputSet, Intent, LoadedRepository, OpenFile,
    ReadFailure,
};
use serde_json::{Value, json};

pub const HEAD: &str = "1111111111111111111111111111111111111111";
pub const TIP: &str = "2222222222222222222222222222222222222222";
pub const MERGE_BASE: &str = "3333333333333333333333333333333333333333";
pub const LIMITED: &str = "GitHub refused.";

/// Texts by path.
pub type Files = BTreeMap<String, String>;

/// Answers by what follows the repository in an address. None is a refusal, and an unknown address a 404.
#[derive(Default)]
pub struct Github {
    answers: BTreeMap<String, Option<String>>,
    pub api_requests: RefCell<usize>,
}

pub fn comparison() -> String {
    format!("compare/{TIP}...{HEAD}")
}

pub fn tree(commit: &str) -> String {
    format!("git/trees/{commit}?recursive=1")
}

pub fn page_of_paths(page: usize) -> String {
    format!("pulls/12/files?per_page=100&page={page}")
}

pub fn ready<T>(future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(value) = future
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
        {
            return value;
        }
    }
}

impl Github {
    /// Pull request 12, from the branch `topic` into `main`. The default branch is at `head` too.
    pub fn new(base: &Files, head: &Files, message: &str) -> Self {
        let mut paths: Vec<_> = head.keys().chain(base.keys()).collect();
        paths.sort();
        paths.dedup();
        let change = |path: &String| {
            let status = match (base.get(path), head.get(path)) {
                (None, _) => "added",
                (_, None) => "removed",
                (old, new) => (old != new).then_some("modified")?,
            };
            Some(json!({"filename": path, "status": status}))
        };
        let files: Vec<Value> = paths.into_iter().filter_map(change).collect();
        let commit = |sha, message| json!({"sha": sha, "commit": {"message": message}});
        let repo = json!({"full_name": "NVIDIA/cccl", "default_branch": "main"});
        let tip = |sha, branch| json!({"sha": sha, "ref": branch, "repo": repo});
        let mut github = Self::default();
        github.set("", &repo);
        github.set("commits/HEAD", HEAD);
        github.set("rules/branches/main", "[]");
        github.set("branches/main", json!({"protected": false}));
        github.set("pulls/12", json!({"title": "Test more", "head": tip(HEAD, "topic"), "base": tip(TIP, "main"), "changed_files": files.len()}));
        github.set(
            &comparison(),
            json!({
                "merge_base_commit": commit(MERGE_BASE, ""),
                "commits": [commit(TIP, "[skip-matrix]"), commit(HEAD, message)],
                "files": files[..files.len().min(300)],
            }),
        );
        github.set(&format!("git/commits/{HEAD}"), json!({"message": message}));
        for (page, files) in (1..).zip(files.chunks(100)) {
            github.set(&page_of_paths(page), json!(files));
        }
        for (commit, files) in [(HEAD, head), (MERGE_BASE, base)] {
            for (name, folder) in [(commit, ""), (&format!("{commit}:.github"), ".github/")] {
                let paths = files.keys().filter_map(|path| path.strip_prefix(folder));
                let entries: Vec<_> = paths
                    .map(|path| json!({"path": path, "mode": "100755"}))
                    .collect();
                github.set(&tree(name), json!({"tree": entries}));
            }
            for (path, text) in files {
                github.set(&format!("{commit}/{path}"), text);
            }
        }
        github
    }

    pub fn set(&mut self, address: &str, answer: impl ToString) {
        self.answers
            .insert(address.into(), Some(answer.to_string()));
    }

    pub fn refusing(mut self, addresses: &[&str]) -> Self {
        self.answers
            .extend(addresses.iter().map(|address| (address.to_string(), None)));
        self
    }

    fn answer(&self, url: &str) -> Result<String, ReadFailure> {
        let (_, address) = url.split_once("NVIDIA/cccl").ok_or(ReadFailure::NotFound)?;
        let answer = self
            .answers
            .get(
                address
                    .trim_start_matches('/')
                    .trim_end_matches("?per_page=100"),
            )
            .ok_or(ReadFailure::NotFound)?;
        answer.clone().ok_or(ReadFailure::Other(LIMITED.into()))
    }

    pub fn load_into(&self, mut inputs: InputSet, address: &str) -> Result<InputSet, String> {
        let Ok(Address::Github(address)) = Address::parse(address) else {
            panic!("{address}")
        };
        let loaded = ready(LoadedRepository::from_github(self, &address))?;
        loaded
            .intents()
            .into_iter()
            .for_each(|intent| inputs.apply(intent));
        Ok(inputs)
    }

    /// What the page holds once it has loaded the pull request.
    pub fn inputs(&self) -> InputSet {
        self.load_into(InputSet::default(), "#12").unwrap()
    }

    /// Fetches what a link names, as the page does.
    pub fn complete(&self, inputs: &mut InputSet) {
        for (side, path, file) in inputs.clone().all_files() {
            if let (true, FileOrigin::Github(place)) = (file.is_awaited(), &file.origin) {
                let file = file
                    .with_loaded(&self.answer(&place.file_url()).unwrap())
                    .unwrap();
                inputs.apply(Intent::Arrive(side, path.into(), file));
            }
        }
        let snapshots = ready(inputs.fetch_repository(self)).unwrap().unwrap();
        inputs.apply(Intent::ArriveRepository(snapshots));
    }
}

impl GithubReader for Github {
    async fn api(&self, url: &str) -> Result<String, ReadFailure> {
        *self.api_requests.borrow_mut() += 1;
        self.answer(url)
    }

    async fn file(&self, file: GithubFile) -> Result<OpenFile, ReadFailure> {
        let text = self.answer(&file.file_url())?;
        Ok(OpenFile::new(FileOrigin::Github(file), &text))
    }
}
