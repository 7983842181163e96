//! Puts dropped, picked and pasted files in their places, and says what became of each.

use fanout_engine::{KnownPath, is_workflow_path};
use fanout_syntax::counted;

use super::gate_form::RUN_DATA;
use super::placing::{is_changed_paths, is_entries, path_for};
use super::{
    ChangeField, FileOrigin, FileSide, GateField, GateView, InputSet, Intent, Mode, OpenFile,
};

pub struct Placement {
    pub intents: Vec<Intent>,
    /// What was loaded. Empty if nothing was.
    pub done: String,
    /// Which files were left out, and why.
    pub trouble: Option<String>,
}

impl InputSet {
    /// `target` is the field that the files were opened for. Without one, each file's name and text decide.
    pub fn place(&self, mode: Mode, files: Vec<OpenFile>, target: Option<GateField>) -> Placement {
        let (mut loads, mut intents) = (Vec::<(String, OpenFile)>::new(), Vec::new());
        let (mut done, mut left_out) = (Vec::new(), Vec::new());
        let is_alone = files.len() == 1;
        for file in files {
            let name = file.origin.label();
            let known = match &file.origin {
                FileOrigin::Github(github) => path_for(&github.path, &file.text),
                _ => path_for(&name, &file.text),
            };
            let known = known.map(|path| self.path_for_workflow(path, &file.text));
            let is_loose = target.is_none() && known.is_none() && intents.is_empty();
            if let Some((fills, what)) = is_loose
                .then(|| self.fill_playground(mode, &file.text))
                .flatten()
            {
                intents = fills;
                done.push(what.into());
                continue;
            }
            let field = target.or_else(|| {
                self.usual_field(mode, &name, is_alone)
                    .filter(|_| known.is_none())
            });
            match field.map_or(known, |field| field.path.map(str::to_owned)) {
                Some(path) if path == RUN_DATA => {
                    // Run data comes in several files, which add up.
                    let earlier = loads
                        .iter()
                        .position(|(at, _)| *at == path)
                        .map(|at| loads.remove(at).1);
                    let own = self.file(&path).filter(|file| !file.origin.is_sample());
                    let before = earlier.as_ref().or(own).map_or("", |file| &file.text);
                    let joint = if before.is_empty() { "" } else { "\n" };
                    loads.push((
                        path,
                        OpenFile::new(file.origin, &format!("{before}{joint}{}", file.text)),
                    ));
                    done.push(format!("{name} as run data"));
                }
                Some(path) if loads.iter().all(|(at, _)| *at != path) => {
                    done.extend((!is_workflow_path(&path)).then(|| describe(&path, &file)));
                    loads.push((path, file));
                }
                None if field.is_some() && intents.is_empty() => {
                    let typed = |field: GateField| {
                        Intent::Fill(mode, field.name.into(), file.text.to_string())
                    };
                    intents.extend(field.map(typed));
                    done.push(format!("{name} as the changed paths"));
                }
                _ => left_out.push(name),
            }
        }
        let workflows = loads
            .iter()
            .filter(|(path, _)| is_workflow_path(path))
            .count();
        done.extend((workflows > 0).then(|| counted(workflows, "GitHub workflow")));
        let loads: Vec<_> = loads
            .into_iter()
            .map(|(path, file)| (path, Some(file)))
            .collect();
        let load = (!loads.is_empty()).then_some(Intent::Load(FileSide::Head, loads));
        let intents: Vec<_> = load.into_iter().chain(intents).collect();
        let kept = match intents.iter().any(|intent| self.would_lose_text(intent)) {
            true => " What it replaced is under Drafts.",
            false => "",
        };
        Placement {
            intents,
            done: if done.is_empty() { String::new() } else { format!("Loaded {}.{kept}", done.join(", ")) },
            trouble: (!left_out.is_empty()).then(|| {
                format!(
                    "Not loaded: {}. It is not clear which file that is, or another took its place. Open it by itself.",
                    left_out.join(", ")
                )
            }),
        }
    }

    /// Entries and changed paths go in the playground's fields, and leave the matrix alone.
    fn fill_playground(&self, mode: Mode, text: &str) -> Option<(Vec<Intent>, &'static str)> {
        if mode == Mode::Gates {
            None
        } else if is_changed_paths(text) {
            let name = ChangeField::Paths.name().into();
            let fill = Intent::Fill(Mode::Playground, name, text.into());
            let intents = vec![fill, Intent::show_review()];
            Some((intents, "the changed paths into Review"))
        } else {
            let intents = Intent::try_entries(text);
            is_entries(text).then_some((intents, "the entries into the Entry pane"))
        }
    }

    /// Where a file goes when nothing says what it is.
    fn usual_field(&self, mode: Mode, name: &str, is_alone: bool) -> Option<GateField> {
        let is_rules = [".json", ".yaml", ".yml"]
            .iter()
            .any(|end| name.ends_with(end));
        match (mode, self.gate_view()) {
            (Mode::Gates, GateView::Cut) => Some(GateField::EVIDENCE),
            (Mode::Gates, GateView::Route) if !is_rules => Some(GateField::DIFF),
            (Mode::Gates, _) => None,
            _ => is_alone.then_some(GateField::MATRIX),
        }
    }
}

fn describe(path: &str, file: &OpenFile) -> String {
    let lines = counted(file.text.lines().count(), "line");
    match path {
        KnownPath::MATRIX => format!("a matrix of {lines}"),
        KnownPath::PROJECT_MAP => format!("a project map of {lines}"),
        _ => path.rsplit('/').next().unwrap_or(path).to_owned(),
    }
}
