use fanout_gates::{PathRegex, RegexRefusal};

#[test]
fn patterns_match_as_in_python_with_a_caret_in_front() {
    for (pattern, path, expected) in [
        ("cub/", "cub/a.h", true),
        ("cub/", "x/cub/a.h", false),
        ("^LICENSE", "LICENSE.txt", true),
        (r".+\.md$", "a/b.md", true),
        (r".+\.md$", "a/b.mdx", false),
        ("a.c", "abc", true),
        (r"a\.c", "abc", false),
        ("ab?c", "ac", true),
        ("a|b", "x/b", true),
        ("(a|b)", "x/b", false),
        (r"a\Z", "a", true),
        ("a{,2}$", "aa", true),
        ("a{,2}$", "aaa", false),
        ("a{2,}b", "aaab", true),
        ("a{b}", "a{b}", true),
        (r"\<a\>", "<a>", true),
        ("[[:alpha:]]", "b", false),
        ("[[:alpha:]]", "a]", true),
        ("[]a&&b-]", "&", true),
        ("[^a-c]", "b", false),
        ("(?i:readme)", "README", true),
        ("(?P<x>a)+?b", "aab", true),
        ("", "anything", true),
    ] {
        assert_eq!(
            PathRegex::new(pattern).unwrap().matches(path),
            expected,
            "{pattern} on {path}"
        );
    }
}

#[test]
fn a_counted_repeat_costs_what_it_stands_for() {
    assert_eq!(PathRegex::new("src/").unwrap().cost(), ("src/", 0));
    assert_eq!(
        PathRegex::new("src/.{1,20}").unwrap().cost(),
        ("src/", 7 * 20)
    );
}

#[test]
fn what_python_refuses_is_invalid() {
    for pattern in [
        "*.md", "a**", "(a", "a)", "[a", "[z-a]", "a\\", r"\p", "(?i)a", "(?<x>a)", "a{3,1}",
    ] {
        assert!(
            matches!(PathRegex::new(pattern), Err(RegexRefusal::Invalid(_))),
            "{pattern}"
        );
    }
}

#[test]
fn what_only_python_can_match_is_refused_as_such() {
    for pattern in [
        "a(?!b)", "(?=a)", ".*(?<!a)", r"(a)\1", "a*+", "(?>a)", "(?x:a b)",
    ] {
        assert!(
            matches!(PathRegex::new(pattern), Err(RegexRefusal::Unsupported(_))),
            "{pattern}"
        );
    }
}
