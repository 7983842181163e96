//! The patterns of `dorny/paths-filter`, which are picomatch's and not GitHub's.

use fanout_syntax::Span;

/// Alternatives that the braces of one pattern may give.
const EXPANSIONS: usize = 1_024;

#[derive(Debug)]
pub(crate) struct Glob {
    pub(crate) text: String,
    pub(crate) span: Span,
    pub(crate) is_negated: bool,
    /// The pattern without its `!`, as `fast-glob` must be given it to agree with picomatch.
    body: String,
    /// Whether the two libraries read it alike.
    is_portable: bool,
}

impl Glob {
    pub(super) fn new(text: &str, span: Span) -> Self {
        let relative = text.strip_prefix("./").unwrap_or(text);
        let negated = relative
            .strip_prefix('!')
            .filter(|rest| !rest.starts_with('('));
        let body = negated.map_or(relative, |rest| rest.strip_prefix("./").unwrap_or(rest));
        // Picomatch lets `**.md` cross folders, though in `!**.md` and `docs/**.md` it does not.
        let is_extension = |rest: &&str| {
            let is_word = |word: &str| {
                !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            };
            rest.split('.').all(is_word)
        };
        let body = match relative.strip_prefix("**.").filter(is_extension) {
            Some(extension) => format!("**/*.{extension}"),
            None => body.into(),
        };
        Self {
            text: text.into(),
            span,
            is_negated: negated.is_some(),
            is_portable: is_portable(&body),
            body,
        }
    }

    /// Whether the path matches, `!` included; or none if picomatch might answer otherwise.
    pub(crate) fn matches(&self, path: &str) -> Option<bool> {
        let body = &*self.body;
        let special = body.find(['*', '?', '[', '{', '(', '!', '@', '+', '\\', '"']);
        let start = body[..special.unwrap_or(body.len())].trim_end_matches('/');
        let fits = if !path.starts_with(start) && !body.contains('|') {
            false
        } else if !self.is_portable || (!path.is_ascii() && body.contains(['?', '['])) {
            return None;
        } else {
            // Picomatch lets `src/**` match a file named `src`.
            let folder = Some(body.trim_end_matches("/**")).filter(|rest| !rest.ends_with('*'));
            let is_match = |pattern: &str| pattern == path || fast_glob::glob_match(pattern, path);
            is_match(body) || folder.is_some_and(is_match)
        };
        Some(fits != self.is_negated)
    }
}

/// Whether a pattern has only `*`, `**`, `?`, plain classes and plain lists in braces.
fn is_portable(pattern: &str) -> bool {
    const PICOMATCH_ONLY: [&str; 12] = [
        "[!", "[:", "]+", "}+", "..", "***", "**{", "}**", "**,", "**}", "{**", ",**",
    ];
    let lists = pattern.split('{').skip(1);
    let mut sizes = lists.map(|rest| Some(rest.split_once('}')?.0.split(',').count()));
    let expansions = sizes.try_fold(1_usize, |product, size| {
        product.checked_mul(size.filter(|&size| size > 1)?)
    });
    !pattern.contains(['(', ')', '|', '\\', '"'])
        && !pattern.starts_with('!')
        && !PICOMATCH_ONLY.iter().any(|part| pattern.contains(part))
        && expansions.is_some_and(|count| count <= EXPANSIONS)
        && fast_glob::validate(pattern).is_ok()
}
