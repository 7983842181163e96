//! The inputs as the fields of a link or a draft. `docs/links.md` lists them.

use fanout_engine::{KnownPath, is_workflow_path};
use fanout_matrix::{ReadingFault, SAMPLE};
use fanout_syntax::distinct;

use super::input_set::ENTRY;
use super::{
    FileOrigin, FileSide, GateField, GateView, InputSet, Intent, Mode, OpenFile, as_edited,
};
use crate::link::Fields;
use crate::link::address::Address;
use crate::link::delta::{delta_between, fingerprint};
use crate::versions::RECORD_PATH;

const FILE_FIELDS: [&str; 7] = [
    "sample", "github", "name", "loaded", "edits", "fault", "eol",
];
const FAULTS: [(&str, ReadingFault); 2] = [
    ("utf-16", ReadingFault::Utf16),
    ("not-utf-8", ReadingFault::NotUtf8),
];
const BASE: &str = "base.";

impl InputSet {
    /// Reads a link, or a draft of version 1. Both hold one mode's form.
    pub fn from_link(mode: Mode, fields: &Fields) -> Self {
        let mut inputs = Self::with_files(fields);
        for (name, text) in fields.iter().filter(|(name, _)| file_of(name).is_none()) {
            inputs.set_field(mode, name, Some(text));
        }
        inputs.migrate_link(mode, fields);
        let has_inputs = inputs.file(KnownPath::MATRIX).is_some() || mode == Mode::Playground;
        if has_inputs && !fields.is_empty() && fields.get(ENTRY).is_none() {
            inputs.set_field(Mode::Playground, ENTRY, Some(""));
        }
        inputs
    }

    pub(super) fn from_draft(fields: &Fields) -> Self {
        let mut inputs = Self::with_files(fields);
        for (name, text) in fields.iter() {
            let field = name.split_once('.');
            if let Some((mode, name)) =
                field.and_then(|(mode, name)| Some((Mode::named(mode)?, name)))
            {
                inputs.set_field(mode, name, Some(text));
            }
        }
        inputs
    }

    /// A link has only what its view reads, so it is short and gives away no other text.
    pub fn to_link(&self, mode: Mode) -> Fields {
        let (form, view) = (self.form(mode).clone(), self.gate_view());
        let reads =
            |view: GateView, path: &str| view.inputs().any(|input| input.path == Some(path));
        let mut fields = match mode {
            Mode::Playground => form.with(ENTRY, self.entry()),
            Mode::Learn => form,
            Mode::Gates => {
                let inputs = view.inputs();
                let names: Vec<_> = inputs.map(|input| input.name).collect();
                (Fields::default().with(GateField::VIEW.name, view.name()))
                    .with_those(&form, &names)
            }
        };
        let reached = self.reached_workflows();
        let has_base = !self.files(FileSide::Base).is_empty();
        let is_refetched = mode == Mode::Playground && self.loaded_commit().is_some();
        let carries = |side, path: &str| match mode {
            Mode::Playground if is_refetched => {
                let is_sample = self.files(side)[path].origin.is_sample();
                !is_sample
                    && !path.starts_with(KnownPath::CUT_EVIDENCE)
                    && !self.comes_with_repository(side, path)
            }
            Mode::Playground if path == RECORD_PATH => true,
            // A folder of workflows would not fit. Only a comparison with a base reads them all.
            Mode::Playground if !has_base && (!reached.is_empty() || is_workflow_path(path)) => {
                reached.contains(&path)
                    || [KnownPath::CANDIDATE_LEGS, KnownPath::LANES].contains(&path)
            }
            Mode::Playground => {
                GateField::of_path(path).is_none()
                    || [KnownPath::MATRIX, KnownPath::PROJECT_MAP].contains(&path)
            }
            Mode::Learn => {
                side == FileSide::Head
                    && path == KnownPath::MATRIX
                    && self.form(mode).get("page").is_none()
            }
            Mode::Gates => side == FileSide::Head && reads(view, path),
        };
        if mode == Mode::Playground
            && self.file(KnownPath::MATRIX).is_none()
            && !self.has_repository()
        {
            fields = fields.with("sample", sample_fingerprint());
        }
        let files = self
            .all_files()
            .filter(|(side, path, _)| carries(*side, path));
        files.fold(fields, |fields, file| with_file(fields, file, false))
    }

    /// The fields of a link that tries an entry in the playground, against the open matrix.
    pub fn link_to_entry(&self, entry: &str) -> Fields {
        let mut inputs = Self::default();
        let matrix = self.file(KnownPath::MATRIX).cloned();
        inputs.apply(Intent::Load(
            FileSide::Head,
            vec![(KnownPath::MATRIX.into(), matrix)],
        ));
        inputs.apply(Intent::entry(entry));
        inputs.to_link(Mode::Playground)
    }

