//! Completion and hover in one of GitHub's workflows, for the keys and contexts that Fanout reads.

mod place;
mod words;

use fanout_syntax::{
    Node, Order, SourceId, Span, YamlVersion, counted, excerpt, listed, read_yaml_as,
};

use super::complete::{Completion, Completions};
use super::hover::Hover;
use crate::document_kind::WORKFLOW_FOLDER;
use crate::repository::Repository;
use place::{Place, Slot};
use words::{CONTEXTS, KEYS, VALUES, listed_for};

const MOST_VALUES: usize = 8;

/// A word that may stand at a place, and what it means there.
type Word = (String, String);

/// What could be typed at this byte of the workflow at `path`, which may be half typed.
pub(super) fn complete(repository: &Repository, path: &str, offset: usize) -> Option<Completions> {
    let (source, text) = (repository.source_id(path)?, &repository.text(path)?.content);
    let place = Place::at(text, offset)?;
    let needs_colon = place.slot == Slot::Key && !text[place.word.end..].starts_with(':');
    let completion = |(label, about): Word| Completion {
        insert: if needs_colon {
            format!("{label}: ")
        } else {
            label.clone()
        },
        detail: about
            .split(". ")
            .next()
            .unwrap_or_default()
            .trim_end_matches('.')
            .replace('`', ""),
        label,
    };
    let items: Vec<_> = words_at(repository, text, &place)
        .into_iter()
        .map(completion)
        .collect();
    (!items.is_empty()).then(|| Completions {
        span: Span::new(source, place.word),
        items,
    })
}

/// What the word at this byte of the workflow at `path` means.
pub(super) fn hover(repository: &Repository, path: &str, offset: usize) -> Option<Hover> {
    let (source, text) = (repository.source_id(path)?, &repository.text(path)?.content);
    let place = Place::at(text, offset)?;
    let mut words = words_at(repository, text, &place).into_iter();
    let (word, about) =
        words.find(|(word, _)| word.eq_ignore_ascii_case(&text[place.word.clone()]))?;
    let title = match &place.slot {
        Slot::Expression(before) => {
            before
                .iter()
                .map(|key| format!("{key}."))
                .collect::<String>()
                + &word
        }
        _ => word,
    };
    (!about.is_empty()).then(|| Hover {
        span: Span::new(source, place.word),
        title,
        lines: vec![about],
    })
}

