//! A repository's files, sorted so that a pattern is tried only on those that it could match.

use fanout_syntax::{Order, grouped};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::path_list::PathList;
use crate::folder::WorkflowFolder;

/// Files that stand for the rest in the search for a change that shows a fault.
const SAMPLES: usize = 200;

pub(crate) struct TrackedPaths<'a> {
    paths: Vec<&'a str>,
    /// The [`ending`] of each, side by side, since most paths fail a pattern there.
    endings: Vec<u64>,
}

/// The last eight bytes, or as many as there are.
fn ending(text: &str) -> u64 {
    let last = &text.as_bytes()[text.len().saturating_sub(8)..];
    (last.iter()).fold(0, |ending, &byte| ending << 8 | u64::from(byte))
}

impl<'a> TrackedPaths<'a> {
    pub(crate) fn new(paths: &'a [String]) -> Self {
        let mut paths: Vec<_> = paths.iter().map(String::as_str).collect();
        if !paths.is_sorted() {
            paths.order_by(Ord::cmp);
        }
        let endings = paths.iter().map(|path| ending(path)).collect();
        Self { paths, endings }
    }

    pub(crate) fn has_folder(&self, folder: &str) -> bool {
        self.starting_with(&format!("{folder}/")).next().is_some()
    }

    fn starting_with(&self, start: &str) -> std::ops::Range<usize> {
        let first = self.paths.partition_point(|path| *path < start);
        first..first + self.paths[first..].partition_point(|path| path.starts_with(start))
    }

    /// The paths that have the literal parts of a pattern, in GitHub's syntax or picomatch's.
    pub(crate) fn candidates(&self, pattern: &str) -> impl Iterator<Item = &'a str> {
        self.places(pattern).map(|place| self.paths[place])
    }

    fn places(&self, pattern: &str) -> impl Iterator<Item = usize> {
        let pattern = pattern.trim_start_matches('!').trim_start_matches("./");
        let is_special = |c: char| "*?+[]{}()\\!@|".contains(c);
        let has_only_stars = !pattern.contains(|c| c != '*' && is_special(c));
        let mut head = pattern.split(is_special).next().unwrap_or("");
        if pattern[head.len()..].starts_with(['?', '+']) {
            head = head
                .char_indices()
                .next_back()
                .map_or("", |(at, _)| &head[..at]);
        }
        // `**` may match nothing, and take a slash with it.
        let runs = pattern.split('*').map(|run| run.trim_matches('/'));
        let mut runs: Vec<_> = runs.filter(|_| has_only_stars).skip(1).collect();
        let tail = runs.pop().unwrap_or("");
        let middle = runs.into_iter().max_by_key(|run| run.len()).unwrap_or("");
        let (wanted, mask) = (
            ending(tail),
            u64::MAX.unbounded_shr(64 - 8 * tail.len().min(8) as u32),
        );
        self.starting_with(head.trim_end_matches('/'))
            .filter(move |&place| self.endings[place] & mask == wanted)
            .filter(move |&place| {
                self.paths[place].ends_with(tail) && self.paths[place].contains(middle)
            })
    }

    /// A file of each kind in each folder near the root, and one for each pattern. Documents come
    /// first, since a change to one is the usual way to miss a filter.
    pub(crate) fn samples(&self, lists: &[PathList]) -> Vec<&'a str> {
        let kind = |path: &'a str| {
            let slashes = path.bytes().enumerate().filter(|(_, byte)| *byte == b'/');
            let folders = slashes.take(2).last().map_or(0, |(at, _)| at);
            let extension = path.bytes().rposition(|byte| matches!(byte, b'.' | b'/'));
            (&path[..folders], &path[extension.map_or(0, |at| at + 1)..])
        };
        let (mut kinds, mut last) = (FxHashSet::default(), None);
        let is_first = |path: &&'a str| {
            let kind = kind(path);
            last.replace(kind) != Some(kind) && kinds.insert(kind)
        };
        let mut samples: Vec<_> = self.paths.iter().copied().filter(is_first).collect();
        samples.order_by_key(|path| {
            (
                path.starts_with('.') || path.contains("/."),
                !path.ends_with(".md"),
                path.matches('/').count(),
            )
        });
        samples.truncate(SAMPLES);
        let patterns = lists.iter().flat_map(PathList::patterns);
        samples.extend(patterns.filter_map(|pattern| self.candidates(pattern).next()));
        samples
    }
}

/// The files of one folder whose change starts nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct IdleFolder {
    /// With a slash at its end, or empty for the root.
    pub folder: String,
    /// Whether that holds for every file under it. If not, `files` are directly in it.
    pub is_whole: bool,
    pub files: Vec<String>,
}

impl WorkflowFolder {
    /// The tracked files that no trigger's paths and no path filter takes, the largest folder first.
    /// None if no workflow has either.
    pub fn idle_paths(&self, tracked: &[String]) -> Option<Vec<IdleFolder>> {
        let tracked = TrackedPaths::new(tracked);
        let lists: Vec<_> = self
            .files
            .iter()
            .flat_map(|file| self.path_lists(file))
            .collect();
        lists.first()?;
        let mut is_taken = vec![false; tracked.paths.len()];
        for list in &lists {
            let mut is_candidate = vec![false; is_taken.len()];
            let places = list
                .patterns()
                .into_iter()
                .flat_map(|pattern| tracked.places(pattern));
            places.for_each(|place| is_candidate[place] = true);
            // The files that no pattern matches all get one answer.
            let mut of_others = None;
            for (place, path) in tracked.paths.iter().enumerate() {
                let takes = || list.takes(path) != Some(false);
                is_taken[place] = is_taken[place]
                    || if is_candidate[place] {
                        takes()
                    } else {
                        *of_others.get_or_insert_with(takes)
                    };
            }
        }
        let paths = || tracked.paths.iter().copied().zip(&is_taken);
        let busy: FxHashSet<&str> = paths()
            .filter(|path| *path.1)
            .flat_map(|path| folders_of(path.0))
            .collect();
        let in_folders = paths().filter(|path| !path.1).map(|(path, _)| {
            let whole = folders_of(path).find(|folder| !busy.contains(folder));
            let folder = whole.or(folders_of(path).next_back()).unwrap_or("");
            ((folder, whole.is_some()), path.to_owned())
        });
        let mut idle: Vec<_> = (grouped(in_folders).into_iter())
            .map(|((folder, is_whole), files)| IdleFolder {
                folder: folder.into(),
                is_whole,
                files,
            })
            .collect();
        idle.order_by_key(|folder| std::cmp::Reverse(folder.files.len()));
        Some(idle)
    }
}

/// The folders that hold a path, the outermost first.
fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..=at])
}
