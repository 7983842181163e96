//! The fields in which a user gives a workflow its event, and the values that its jobs wait for.

use fanout_actions::{CHANGED_PATHS, FolderRun, RunFacts, UsualEvent, WorkflowFolder};
use fanout_engine::EventQuestion;
use fanout_syntax::excerpt;

use crate::link::Fields;

/// Stands for the empty text, since an empty field gives nothing.
const EMPTY_TEXT: &str = "''";

/// The names of the fields, as links and drafts store them.
pub struct WorkflowField;

impl WorkflowField {
    /// The path of the workflow that the playground shows in place of the matrix.
    pub const OPEN: &str = "open";
    pub const EVENT: &str = "event";
    /// The id of the job that is supposed to fail.
    pub const FAILS: &str = "fails";
    /// The default branch.
    pub const BRANCH: &str = "branch";
    /// Starts the field of each awaited value.
    pub const VALUE: &str = "set.";
    /// Values that no job waits for, or that the repository gives otherwise: `NAME=VALUE`, one a line.
    pub const OTHER_VALUES: &str = "set.*";

    /// The fields of a form that decide what a workflow runs.
    pub fn among(form: &Fields) -> Fields {
        let is_read = |name: &str| {
            [Self::EVENT, Self::BRANCH].contains(&name) || name.starts_with(Self::VALUE)
        };
        let read = form.iter().filter(|(name, _)| is_read(name));
        read.fold(Fields::default(), |fields, (name, text)| {
            fields.with(name, text)
        })
    }
}

/// A value that jobs wait for, or did until it was given; or an input that may be left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AwaitedField {
    /// Such as `needs.plan.outputs.matrix`.
    pub name: String,
    /// Its name in the form.
    pub field: String,
    /// What to type.
    pub hint: String,
    /// Whether it has a default, so that no job waits for it.
    pub is_optional: bool,
    /// Whether the form gives it.
    pub is_given: bool,
    /// Why what was typed cannot be used.
    pub problem: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) struct WorkflowForm<'a>(pub(super) &'a Fields);

impl<'a> WorkflowForm<'a> {
    pub(super) fn event(self) -> &'a str {
        self.0.text(WorkflowField::EVENT)
    }

    fn typed(self, field: &str) -> Option<&'a str> {
        match self.0.text(field).trim() {
            "" => None,
            EMPTY_TEXT => Some(""),
            text => Some(text),
        }
    }

    /// The default branch and the values that hold under every event, and a sentence on each line that cannot be used.
    pub(super) fn question(self) -> (EventQuestion, Vec<String>) {
        let (mut values, mut problems) = (Vec::new(), Vec::new());
        let lines = self
            .0
            .text(WorkflowField::OTHER_VALUES)
            .lines()
            .map(str::trim);
        for line in lines.filter(|line| !line.is_empty()) {
            let Some((name, text)) = line.split_once('=') else {
                problems.push(format!(
                    "{} has no value. Write it as `NAME=VALUE`.",
                    excerpt(line)
                ));
                continue;
            };
            match RunFacts::default().give(name.trim(), text.trim()) {
                Ok(()) => values.push((name.trim().into(), text.trim().into())),
                Err(problem) => problems.push(problem + "."),
            }
        }
        let question = EventQuestion {
            branch: self.branch(),
            values,
            ..EventQuestion::default()
        };
        (question, problems)
    }

    /// The values of the fields that are given, by name.
    pub(super) fn given(self, fields: &[AwaitedField]) -> Vec<(String, String)> {
        let given = fields.iter().filter(|field| field.is_given);
        given
            .filter_map(|field| Some((field.name.clone(), self.typed(&field.field)?.into())))
            .collect()
    }

    fn branch(self) -> Option<String> {
        self.typed(WorkflowField::BRANCH).map(String::from)
    }

    /// Only awaited values are taken, so that a tag's name does not rename the branch of the next
    /// event. One that is given can bring others to light, which are listed after it.
    pub(super) fn run(
        self,
        folder: &WorkflowFolder,
        mut facts: RunFacts,
    ) -> (FolderRun, Vec<AwaitedField>) {
        let mut fields = Vec::<AwaitedField>::new();
        if facts.event == Some(UsualEvent::Dispatch) {
            for (name, default) in folder
                .asked()
                .iter()
                .flat_map(|file| file.optional_inputs())
            {
                fields.push(AwaitedField {
                    hint: default.map_or("Optional".into(), |text| format!("Default: {text}")),
                    is_optional: true,
                    ..self.give(&format!("inputs.{name}"), &mut facts)
                });
            }
        }
        loop {
            let (run, known) = (folder.run(&facts), fields.len());
            for (name, _) in run.awaited() {
                if fields[..known].iter().all(|field| field.name != name) {
                    fields.push(self.give(name, &mut facts));
                }
            }
            if fields[known..].iter().all(|field| !field.is_given) {
                let waiting = run.awaited();
                let is_awaited =
                    |field: &AwaitedField| waiting.iter().any(|one| one.0 == field.name);
                fields.retain(|field| field.is_given || field.is_optional || is_awaited(field));
                return (run, fields);
            }
        }
    }

    fn give(self, name: &str, facts: &mut RunFacts) -> AwaitedField {
        let field = format!("{}{name}", WorkflowField::VALUE);
        let outcome = self.typed(&field).map(|text| facts.give(name, text));
        AwaitedField {
            name: name.into(),
            field,
            hint: hint(name).into(),
            is_optional: false,
            is_given: outcome == Some(Ok(())),
            problem: outcome.and_then(Result::err),
        }
    }
}

fn hint(name: &str) -> &'static str {
    match name.split('.').collect::<Vec<_>>()[..] {
        [CHANGED_PATHS] => "Changed paths, between commas",
        ["github", "repository"] => "owner/name",
        ["github", "ref_name"] => "The tag's or the branch's name",
        [.., "labels"] => "one, another; or ''",
        ["needs", _, "result"] => "success, failure, cancelled or skipped",
        ["needs", ..] => "What its step writes, or ''",
        _ => "Its text, or ''",
    }
}