    /// A draft holds its files whole, so that it opens with no network. Of a repository on GitHub,
    /// whose workflows would soon fill the storage, those are the matrix, the edited files and the one on show.
    pub(super) fn to_draft(&self) -> Fields {
        let mut fields = Fields::default();
        for mode in Mode::ALL {
            for (name, text) in self.form(mode).iter() {
                fields = fields.with(&format!("{}.{name}", mode.name()), text);
            }
        }
        let is_kept = |side, path: &str| {
            !is_workflow_path(path)
                || self.open_workflow() == Some(path) && side == FileSide::Head
                || !self.comes_with_repository(side, path)
        };
        let files = self
            .all_files()
            .filter(|(side, path, _)| is_kept(*side, path));
        files.fold(fields, |fields, file| with_file(fields, file, true))
    }

    fn with_files(fields: &Fields) -> Self {
        let mut inputs = Self::default();
        let files = fields.iter().filter_map(|(name, _)| file_of(name));
        for (is_base, path) in distinct(files) {
            let side = if is_base {
                FileSide::Base
            } else {
                FileSide::Head
            };
            let file = read_file(|field| fields.get(&field_name(field, side, path)), path);
            if is_base
                || file.origin != FileOrigin::Sample
                || file.is_irreplaceable()
                || is_workflow_path(path)
            {
                inputs.sides[side as usize].insert(path.to_owned(), file);
            }
        }
        inputs
    }
}

fn sample_fingerprint() -> String {
    fingerprint(&as_edited(SAMPLE))
}

/// `[base.]FIELD[:PATH]`, where the path of the matrix is left out.
fn field_name(field: &str, side: FileSide, path: &str) -> String {
    let side = if side == FileSide::Base { BASE } else { "" };
    match path {
        KnownPath::MATRIX => format!("{side}{field}"),
        _ => format!("{side}{field}:{path}"),
    }
}

/// Whether the field is of the base, and its file's path. None for a field of a form.
fn file_of(name: &str) -> Option<(bool, &str)> {
    let rest = name.strip_prefix(BASE).unwrap_or(name);
    let (field, path) = rest.split_once(':').unwrap_or((rest, KnownPath::MATRIX));
    FILE_FIELDS.contains(&field).then_some((rest != name, path))
}

fn with_file(
    fields: Fields,
    (side, path, file): (FileSide, &str, &OpenFile),
    whole: bool,
) -> Fields {
    let name = |field| field_name(field, side, path);
    let (field, value, can_be_had_again) = match &file.origin {
        FileOrigin::Sample => (
            "sample",
            fingerprint(&file.loaded),
            path == KnownPath::MATRIX,
        ),
        FileOrigin::EarlierSample(fingerprint) => ("sample", fingerprint.clone(), true),
        FileOrigin::Github(file) => ("github", file.shorthand(), file.commit().is_some()),
        FileOrigin::Named(name) => ("name", name.clone(), false),
    };
    let mut fields = fields.with(&name(field), value);
    if !file.is_awaited() && (whole || !can_be_had_again) {
        fields = fields.with(&name("loaded"), &file.loaded);
    }
    if let Some((word, _)) = FAULTS.iter().find(|(_, fault)| Some(*fault) == file.fault) {
        fields = fields.with(&name("fault"), word);
    }
    if file.is_crlf {
        fields = fields.with(&name("eol"), "crlf");
    }
    match &file.awaited_edits {
        Some(Some(edits)) => fields.with(&name("edits"), edits),
        _ if file.is_edited() => {
            fields.with(&name("edits"), delta_between(&file.loaded, &file.text))
        }
        _ => fields,
    }
}

/// A file whose edits do not fit its text stays awaited, so that the page reports the damage.
fn read_file<'a>(get: impl Fn(&str) -> Option<&'a str>, path: &str) -> OpenFile {
    let github = get("github").map(Address::parse);
    let origin = match (github, get("sample"), get("name").or(get("github"))) {
        (Some(Ok(Address::Github(file))), ..) => FileOrigin::Github(file),
        (_, Some(named), _) if path == KnownPath::MATRIX && named != sample_fingerprint() => {
            FileOrigin::EarlierSample(named.into())
        }
        (_, None, Some(name)) => FileOrigin::Named(name.into()),
        (_, None, None) if get("loaded").is_some() => FileOrigin::Named("Shared file".into()),
        _ => FileOrigin::Sample,
    };
    let sample = GateField::of_path(path).filter(|_| origin == FileOrigin::Sample);
    let awaited = OpenFile {
        fault: FAULTS
            .iter()
            .find(|(word, _)| Some(*word) == get("fault"))
            .map(|(_, fault)| *fault),
        is_crlf: get("eol") == Some("crlf"),
        awaited_edits: Some(get("edits").map(str::to_owned)),
        ..OpenFile::new(origin, "")
    };
    let loaded = get("loaded").or(sample.map(|file| file.sample));
    loaded
        .and_then(|text| awaited.with_loaded(text).ok())
        .unwrap_or(awaited)
}
