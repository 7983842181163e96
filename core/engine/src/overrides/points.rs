//! The ways to write one job as an entry with a single value for each tag.

use fanout_matrix::{Job, Matrix, Spec, Tag, Tally};
use fanout_syntax::{Order, natural_key, yaml_quote};
use rustc_hash::FxHashSet;

/// The place of the value that stands for a tag left out. No list can hold it.
pub(super) const ABSENT: u32 = 0;

/// For each dimension, the place of its value.
pub(super) type Point = Vec<u32>;

/// One tag of the matrix.
pub(super) struct Dimension {
    /// Its place among the matrix's tags.
    tag: usize,
    /// As an entry writes it.
    key: String,
    pub(super) meaning: Option<Tag>,
    /// Each value as YAML.
    values: Tally,
    /// The value that an entry gets by leaving the tag out, if a job showed it.
    default: Option<u32>,
}

pub(super) struct Space {
    /// In the order in which people write tags.
    pub(super) dimensions: Vec<Dimension>,
    pub(super) points: Vec<Point>,
}

impl Space {
    /// The points that may give these jobs. Only the expander knows which of them do.
    pub(super) fn around(matrix: &Matrix, jobs: &[Job]) -> Self {
        let mut space = Self {
            dimensions: Dimension::all(matrix),
            points: Vec::new(),
        };
        let mut seen = FxHashSet::default();
        // A producer may be had only through a consumer, if the project maps its name away.
        let origins = jobs.iter().flat_map(|job| {
            let consumer = job.consumers().take(1).map(|consumer| consumer.spec);
            let own = job.occurrences().iter().map(|&at| job.plan.spec(at));
            own.chain(consumer)
        });
        for spec in origins {
            let mut points = vec![Point::new()];
            for dimension in &mut space.dimensions {
                let places = dimension.places_for(&spec);
                if let [only] = places[..] {
                    points.iter_mut().for_each(|point| point.push(only));
                    continue;
                }
                let longer = |point: &Point| -> Vec<Point> {
                    let with = |&place| [point.as_slice(), &[place]].concat();
                    places.iter().map(with).collect()
                };
                points = points.iter().flat_map(longer).collect();
            }
            points.retain(|point| seen.insert(point.clone()));
            space.points.append(&mut points);
        }
        space
    }

    pub(super) fn write_point(&self, point: &Point) -> String {
        self.write(&point.iter().map(|&place| vec![place]).collect::<Vec<_>>())
    }

    /// An entry with these values for each dimension.
    pub(super) fn write(&self, values: &[Vec<u32>]) -> String {
        let given = || self.dimensions.iter().zip(values);
        let names_one_clang = given().any(|(dimension, places)| {
            dimension.meaning == Some(Tag::Cxx)
                && matches!(dimension.texts(places)[..], [only] if only.contains("clang"))
        });
        let pairs = given().filter_map(|(dimension, places)| {
            let texts = dimension.texts(places);
            let is_list = match dimension.meaning {
                Some(Tag::Jobs) => true,
                // CI takes Clang CUDA with any other `cxx` only from a list.
                Some(Tag::Cudacxx) if texts == ["'clang'"] => !names_one_clang,
                _ => texts.len() > 1,
            };
            let is_default = matches!(places[..], [only] if Some(only) == dimension.default)
                && !(dimension.meaning == Some(Tag::Cxx) && names_one_clang);
            match is_list {
                _ if is_default || places == &[ABSENT] => None,
                true => Some(format!("{}: [{}]", dimension.key, texts.join(", "))),
                false => Some(format!("{}: {}", dimension.key, texts[0])),
            }
        });
        format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
    }
}

impl Dimension {
    fn all(matrix: &Matrix) -> Vec<Self> {
        let dimensions = matrix.tags.iter().enumerate().map(|(tag, definition)| {
            let mut values = Tally::default();
            values.place(|_| ());
            Self {
                tag,
                key: match definition.meaning {
                    Some(tag) => tag.name().into(),
                    None => definition.pair.key.value.flow(),
                },
                meaning: definition.meaning,
                values,
                default: None,
            }
        });
        let mut dimensions: Vec<_> = dimensions.collect();
        let rank = |meaning| Tag::ALL.iter().position(|&tag| Some(tag) == meaning);
        dimensions.order_by_key(|dimension| rank(dimension.meaning).unwrap_or(usize::MAX));
        dimensions
    }

    fn texts(&self, places: &[u32]) -> Vec<&str> {
        let text = |&place: &u32| self.values.texts[place as usize].as_str();
        let mut texts: Vec<_> = places.iter().map(text).collect();
        texts.order_by_key(|text| natural_key(text));
        texts
    }

    /// The values under which an entry may give the job, the most particular first.
    fn places_for(&mut self, spec: &Spec) -> Vec<u32> {
        let Some(axis) = spec
            .entry
            .axes
            .iter()
            .find(|axis| axis.tag.index() == self.tag)
        else {
            return vec![ABSENT];
        };
        let resolved = spec.value_on(axis).map(|value| value.node.value.flow());
        let texts = match self.meaning {
            Some(Tag::Jobs) => {
                let names = [&spec.job].into_iter().chain(spec.entry.starting_jobs());
                let name = |&job| Some(spec.matrix.jobs[job].pair.key.value.flow());
                names.map(name).collect()
            }
            Some(Tag::Ctk) => {
                let of_entry = &spec.matrix.toolkits[spec.combination.toolkit].key;
                vec![Some(yaml_quote(of_entry)), Some(yaml_quote(spec.cuda()))]
            }
            Some(Tag::Cxx) => vec![Some(yaml_quote(
                &spec.matrix.host_key(spec.combination.host),
            ))],
            // A keyword such as `all` spans compilers whose standards differ.
            Some(keyed @ (Tag::Std | Tag::Sm)) => {
                let written = spec
                    .written(keyed)
                    .map(|choice| choice.value.node.value.flow());
                vec![resolved, written]
            }
            Some(Tag::Gpu) if spec.runs_on().is_none() => vec![resolved, None],
            Some(Tag::PyCtkMode) if spec.carried(Tag::PyCtkMode).is_none() => vec![None, resolved],
            _ => vec![resolved],
        };
        let mut places = Vec::new();
        for text in texts {
            let place = self.values.place(|out| out.extend(text)) as u32;
            if !places.contains(&place) {
                places.push(place);
            }
        }
        let has_one_default = (spec.matrix.tags[axis.tag].default.as_ref())
            .is_some_and(|default| default.as_list().is_none());
        // A keyword as the default resolves differently from job to job.
        let may_be_left_out = !matches!(
            self.meaning,
            Some(Tag::Jobs | Tag::Std | Tag::Sm | Tag::Environment)
        );
        if axis.key.is_none() && has_one_default && may_be_left_out {
            self.default = places.first().copied();
        }
        places
    }
}
