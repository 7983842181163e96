//! Says which combinations a note is about, when it is not about all of them.

use fanout_matrix::{Config, Step, Tag};

use super::stage::{ResolvedUpTo, value_at};

/// Takes each combination with its own notes, and gives each distinct note once.
pub(super) fn with_their_combinations(told: Vec<(Config, Vec<Step>)>) -> Vec<Step> {
    let labels: Vec<_> = told.iter().map(|(config, _)| values(*config)).collect();
    let mut distinct = Vec::<(Step, Vec<usize>)>::new();
    for (place, (_, notes)) in told.into_iter().enumerate() {
        for note in notes {
            match distinct.iter_mut().find(|(seen, _)| seen.text == note.text) {
                Some((_, places)) if places.last() == Some(&place) => {}
                Some((_, places)) => places.push(place),
                None => distinct.push((note, vec![place])),
            }
        }
    }
    let named = distinct.into_iter().map(|(mut note, places)| {
        if places.len() < labels.len() && labels.iter().any(|label| *label != labels[0]) {
            note.text = format!("For {}: {}", name(&places, &labels), note.text);
        }
        note
    });
    named.collect()
}

/// Each crossed tag with its value, such as `std: 17`.
fn values(config: Config) -> Vec<String> {
    let crossed = config.entry.axes.iter().filter(|axis| axis.is_crossed());
    let values = crossed.map(|axis| {
        let value = value_at(config, axis, ResolvedUpTo::Keywords);
        let (tag, written) = (
            &config.matrix.tags[axis.tag].key,
            value_at(config, axis, ResolvedUpTo::Aliases),
        );
        // In a list, a keyword and a number may come to the same value.
        match matches!(axis.meaning, Some(Tag::Std | Tag::Sm))
            && axis.choices.len() > 1
            && written != value
        {
            true => format!("{tag}: {written} ({value})"),
            false => format!("{tag}: {value}"),
        }
    });
    values.collect()
}

/// The values that just these combinations share, or else the first of them and a count of the rest.
fn name(places: &[usize], labels: &[Vec<String>]) -> String {
    let first = labels[places[0]].iter();
    let telling: Vec<_> = first
        .filter(|value| labels.iter().any(|label| !label.contains(value)))
        .collect();
    let mut shared = telling.clone();
    shared.retain(|value| places.iter().all(|&place| labels[place].contains(value)));
    let has_shared = |label: &&Vec<String>| shared.iter().all(|value| label.contains(value));
    let quoted = |values: &[&String]| {
        let values: Vec<_> = values.iter().map(|value| value.as_str()).collect();
        format!("`{}`", values.join(", "))
    };
    if places.len() == 1
        || (!shared.is_empty() && labels.iter().filter(has_shared).count() == places.len())
    {
        return quoted(&shared);
    }
    format!("{} and {} more", quoted(&telling), places.len() - 1)
}
