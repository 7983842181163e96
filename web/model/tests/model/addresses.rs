//! GitHub's pages put a folder or a file after the branch, with nothing to show where the branch ends.

use fanout_model::Address;

/// Each reading, in the order in which GitHub is asked.
fn readings(text: &str) -> Vec<String> {
    let Ok(Address::Github(file)) = Address::parse(text) else {
        panic!("{text}")
    };
    let all = file.readings();
    all.iter().map(|file| file.shorthand()).collect()
}

#[test]
fn the_likeliest_branch_is_asked_for_first() {
    for (page, expected) in [
        ("tree/main/cub/cub/device", "a/b@main"),
        ("tree/571f2fc3bc/ci", "a/b@571f2fc3bc"),
        ("tree/v3.1.0/ci", "a/b@v3.1.0"),
        ("tree/branch/3.3.x/ci", "a/b@branch/3.3.x"),
        ("commits/fix/sm/ci/matrix.yaml", "a/b@fix/sm"),
        ("commits", "a/b@HEAD"),
        ("pulls", "a/b@HEAD"),
        ("raw/refs/heads/main/ci/matrix.yaml", "a/b@main"),
        ("raw/refs/tags/v1.0/x/m.yaml", "a/b@v1.0:x/m.yaml"),
        (
            "blob/me/fix/.github/workflows/ci.yml",
            "a/b@me/fix:.github/workflows/ci.yml",
        ),
        (
            "actions/workflows/ci.yml",
            "a/b@HEAD:.github/workflows/ci.yml",
        ),
    ] {
        assert_eq!(
            readings(&format!("https://github.com/a/b/{page}"))[0],
            expected
        );
    }
}

#[test]
fn an_address_in_doubt_has_every_reading() {
    for (text, expected) in [
        ("github.com/a/b/tree/fix/ci", &["a/b@fix", "a/b@fix/ci"][..]),
        (
            "github.com/a/b/blob/fix/sm/m.yaml",
            &["a/b@fix:sm/m.yaml", "a/b@fix/sm:m.yaml"],
        ),
        ("a/b@fix/ci", &["a/b@fix/ci"]),
        ("fix/ci", &["fix/ci@HEAD", "NVIDIA/cccl@fix/ci"]),
        ("pull-request/12", &["NVIDIA/cccl@pull-request/12"]),
    ] {
        assert_eq!(readings(text), expected);
    }
    assert_eq!(
        Address::parse_within("#7", Some("a/b")),
        Address::parse("a/b#7")
    );
}
