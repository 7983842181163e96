//! GitHub's pages put a folder or a file after the branch, with nothing to show where the branch ends.

use fanout_model::{Address, GithubFile};

/// Each reading, in the order in which GitHub is asked.
fn readings(page: &str) -> Vec<String> {
    let Ok(Address::Github(file)) = Address::parse(page) else {
        panic!("{page}")
    };
    let all = std::iter::successors(Some(file), GithubFile::with_shorter_branch);
    all.map(|file| file.shorthand()).collect()
}

#[test]
fn a_folder_or_a_history_is_no_branch() {
    for (page, expected) in [
        ("tree/main/ci", &["a/b@main"][..]),
        ("tree/main/cub/cub/device", &["a/b@main"]),
        ("tree/571f2fc3bc/ci", &["a/b@571f2fc3bc"]),
        ("tree/v3.1.0/ci", &["a/b@v3.1.0"]),
        ("tree/branch/3.3.x/ci", &["a/b@branch/3.3.x"]),
        ("commits/main/ci/matrix.yaml", &["a/b@main"]),
        ("commits/fix/sm/ci/matrix.yaml", &["a/b@fix/sm"]),
        ("commits", &["a/b@HEAD"]),
        ("tree/fix/ci", &["a/b@fix/ci", "a/b@fix"]),
    ] {
        assert_eq!(
            readings(&format!("https://github.com/a/b/{page}")),
            expected
        );
    }
    assert_eq!(readings("a/b@fix/ci"), ["a/b@fix/ci"]);
}
