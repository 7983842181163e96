//! The playground's work as the fields of a link or a draft. `docs/playground.md` lists them.

use fanout_engine::{Address, Fields, LinkError, apply_delta, delta_between, fingerprint};

use super::fetch::{fetch, fetch_earlier_sample};
use super::loaded::{Loaded, Origin};
use super::work::{EXAMPLE, Work};
use crate::results::SETTINGS;
use crate::shell::Purpose;
use crate::ui::Shared;

const MATRIX_FIELDS: [&str; 5] = ["sample", "github", "name", "loaded", "edits"];

impl Work {
    pub fn restore(fields: &Fields) -> Self {
        let example = if fields.is_empty() {
            EXAMPLE
        } else {
            fields.text("entry")
        };
        let mut work = Self {
            entry: example.to_owned().into(),
            matrix: Default::default(),
            loaded: Shared::new(Loaded::new(origin(fields), "")),
            awaited: Some(Fields::default().with_those(fields, &MATRIX_FIELDS)),
            workflow: fields.text("workflow").to_owned(),
            settings: Fields::default().with_those(fields, SETTINGS),
            cursor: None,
            trouble: None,
            revision: 0,
        };
        match (fields.get("loaded"), origin(fields)) {
            (Some(text), origin) => work.arrive(Ok(Loaded::new(origin, text))),
            (None, Origin::Sample) => work.arrive(Ok(Loaded::sample())),
            _ => {}
        }
        work
    }

    pub(super) fn arrive(&mut self, result: Result<Loaded, String>) {
        let Some(awaited) = &self.awaited else {
            return;
        };
        let edited = result.and_then(|loaded| {
            let matrix = match awaited.get("edits") {
                Some(edits) => apply_delta(&loaded.text, edits)
                    .map_err(|error| error.to_string())?
                    .into(),
                None => loaded.text.clone(),
            };
            Ok((matrix, loaded))
        });
        match edited {
            Ok((matrix, loaded)) => {
                (self.matrix, self.loaded) = (matrix, Shared::new(loaded));
                (self.awaited, self.trouble) = (None, None);
            }
            Err(message) => self.trouble = Some(message),
        }
    }

    pub fn fields(&self, purpose: Purpose) -> Fields {
        let fields = Fields::default().with("entry", &self.entry);
        let fields = match &self.awaited {
            Some(awaited) => fields.with_those(awaited, &MATRIX_FIELDS),
            None => self.with_matrix(fields, purpose),
        };
        fields
            .with_unless("workflow", &self.workflow, "")
            .with_those(&self.settings, SETTINGS)
    }

    fn with_matrix(&self, fields: Fields, purpose: Purpose) -> Fields {
        let (text, is_draft) = (&self.loaded.text, purpose == Purpose::Draft);
        let (fields, can_be_had_again) = match &self.loaded.origin {
            // A draft that left the sample alone moves on with it.
            Origin::Sample if is_draft && !self.is_edited() => return fields,
            Origin::Sample | Origin::EarlierSample(_) => {
                (fields.with("sample", fingerprint(text)), true)
            }
            Origin::Github(file) => (
                fields.with("github", file.shorthand()),
                file.commit().is_some(),
            ),
            Origin::Named(name) => (fields.with("name", name), false),
        };
        let fields = if can_be_had_again && !is_draft {
            fields
        } else {
            fields.with("loaded", text)
        };
        if self.is_edited() {
            fields.with("edits", delta_between(text, &self.matrix))
        } else {
            fields
        }
    }
}

/// The fields that open an entry against this release's sample.
pub fn against_sample(entry: &str) -> Fields {
    Fields::default()
        .with("entry", entry)
        .with("sample", sample_fingerprint())
}

/// Fetches the matrix that a link names and does not hold.
pub async fn fetch_named(origin: Origin) -> Result<Loaded, String> {
    match origin {
        Origin::Github(file) if file.commit().is_some() => fetch(Address::Github(file)).await,
        Origin::EarlierSample(fingerprint) => fetch_earlier_sample(&fingerprint).await,
        _ => Err(LinkError::Damaged.to_string()),
    }
}

fn sample_fingerprint() -> String {
    fingerprint(&Loaded::sample().text)
}

fn origin(fields: &Fields) -> Origin {
    if let Ok(Address::Github(file)) = Address::parse(fields.text("github")) {
        return Origin::Github(file);
    }
    match (
        fields.get("sample"),
        fields.get("name").or(fields.get("github")),
    ) {
        (Some(named), _) if named != sample_fingerprint() => Origin::EarlierSample(named.into()),
        (None, Some(name)) => Origin::Named(name.into()),
        (None, None) if fields.get("loaded").is_some() => Origin::Named("Shared file".into()),
        _ => Origin::Sample,
    }
}
