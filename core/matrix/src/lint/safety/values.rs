//! Fixes whose form or safety depends on what stands around their value.

use fanout_syntax::{Code, Edit, Fix, Node, SourceId, Style, read_yaml, yaml_quote};

use super::{Site, for_each_node};
use crate::matrix::{EXCLUDE, Tag, split_host};
use crate::workspace::Workspace;

/// The fix, made a guess or withdrawn where its surroundings make it unsafe.
pub(super) fn reviewed(workspace: &Workspace, code: Code, site: Site, fix: Fix) -> Option<Fix> {
    let text = &workspace.source(site.node.span.source).text;
    let before = text[..site.node.span.range().start].trim_end_matches(' ');
    // An alias may use an anchored value in another role, and a tag may not suit the new value.
    let previous_word = before
        .rsplit([' ', '\n', '[', '{', ','])
        .next()
        .unwrap_or_default();
    let fix = fix.safe_if(!previous_word.starts_with(['&', '!']));
    let written = site.node.as_text().unwrap_or_default();
    let makes_list = fix
        .edits
        .first()
        .is_some_and(|edit| edit.text.starts_with('['));
    Some(match code {
        _ if makes_list && site.is_in_list() => return into_parent_list(site, fix),
        Code::InvalidWorkflow => {
            let starts_line = before.ends_with(['\n', '\r']);
            let is_in_braces = site
                .parent
                .is_some_and(|parent| parent.style == Style::Flow);
            if starts_line && !is_in_braces {
                fix
            } else {
                in_list(site.node).safe_if(fix.safe)
            }
        }
        // In a list, `75 80` may be two items that lack their comma.
        Code::MalformedSm => fix.safe_if(!site.is_in_list() || !written.contains([' ', ','])),
        Code::NumberChanged => fix.safe_if(!is_named_as_changed(workspace, site)),
        Code::UnknownDeviceCompiler | Code::DeadExclusion => keeping_version(workspace, site, fix),
        _ => fix,
    })
}

/// The scalar once the fix is applied, if the fix stays within it.
pub(super) fn new_text(workspace: &Workspace, node: &Node, fix: &Fix) -> Option<String> {
    let mut text = workspace.slice(node.span).to_string();
    fix.extent().filter(|extent| node.span.contains(*extent))?;
    for edit in fix.edits.iter().rev() {
        let (range, start) = (edit.span.range(), node.span.range().start);
        text.replace_range(range.start - start..range.end - start, &edit.text);
    }
    let read = read_yaml(&text, SourceId::default()).ok();
    let scalar = read.and_then(|document| document.root.as_text().map(String::from));
    Some(scalar.unwrap_or(text))
}

/// `[msvc gcc]` becomes `[msvc, gcc]`, and not a list in a list.
fn into_parent_list(site: Site, fix: Fix) -> Option<Fix> {
    let items = fix.edits[0].text.strip_prefix('[')?.strip_suffix(']')?;
    let is_in_brackets = site.parent?.style == Style::Flow;
    is_in_brackets
        .then(|| Fix::replace(format!("Change to {items}"), site.node.span, items).guess())
}

fn in_list(node: &Node) -> Fix {
    let edit = |span, text: &str| Edit {
        span,
        text: text.into(),
    };
    Fix {
        title: "Make it a list".into(),
        edits: vec![
            edit(node.span.at_start(), "["),
            edit(node.span.at_end(), "]"),
        ],
        safe: true,
    }
}

/// Whether the site is a key such as `14.50`, and an entry relies on its being `14.5`.
fn is_named_as_changed(workspace: &Workspace, site: Site) -> bool {
    let pairs = site.parent.map_or(&[][..], Node::pairs);
    if !pairs.iter().any(|pair| pair.key.span == site.node.span) {
        return false;
    }
    let (changed, mut is_named) = (site.node.value.to_text(), false);
    for input in workspace.inputs() {
        for_each_node(input, &mut |node, _| {
            is_named |= node.as_text().is_some_and(|text| text.ends_with(&*changed));
        });
    }
    is_named
}

/// `cudacxx: nvcc12.0` takes its version from another tag. Unless that tag gives the same one,
/// leaving the version out would make another job.
fn keeping_version(workspace: &Workspace, site: Site, fix: Fix) -> Fix {
    let matrix = &workspace.matrix;
    let written = site.node.as_text().and_then(split_host);
    let Some((device, version)) = written.filter(|(device, version)| {
        !version.is_empty() && matrix.device_compilers.by_key(device).is_some()
    }) else {
        return fix;
    };
    let (tag, value) = match device {
        "nvcc" => (Tag::Ctk, version.to_string()),
        _ => (Tag::Cxx, format!("{device}{version}")),
    };
    let has_version = |item: &Node| match tag {
        Tag::Ctk => {
            *item.value.to_text() == *version
                || matrix
                    .toolkit_named(item)
                    .is_ok_and(|(id, _)| *matrix.toolkits[id].key == *version)
        }
        _ => matrix
            .host_named(item)
            .is_ok_and(|(host, _)| matrix.host_key(host) == value),
    };
    let Some(entry) = site.parent.filter(|parent| parent.as_map().is_some()) else {
        return fix.guess();
    };
    // An exclusion has no defaults.
    let is_rule = workspace
        .workflow(EXCLUDE)
        .is_some_and(|rules| rules.node.span.contains(entry.span));
    let default = matrix
        .tags
        .by_key(tag.name())
        .and_then(|id| matrix.tags[id].default.as_ref());
    let given = entry.get(tag.name());
    let effective = given.or(default.filter(|_| !is_rule));
    if effective.is_some_and(|value| value.items().iter().all(has_version)) {
        return fix;
    }
    if given.is_some() || entry.style != Style::Flow {
        return fix.guess();
    }
    let both = format!(
        "{}, {}: {}",
        yaml_quote(device),
        tag.name(),
        yaml_quote(&value)
    );
    Fix::replace(format!("Change to {both}"), site.node.span, both).guess()
}
