//! What the user has said of an event. Everything else is unknown.

use std::rc::Rc;

use fanout_syntax::{excerpt, listed};

use super::{CheckoutFacts, UsualEvent};
use crate::changed_file::ChangedFile;
use crate::datum::{Datum, Pending, Record};
use crate::limits::FILTERED_FILES;

/// The name under which the changed paths are awaited.
pub const CHANGED_PATHS: &str = "paths";

#[derive(Clone, Debug, Default)]
pub struct RunFacts {
    /// Fills in what every such event has. What is given below overrides it.
    pub event: Option<UsualEvent>,
    /// The default branch, for `event`. Without one, it is the branch that the filters name most.
    pub branch: Option<String>,
    pub paths: Option<Rc<[ChangedFile]>>,
    /// With it, a pull request is by a person, has no labels yet, and is also a push to its branch.
    pub checkout: Option<CheckoutFacts>,
    /// Suppose that the triggers fired.
    pub started: bool,
    /// Take whatever was not given as null.
    pub assume_empty: bool,
    /// Each value under `github`, by the keys that lead to it.
    github: Vec<(Vec<String>, Datum)>,
    pub(crate) inputs: Record,
    vars: Record,
    outputs: Record,
    results: Record,
}

impl RunFacts {
    pub fn of(event: UsualEvent) -> Self {
        Self {
            event: Some(event),
            ..Self::default()
        }
    }

    pub fn under(&self, event: UsualEvent) -> Self {
        Self {
            event: Some(event),
            ..self.clone()
        }
    }

    /// Gives GitHub's name for the event, and nothing else of it.
    pub fn name_event(&mut self, name: &str) {
        self.add_github(vec!["event_name".into()], &name.into());
    }