fn words_at(repository: &Repository, text: &str, place: &Place) -> Vec<Word> {
    // A half-typed line often breaks the YAML, and the rest of the file still has the names.
    let root =
        read(text).or_else(|| read(&[&text[..place.line.start], &text[place.line.end..]].concat()));
    let job_named = |id: &str| root.as_ref()?.get("jobs")?.get(id);
    let (id, in_job) = match &place.keys[..] {
        ["jobs", id, rest @ ..] => (*id, rest),
        _ => ("", &[][..]),
    };
    let job = job_named(id);
    let about_job = |id: &str| {
        let said = ["name", "uses", "runs-on"]
            .into_iter()
            .find_map(|key| job_named(id)?.get(key)?.as_text());
        (id.to_owned(), said.unwrap_or_default().to_owned())
    };
    let declared = |file: Option<&Node>, events: &[&str], part: &str| -> Vec<Word> {
        let parts = events
            .iter()
            .filter_map(|event| file?.get("on")?.get(event)?.get(part));
        let mut words: Vec<_> = parts
            .flat_map(|part| named(Some(part), about_declared))
            .collect();
        words.order_by(Ord::cmp);
        words.dedup_by(|one, other| one.0 == other.0);
        words
    };
    let of_callee = |job: Option<&Node>, part: &str| {
        let path = job.and_then(|job| job.get("uses")?.as_text()?.strip_prefix("./"));
        let callee = path.and_then(|path| read(&repository.text(path)?.content));
        declared(callee.as_ref(), &["workflow_call"], part)
    };
    match (&place.slot, in_job) {
        (Slot::Expression(before), _) => match before[..] {
            [] => {
                let is_early = matches!(in_job, ["if"] | ["strategy", ..]);
                let mut words = listed_for(CONTEXTS, &[]);
                words.retain(|(word, _)| !(is_early && ["matrix", "strategy"].contains(&&**word)));
                words
            }
            ["matrix"] => matrix_keys(job),
            ["inputs"] => declared(
                root.as_ref(),
                &["workflow_call", "workflow_dispatch"],
                "inputs",
            ),
            ["needs"] => {
                let parents = job
                    .and_then(|job| job.get("needs"))
                    .map_or(&[][..], Node::items);
                parents
                    .iter()
                    .filter_map(Node::as_text)
                    .map(about_job)
                    .collect()
            }
            ["needs", parent, "outputs"] => {
                let own = job_named(parent).and_then(|job| job.get("outputs"));
                let about = |value: &Node| value.as_text().unwrap_or_default().to_owned();
                [named(own, about), of_callee(job_named(parent), "outputs")].concat()
            }
            _ => listed_for(CONTEXTS, before),
        },
        (Slot::Key, ["with"]) => of_callee(job, "inputs"),
        (Slot::Key, ["secrets"]) => of_callee(job, "secrets"),
        (Slot::Key, ["strategy", "matrix", "include" | "exclude"]) => matrix_keys(job),
        (_, ["needs"]) => {
            let jobs = root
                .as_ref()
                .and_then(|root| root.get("jobs"))
                .map_or(&[][..], Node::pairs);
            let ids = jobs.iter().filter_map(|pair| pair.key.as_text());
            ids.filter(|other| *other != id).map(about_job).collect()
        }
        (Slot::Value, ["uses"]) => {
            let callable = repository
                .texts_under(WORKFLOW_FOLDER)
                .filter(|(_, text)| text.content.contains("workflow_call"));
            callable
                .map(|(path, _)| (format!("./{path}"), String::new()))
                .collect()
        }
        (Slot::Value, _) if place.keys != ["on"] => listed_for(VALUES, &place.keys),
        _ => listed_for(KEYS, &place.keys),
    }
}

fn read(text: &str) -> Option<Node> {
    Some(
        read_yaml_as(text, SourceId::default(), YamlVersion::Core)
            .ok()?
            .root,
    )
}

/// The keys of a mapping, each with what `about` says of its value.
fn named(mapping: Option<&Node>, about: impl Fn(&Node) -> String) -> Vec<Word> {
    let pairs = mapping.map_or(&[][..], Node::pairs).iter();
    pairs
        .filter_map(|pair| Some((pair.key.as_text()?.into(), about(&pair.value))))
        .collect()
}

fn about_declared(node: &Node) -> String {
    let said = ["description", "type"]
        .into_iter()
        .find_map(|key| node.get(key)?.as_text());
    said.unwrap_or_default().trim().into()
}

/// Each key of the job's matrix, with its values.
fn matrix_keys(job: Option<&Node>) -> Vec<Word> {
    let Some(matrix) = job.and_then(|job| job.get("strategy")?.get("matrix")) else {
        return Vec::new();
    };
    let added = matrix
        .get("include")
        .map_or(&[][..], Node::items)
        .iter()
        .flat_map(Node::pairs);
    let mut keys = Vec::<(&str, Vec<String>)>::new();
    for pair in matrix.pairs().iter().chain(added) {
        let Some(key) = pair
            .key
            .as_text()
            .filter(|key| !["include", "exclude"].contains(key))
        else {
            continue;
        };
        let at = keys
            .iter()
            .position(|known| known.0 == key)
            .unwrap_or(keys.len());
        keys.extend((at == keys.len()).then_some((key, Vec::new())));
        for item in pair.value.items().iter().map(|item| {
            excerpt(
                &item
                    .as_text()
                    .map_or_else(|| item.value.flow(), String::from),
            )
        }) {
            if !keys[at].1.contains(&item) {
                keys[at].1.push(item);
            }
        }
    }
    let word = |(key, mut values): (&str, Vec<String>)| {
        let more = values.split_off(values.len().min(MOST_VALUES)).len();
        values.extend((more > 0).then(|| counted(more, "other")));
        (key.to_owned(), listed(values, "or"))
    };
    keys.into_iter().map(word).collect()
}
