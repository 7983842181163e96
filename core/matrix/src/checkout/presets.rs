//! The names that `cmake --preset` takes.

use serde::Deserialize;

use super::{RepositoryFiles, path_beside};

pub(crate) const PRESETS_FILE: &str = "CMakePresets.json";
const MOST_FILES: usize = 64;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PresetsFile {
    include: Vec<String>,
    configure_presets: Vec<Preset>,
    build_presets: Vec<Preset>,
    test_presets: Vec<Preset>,
}

#[derive(Deserialize)]
struct Preset {
    name: String,
    /// CMake lets other presets inherit a hidden one, and refuses to run it.
    #[serde(default)]
    hidden: bool,
}

pub(super) fn read(files: &dyn RepositoryFiles) -> Option<Vec<String>> {
    let (mut paths, mut names) = (vec![PRESETS_FILE.to_owned()], Vec::new());
    for at in 0..MOST_FILES {
        let Some(path) = paths.get(at).cloned() else {
            return Some(names);
        };
        let text = files.read(&path)?.text;
        let file: PresetsFile = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
        for included in &file.include {
            let included = path_beside(&path, included)?;
            if !paths.contains(&included) {
                paths.push(included);
            }
        }
        let presets = [
            file.configure_presets,
            file.build_presets,
            file.test_presets,
        ];
        names.extend(
            presets
                .into_iter()
                .flatten()
                .filter(|one| !one.hidden)
                .map(|one| one.name),
        );
    }
    None
}

/// The value of `--preset`, unless the shell works it out.
pub(crate) fn preset_named_in(arguments: &[String]) -> Option<&str> {
    let named = arguments
        .iter()
        .enumerate()
        .rev()
        .find_map(|(at, word)| match word.as_str() {
            "--preset" => arguments.get(at + 1).map(String::as_str),
            word => word.strip_prefix("--preset="),
        });
    named.filter(|name| !name.is_empty() && !name.contains(['$', '`']))
}