    /// Takes in `{github, inputs, vars, outputs, results}`, of which each part is optional.
    pub fn add_context(&mut self, json: &str) -> Result<(), String> {
        const PARTS: [&str; 5] = ["github", "inputs", "vars", "outputs", "results"];
        let json = json.trim_start_matches('\u{feff}');
        let context: Datum =
            serde_json::from_str(json).map_err(|error| format!("it is not JSON: {error}"))?;
        for (part, values) in entries(&context, "context")? {
            if !PARTS.contains(&&**part) {
                return Err(format!(
                    "{} is no part of a context, which has {}",
                    excerpt(part),
                    listed(PARTS, "and")
                ));
            }
            for (name, value) in entries(values, part)? {
                match &**part {
                    "github" => self.add_github(vec![name.to_string()], value),
                    "inputs" => self.inputs.set(name, value.clone()),
                    "vars" => self.vars.set(name, value.text().as_ref().into()),
                    "results" => self.set_result(name, &value.text())?,
                    _ => {
                        for (output, value) in entries(value, &format!("outputs.{name}"))? {
                            let text = if value.is_collection() {
                                value.to_json()
                            } else {
                                value.text().into()
                            };
                            self.outputs
                                .set(&format!("{name}.{output}"), text.as_str().into());
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Gives an awaited value by its name, such as `needs.plan.outputs.matrix` or `vars.DEPLOY`.
    pub fn give(&mut self, name: &str, text: &str) -> Result<(), String> {
        let keys: Vec<_> = name.split('.').collect();
        match keys[..] {
            [CHANGED_PATHS] => {
                let paths = text
                    .split(['\n', ','])
                    .map(str::trim)
                    .filter(|path| !path.is_empty());
                self.paths = Some(paths.map(ChangedFile::from).collect());
            }
            ["vars", key] => self.vars.set(key, text.into()),
            ["inputs", key] => self.inputs.set(key, text.into()),
            ["needs", job, "outputs", key] => {
                self.outputs.set(&format!("{job}.{key}"), text.into())
            }
            ["needs", job, "result"] => self.set_result(job, text)?,
            ["github", _, ..] if keys.len() <= 32 => {
                let value = match serde_json::from_str(text) {
                    Ok(list @ Datum::List(_)) => list,
                    _ if name.ends_with(".labels") => labels(text),
                    // Only the payload has values that are not text: the tag `1.10` stays as it is.
                    Ok(value) if keys[1] == "event" || keys[1] == "ref_protected" => value,
                    _ => text.into(),
                };
                self.add_github(
                    keys[1..].iter().map(|key| key.to_string()).collect(),
                    &value,
                );
            }
            _ => {
                let forms = "github.KEY, inputs.NAME, vars.NAME, needs.JOB.outputs.NAME, needs.JOB.result or paths";
                return Err(format!(
                    "{} is no value that a job can wait for. Name {forms}",
                    excerpt(name)
                ));
            }
        }
        Ok(())
    }

    fn set_result(&mut self, job: &str, result: &str) -> Result<(), String> {
        const RESULTS: [&str; 4] = ["success", "failure", "cancelled", "skipped"];
        if !RESULTS.contains(&result) {
            return Err(format!(
                "the result of {} must be {}",
                excerpt(job),
                listed(RESULTS, "or")
            ));
        }
        self.results.set(job, result.into());
        Ok(())
    }

    pub(crate) fn add_github(&mut self, keys: Vec<String>, value: &Datum) {
        match value
            .as_record()
            .filter(|record| !record.entries.is_empty())
        {
            None => self.github.push((keys, value.clone())),
            Some(record) => {
                for (key, value) in &record.entries {
                    self.add_github([&keys[..], &[key.to_string()]].concat(), value);
                }
            }
        }
    }

    /// What was given for one key of `github`.
    pub(crate) fn given(&self, key: &str) -> Option<Datum> {
        let found = self.github.iter().rfind(|one| one.0 == [key]);
        found.map(|one| one.1.clone())
    }

    /// One of the checkout's texts.
    pub(super) fn checked_out(&self, part: fn(&CheckoutFacts) -> &Option<String>) -> Option<Datum> {
        part(self.checkout.as_ref()?).as_deref().map(Datum::from)
    }

    /// The head commit's message, for an event that tests the change.
    pub(super) fn message(&self) -> Option<Datum> {
        let given = self
            .github
            .iter()
            .rfind(|one| one.0 == ["event", "head_commit", "message"]);
        let is_of_change = !matches!(
            self.event,
            None | Some(UsualEvent::Tag | UsualEvent::MergeQueue)
        );
        let own = self
            .checked_out(|checkout| &checkout.message)
            .filter(|_| is_of_change);
        given.map(|one| one.1.clone()).or(own)
    }

    /// The changed files that a path filter sees.
    pub(crate) fn files(&self) -> Option<&[ChangedFile]> {
        let files = self
            .paths
            .as_ref()
            .or_else(|| self.checkout.as_ref()?.files.as_ref())?;
        Some(&files[..files.len().min(FILTERED_FILES)])
    }

    /// The files that `dorny/paths-filter` sees. The checkout knows them only for a pull request, and
    /// for the push to its branch unless the step names a base.
    pub(crate) fn files_of_filter_step(
        &self,
        fired: &str,
        has_base: bool,
    ) -> Option<&[ChangedFile]> {
        let is_own = self.event.is_some_and(UsualEvent::is_pull_request)
            && (fired.starts_with("pull_request") || (fired == "push" && !has_base));
        self.files().filter(|_| is_own || self.paths.is_some())
    }

    /// The `github` context: what was given, over what the usual event has.
    pub(super) fn github(&self, usual: &[(&str, Datum)]) -> Datum {
        let mut github = open("github");
        for (path, value) in usual {
            put(&mut github, &path.split('.').collect::<Vec<_>>(), value);
        }
        for (keys, value) in &self.github {
            put(
                &mut github,
                &keys.iter().map(String::as_str).collect::<Vec<_>>(),
                value,
            );
        }
        if self.assume_empty {
            emptied(&github)
        } else {
            github
        }
    }

    pub(crate) fn vars(&self) -> Datum {
        let open = (!self.assume_empty).then(|| "vars".into());
        Record {
            open,
            ..self.vars.clone()
        }
        .into()
    }

    pub(crate) fn output(&self, job: &str, name: &str) -> Option<&Datum> {
        self.outputs.get(&format!("{job}.{name}"))
    }

    /// The outputs that were given for a job, by name.
    pub(crate) fn outputs_of<'a>(
        &'a self,
        job: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a Datum)> {
        self.outputs.entries.iter().filter_map(move |(key, value)| {
            let (owner, name) = key.split_once('.')?;
            owner.eq_ignore_ascii_case(job).then_some((name, value))
        })
    }

    pub(crate) fn result(&self, job: &str) -> Option<&Datum> {
        self.results.get(job)
    }

    /// What stands for a value that was not given.
    pub(crate) fn awaited(&self, name: &str) -> Datum {
        if self.assume_empty {
            Datum::Null
        } else {
            Pending::named(name).into()
        }
    }
}

fn entries<'a>(value: &'a Datum, what: &str) -> Result<&'a [(Rc<str>, Datum)], String> {
    match value {
        Datum::Record(record) => Ok(&record.entries),
        Datum::Null => Ok(&[]),
        _ => Err(format!("{} must be a JSON object", excerpt(what))),
    }
}

fn labels(text: &str) -> Datum {
    let names = text
        .split(',')
        .map(str::trim)
        .filter(|name| !name.is_empty());
    Datum::List(
        names
            .map(|name| Datum::record([("name", name.into())]))
            .collect(),
    )
}

fn open(name: &str) -> Datum {
    Record {
        entries: Vec::new(),
        open: Some(name.into()),
    }
    .into()
}

/// Sets a value inside a record. Each record that it makes on the way is open.
fn put(holder: &mut Datum, keys: &[&str], value: &Datum) {
    let (Datum::Record(record), [key, rest @ ..]) = (holder, keys) else {
        return;
    };
    let record = Rc::make_mut(record);
    if rest.is_empty() {
        return record.set(key, value.clone());
    }
    if let Some(inner @ Datum::Record(_)) = record.get_mut(key) {
        return put(inner, rest, value);
    }
    let mut inner = open(&format!(
        "{}.{key}",
        record.open.as_deref().unwrap_or("github")
    ));
    put(&mut inner, rest, value);
    record.set(key, inner);
}

fn emptied(value: &Datum) -> Datum {
    match value {
        Datum::Unknown(pending) if pending.prefix.is_empty() => Datum::Null,
        Datum::Unknown(pending) => pending.prefix.into(),
        Datum::Record(record) => Datum::record(
            record
                .entries
                .iter()
                .map(|(key, value)| (&**key, emptied(value))),
        ),
        _ => value.clone(),
    }
}
