//! The values that a field's switches offer.

use fanout_engine::values_in_use;
use fanout_matrix::{CPUS, Entry, Matrix, Named, StdKeyword, Tag, alias_names};
use fanout_syntax::{Node, yaml_quote};

pub(super) const MOST_OFFERED: usize = 8;

/// A few telling values from the matrix, as YAML.
pub(super) fn offered(matrix: &Matrix, entry: &Entry, tag: Tag) -> Vec<String> {
    let texts = |names: &mut dyn Iterator<Item = &str>| {
        names.take(MOST_OFFERED).map(yaml_quote).collect::<Vec<_>>()
    };
    match tag {
        Tag::Jobs => {
            let projects = entry
                .axis(Tag::Project)
                .filter(|axis| axis.key.is_some())
                .map_or(&[][..], |axis| &axis.choices);
            let maps = projects.iter().filter_map(|choice| {
                if let Named::Project(id) = choice.names {
                    Some(&matrix.projects[id].job_map)
                } else {
                    None
                }
            });
            let own = maps
                .flatten()
                .flat_map(|mapping| mapping.to.iter().flatten())
                .map(|&job| &matrix.jobs[job])
                .filter(|job| job.needs.is_some());
            texts(
                &mut ["build", "test"]
                    .into_iter()
                    .chain(own.map(|job| &*job.key).take(4)),
            )
        }
        Tag::Project => {
            let usual = matrix
                .tags
                .iter()
                .find(|def| def.meaning == Some(tag))
                .and_then(|def| def.default.as_ref());
            let others = ["cudax", "python", "packaging"]
                .into_iter()
                .filter(|key| matrix.projects.by_key(key).is_some());
            texts(
                &mut usual
                    .map_or(&[][..], Node::items)
                    .iter()
                    .filter_map(Node::as_text)
                    .chain(others),
            )
        }
        Tag::Ctk => {
            let numbered = |toolkit| {
                alias_names(toolkit).find(|alias| alias.starts_with(|c: char| c.is_ascii_digit()))
            };
            texts(&mut matrix.toolkits.iter().filter_map(|toolkit| {
                numbered(toolkit).or(alias_names(toolkit)
                    .next()
                    .is_none()
                    .then_some(&toolkit.key))
            }))
        }
        Tag::Cxx => {
            let families = || {
                matrix
                    .hosts
                    .iter()
                    .filter(|family| family.versions.iter().count() > 2)
            };
            let oldest = families().filter_map(|family| {
                Some(yaml_quote(&format!(
                    "{}{}",
                    family.key,
                    family.versions.iter().next()?.key
                )))
            });
            families()
                .map(|family| yaml_quote(&family.key))
                .chain(oldest)
                .collect()
        }
        Tag::Std => matrix
            .all_stds
            .values
            .iter()
            .map(|std| std.node.value.flow())
            .chain(StdKeyword::NAMES.map(|(name, _)| yaml_quote(name)))
            .collect(),
        Tag::Gpu => texts(&mut matrix.gpus.iter().map(|gpu| &*gpu.key)),
        Tag::Sm => ["'gpu'", "75", "90", "'75;90'", "'all-major-cccl'"]
            .map(String::from)
            .into(),
        Tag::Cpu => CPUS.map(yaml_quote).into(),
        Tag::Cudacxx => texts(&mut matrix.device_compilers.iter().map(|device| &*device.key)),
        Tag::CodegenTarget => texts(&mut matrix.codegen_targets.iter().map(|target| &*target.key)),
        Tag::CmakeOptions => vec![yaml_quote("-DCMAKE_CUDA_FLAGS=\"-lineinfo\"")],
        Tag::PyVersion | Tag::PyCtkMode | Tag::Environment | Tag::Args => {
            values_in_use(matrix, tag)
                .iter()
                .map(|value| yaml_quote(value))
                .collect()
        }
    }
}
