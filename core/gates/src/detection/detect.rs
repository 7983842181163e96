//! From changed paths to the projects that build in full, in lite, or not at all.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::map::{CORE, ProjectMap};
use super::pattern::PathRegex;
use crate::input::{GateResult, check_matching_cost};
use crate::report::{Build, ChangedProject};
use crate::words::first_of;

const PATHS_SHOWN: usize = 100;

pub struct Detection {
    pub projects: Vec<ChangedProject>,
    pub ignored: Vec<String>,
}

/// `paths` are sorted.
pub fn detect(map: &ProjectMap, paths: &[&str]) -> GateResult<Detection> {
    check_cost(map, paths)?;
    let (ignored, kept): (Vec<&str>, Vec<&str>) = paths
        .iter()
        .partition(|path| any_matches(&map.ignore, path));
    let owned = owned_paths(map, &kept);
    let toward = toward_owners(map, &owned);
    let project = |at| describe(map, at, &owned, &toward);
    Ok(Detection {
        projects: (0..map.projects.len()).map(project).collect(),
        ignored: strings(&ignored),
    })
}

/// The projects of the matrix that build, by key.
pub type PathBuilds = BTreeMap<String, Build>;

/// For each path, what a change to it alone would build.
pub fn builds_by_path(map: &ProjectMap, paths: &[&str]) -> GateResult<Vec<Rc<PathBuilds>>> {
    check_cost(map, paths)?;
    let mut by_owners = FxHashMap::<Vec<bool>, Rc<PathBuilds>>::default();
    let builds = |path: &&str| {
        let kept = Some(*path).filter(|path| !any_matches(&map.ignore, path));
        let owned = owned_paths(map, kept.as_slice());
        let owners = owned.iter().map(|paths| !paths.is_empty()).collect();
        Rc::clone(by_owners.entry(owners).or_insert_with(|| {
            let (toward, mut builds) = (toward_owners(map, &owned), PathBuilds::new());
            for (at, project) in map.projects.iter().enumerate() {
                match (
                    &project.matrix_project,
                    build_of(map, at, &owned, &toward).0,
                ) {
                    (Some(key), Build::Full) => _ = builds.insert(key.clone(), Build::Full),
                    (Some(key), Build::Lite) => {
                        _ = builds.entry(key.clone()).or_insert(Build::Lite)
                    }
                    _ => {}
                }
            }
            Rc::new(builds)
        }))
    };
    Ok(paths.iter().map(builds).collect())
}

fn check_cost(map: &ProjectMap, paths: &[&str]) -> GateResult<()> {
    let projects = map.projects.iter();
    let of_projects = projects.flat_map(|one| one.include.iter().chain(&one.exclude));
    let costs = of_projects.chain(&map.ignore).map(PathRegex::cost);
    check_matching_cost(costs, paths, &map.file)
}

fn any_matches(patterns: &[PathRegex], path: &str) -> bool {
    patterns.iter().any(|pattern| pattern.matches(path))
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

fn owned_paths<'a>(map: &ProjectMap, paths: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut owned = vec![Vec::new(); map.projects.len()];
    let mut owns = Vec::new();
    for &path in paths {
        let projects = map.projects.iter();
        owns.clear();
        owns.extend(
            projects.map(|one| any_matches(&one.include, path) && !any_matches(&one.exclude, path)),
        );
        // CI takes the projects in file order, so a later one sees what an earlier one has given up.
        for (at, project) in map.projects.iter().enumerate() {
            owns[at] = owns[at] && !project.exclude_projects.iter().any(|&other| owns[other]);
        }
        let orphan = !owns.contains(&true);
        for (at, project) in map.projects.iter().enumerate() {
            if owns[at] || (orphan && project.key == CORE) {
                owned[at].push(path);
            }
        }
    }
    owned
}

/// For each project that depends on an owner of a path, the next step on the shortest way there.
fn toward_owners(map: &ProjectMap, owned: &[Vec<&str>]) -> Vec<Option<usize>> {
    let owns = |at: usize| !owned[at].is_empty();
    let mut toward = vec![None; owned.len()];
    let mut queue: VecDeque<usize> = (0..owned.len()).filter(|&at| owns(at)).collect();
    while let Some(reached) = queue.pop_front() {
        for (at, project) in map.projects.iter().enumerate() {
            if !owns(at)
                && toward[at].is_none()
                && project.dependencies().any(|other| other == reached)
            {
                toward[at] = Some(reached);
                queue.push_back(at);
            }
        }
    }
    toward
}

fn describe(
    map: &ProjectMap,
    at: usize,
    owned: &[Vec<&str>],
    toward: &[Option<usize>],
) -> ChangedProject {
    let project = &map.projects[at];
    let keys = |indices: &[usize]| -> Vec<String> {
        indices
            .iter()
            .map(|&at| map.projects[at].key.clone())
            .collect()
    };
    let (build, chain) = build_of(map, at, owned, toward);
    let reason = match chain.split_last() {
        None => "Neither its paths nor those of its dependencies changed.".to_owned(),
        Some((&owner, way)) => {
            let paths = first_of(owned[owner][0], owned[owner].len());
            let through = keys(&chain[1..]).join(" → ");
            match build {
                _ if map.projects[owner].key == CORE => {
                    format!("No project owns {paths}, so all are full.")
                }
                _ if way.is_empty() => format!("Owns {paths}."),
                Build::Full => format!("Has the full dependency `{through}`, which owns {paths}."),
                _ => format!("Depends on `{through}`, which owns {paths}."),
            }
        }
    };
    ChangedProject {
        key: project.key.clone(),
        name: project.name.clone(),
        matrix_project: project.matrix_project.clone(),
        build,
        reason,
        paths: strings(&owned[at][..owned[at].len().min(PATHS_SHOWN)]),
        path_count: owned[at].len(),
        chain: keys(&chain),
        full_dependencies: keys(&project.full_dependencies),
        lite_dependencies: keys(&project.lite_dependencies),
    }
}

/// The build, and the chain from the project to the owner that causes it.
fn build_of(
    map: &ProjectMap,
    at: usize,
    owned: &[Vec<&str>],
    toward: &[Option<usize>],
) -> (Build, Vec<usize>) {
    let owns = |at: &usize| !owned[*at].is_empty();
    let core = map.projects.iter().position(|project| project.key == CORE);
    let mut full_causes = map.projects[at]
        .full_dependencies
        .iter()
        .copied()
        .chain(core);
    if owns(&at) {
        (Build::Full, vec![at])
    } else if let Some(owner) = full_causes.find(owns) {
        (Build::Full, vec![at, owner])
    } else if toward[at].is_some() {
        (
            Build::Lite,
            std::iter::successors(Some(at), |&step| toward[step]).collect(),
        )
    } else {
        (Build::Untouched, Vec::new())
    }
}
