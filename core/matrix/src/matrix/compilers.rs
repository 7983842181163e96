//! Toolkits and compilers: their definitions, and how a name or an alias finds one.

use fanout_syntax::{Checked, Node, Span, Value, excerpt};

use super::definition_reader::{DefinitionReader, invalid, read_table};
use super::{
    AllStds, DefinitionTable, DeviceCompiler, Host, HostFamily, HostNames, Id, Toolkit, Version,
};

/// How a name found its version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    ByKey,
    ByAlias(Span),
    AsNewest,
}

pub(super) fn read_version(fields: &mut DefinitionReader, all_stds: &AllStds) -> Version {
    // CI only asks whether `alias` is in it, which Python can ask of a text or a list too.
    let searchable = if fields.is_other_without("alias") {
        Ok(())
    } else {
        fields.check_is_mapping()
    };
    let aliases = searchable.and_then(|()| match fields.get("alias") {
        None => Ok(Vec::new()),
        // `{a, b}` is a mapping, and CI searches its keys.
        Some(node) if node.as_map().is_some() => {
            Ok(node.pairs().iter().map(|pair| pair.key.clone()).collect())
        }
        Some(node) if node.as_text().is_some() || node.as_list().is_some() => {
            Ok(node.items().to_vec())
        }
        Some(node) => Err(fields.wrong_type("alias", node, "text or a list", "Put it in quotes.")),
    });
    Version {
        has_stds: fields.get("stds").is_some(),
        stds: all_stds.read_set(fields),
        aliases,
    }
}

pub(super) fn read_host_family(fields: &mut DefinitionReader, all_stds: &AllStds) -> HostFamily {
    let versions = read_table("compiler version", fields.get("versions"), |version| {
        if !is_numbered(&version.key()) {
            let message = format!("{} is not made of digits and dots", version.subject());
            version.reject(invalid(
                version.span(),
                message,
                "Number the version, and make the name its `alias`.",
            ));
        }
        read_version(version, all_stds)
    });
    HostFamily {
        name: fields.required("name"),
        container_tag: fields.required("container_tag"),
        exe: fields.required("exe"),
        names: (versions
            .iter()
            .map(|version| HostNames::read(fields, version)))
        .collect(),
        newest: newest(&versions, fields),
        versions,
    }
}

pub(super) fn read_device_compiler(fields: &mut DefinitionReader) -> DeviceCompiler {
    let is_nvcc = &*fields.key() == "nvcc";
    if !is_nvcc && &*fields.key() != "clang" {
        let message = format!("CI knows no version or standards for {}", fields.subject());
        fields.reject(invalid(fields.span(), message, "Use `nvcc` or `clang`."));
    }
    fields.expect_json("name");
    let name = fields.required_to_name("name");
    DeviceCompiler {
        name,
        exe: if is_nvcc {
            fields.key()
        } else {
            fields.required_to_name("exe")
        },
        is_nvcc,
    }
}

pub(crate) fn is_numbered(version: &str) -> bool {
    !version.is_empty()
        && version
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// `14.29` as `[14, 29]`.
pub(crate) fn version_parts(version: &str) -> Option<Vec<u64>> {
    version.split('.').map(|part| part.parse().ok()).collect()
}

fn newest(versions: &DefinitionTable<Version>, family: &DefinitionReader) -> Checked<Id<Version>> {
    let mut newest = None;
    for id in versions.ids() {
        let version = &versions[id];
        let parts = version_parts(&version.key).ok_or_else(|| {
            let message = format!(
                "version {} cannot be compared with the others",
                excerpt(&version.key)
            );
            invalid(
                version.span(),
                message,
                "Use numbers and dots, such as `'14.44'`.",
            )
        })?;
        if newest.as_ref().is_none_or(|(highest, _)| parts > *highest) {
            newest = Some((parts, id));
        }
    }
    let none = || {
        invalid(
            family.span(),
            format!("{} has no versions", family.subject()),
            "Add one under `versions`.",
        )
    };
    newest.map(|(_, id)| id).ok_or_else(none)
}

fn find_version(
    versions: &DefinitionTable<Version>,
    name: &Value,
) -> Checked<Option<(Id<Version>, Found)>> {
    if let Value::Text(key) = name
        && let Some(id) = versions.by_key(key)
    {
        return Ok(Some((id, Found::ByKey)));
    }
    for id in versions.ids() {
        let aliases = versions[id].aliases.as_ref().map_err(Clone::clone)?;
        if let Some(alias) = aliases.iter().find(|alias| alias.value.equals(name)) {
            return Ok(Some((id, Found::ByAlias(alias.span))));
        }
    }
    Ok(None)
}

pub(super) fn find_toolkit(
    toolkits: &DefinitionTable<Toolkit>,
    name: &Node,
) -> Checked<Option<(Id<Toolkit>, Found)>> {
    find_version(toolkits, &name.value)
}

/// `gcc12` as `("gcc", "12")`, `nvhpc-prev` as `("nvhpc", "prev")`. `gcc-12` keeps its hyphen.
pub fn split_host(name: &str) -> Option<(&str, &str)> {
    let (family, suffix) = name.split_at(
        name.find(|c: char| c.is_ascii_digit() || c == '-')
            .unwrap_or(name.len()),
    );
    // A block scalar ends in a line break, which CI's pattern lets through.
    let suffix = suffix.strip_suffix('\n').unwrap_or(suffix);
    match suffix.strip_prefix('-') {
        Some(version) if is_numbered(version) => Some((family, suffix)),
        Some(alias) => (!alias.is_empty()).then_some((family, alias)),
        None => (suffix.is_empty() || is_numbered(suffix)).then_some((family, suffix)),
    }
}

pub(super) fn find_host(
    hosts: &DefinitionTable<HostFamily>,
    name: &str,
) -> Checked<Option<(Host, Found)>> {
    let Some((family, suffix)) =
        split_host(name).and_then(|(family, suffix)| Some((hosts.by_key(family)?, suffix)))
    else {
        return Ok(None);
    };
    let versions = &hosts[family].versions;
    let found = if suffix.is_empty() {
        Some((hosts[family].newest.clone()?, Found::AsNewest))
    } else if let Some(version) = versions.by_key(suffix) {
        Some((version, Found::ByKey))
    } else {
        // CI reads the aliases of every version, even after a match.
        if let Some(fault) = versions
            .iter()
            .find_map(|version| version.aliases.as_ref().err())
        {
            return Err(fault.clone());
        }
        find_version(versions, &Value::Text(suffix.into()))?
    };
    Ok(found.map(|(version, found)| (Host { family, version }, found)))
}
