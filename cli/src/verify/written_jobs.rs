//! The jobs of two `workflow.json`s, and how they differ.

use std::collections::{BTreeMap, BTreeSet};

use fanout_syntax::{counted, excerpt, listed};
use serde_json::Value;

/// A job of `workflow.json`, without what varies from run to run.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct WrittenJob {
    name: String,
    /// Each field and its JSON, with the job's role and its producer.
    fields: BTreeSet<(String, String)>,
}

pub(super) fn jobs_in(text: &str) -> Option<BTreeSet<WrittenJob>> {
    let workflow: Value = serde_json::from_str(text).ok()?;
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let mut jobs = BTreeSet::new();
    for (group, parts) in workflow.as_object()? {
        let mut add = |listed: &Value, producer: &Value| {
            for job in list(listed) {
                let fields = job.as_object().into_iter().flatten();
                let fields = fields.filter(|(key, _)| !["id", "origin"].contains(&key.as_str()));
                let mut fields: BTreeSet<_> = fields
                    .map(|(key, value)| (key.clone(), value.to_string()))
                    .collect();
                fields.insert(("producer".into(), producer.to_string()));
                let name = format!("{group}: {}", job["name"].as_str().unwrap_or_default());
                jobs.insert(WrittenJob { name, fields });
            }
        };
        add(&parts["standalone"], &Value::Null);
        for stage in list(&parts["two_stage"]) {
            add(&stage["producers"], &Value::Bool(true));
            add(&stage["consumers"], &stage["producers"][0]["name"]);
        }
    }
    Some(jobs)
}

/// Such as "gives 32 jobs another `runner`, and makes 1 job that Fanout does not". None if they agree.
pub(super) fn job_difference(
    theirs: &BTreeSet<WrittenJob>,
    ours: &BTreeSet<WrittenJob>,
) -> Option<String> {
    let mut unmatched: Vec<_> = ours.difference(theirs).collect();
    let (mut by_field, mut extra) = (BTreeMap::<&str, usize>::new(), Vec::new());
    for job in theirs.difference(ours) {
        let twins = (0..unmatched.len()).filter(|&at| unmatched[at].name == job.name);
        match twins.min_by_key(|&at| job.fields_unlike(unmatched[at]).len()) {
            Some(at) => {
                let fields = job.fields_unlike(unmatched.remove(at)).into_iter();
                fields.for_each(|field| *by_field.entry(field).or_default() += 1);
            }
            None => extra.push(job),
        }
    }
    let changed = (by_field.into_iter()).map(|(field, count)| {
        format!("gives {} another {}", counted(count, "job"), excerpt(field))
    });
    let apart = [("adds", extra), ("lacks", unmatched)]
        .into_iter()
        .filter_map(|(verb, jobs)| {
            Some(format!(
                "{verb} {} (such as \"{}\")",
                counted(jobs.len(), "job"),
                jobs.first()?.name
            ))
        });
    Some(listed(changed.chain(apart), "and")).filter(|parts| !parts.is_empty())
}

impl WrittenJob {
    fn fields_unlike<'a>(&'a self, other: &'a Self) -> BTreeSet<&'a str> {
        let differing = self.fields.symmetric_difference(&other.fields);
        differing.map(|(field, _)| field.as_str()).collect()
    }
}
