//! The forms of runner labels and image names.

use std::rc::Rc;

use fanout_syntax::{Checked, Node, Span, excerpt, listed};

use super::definition_reader::invalid;
use super::{Dialect, Gpu, top_level};

#[derive(Clone)]
enum LabelPiece {
    Text(String),
    Os,
    Cpu,
    Gpu(fn(&Gpu) -> &str),
}

const PLACEHOLDERS: [(&str, LabelPiece); 7] = [
    ("os", LabelPiece::Os),
    ("cpu", LabelPiece::Cpu),
    ("gpu_runner", LabelPiece::Gpu(|gpu| &gpu.runner)),
    ("gpu_count", LabelPiece::Gpu(|gpu| &gpu.count.text)),
    (
        "gpu_testing",
        LabelPiece::Gpu(|gpu| if gpu.testing { "-testing" } else { "" }),
    ),
    ("gpu_name", LabelPiece::Gpu(|gpu| &gpu.name)),
    ("gpu_id", LabelPiece::Gpu(|gpu| &gpu.runner_id)),
];
const CPU_PLACEHOLDERS: usize = 2;

pub struct RunnerTemplate(Vec<LabelPiece>);

impl RunnerTemplate {
    pub fn write(&self, out: &mut String, os: &str, cpu: &str, gpu: Option<&Gpu>) {
        for piece in &self.0 {
            out.push_str(match piece {
                LabelPiece::Text(text) => text,
                LabelPiece::Os => os,
                LabelPiece::Cpu => cpu,
                LabelPiece::Gpu(field) => gpu.map_or("", field),
            });
        }
    }

    fn parse(template: &str, span: Span, placeholders: &[(&str, LabelPiece)]) -> Checked<Self> {
        let mut pieces = Vec::new();
        let mut rest = template;
        while let Some(at) = rest.find(['{', '}']) {
            let (text, braced) = rest.split_at(at);
            if braced.starts_with("{{") || braced.starts_with("}}") {
                pieces.push(LabelPiece::Text(rest[..=at].into()));
                rest = &braced[2..];
                continue;
            }
            let end = braced.find('}').map_or(braced.len(), |close| close + 1);
            let name = braced[..end]
                .strip_prefix('{')
                .and_then(|name| name.strip_suffix('}'));
            let Some((_, piece)) = placeholders.iter().find(|(known, _)| Some(*known) == name)
            else {
                let known = listed(
                    placeholders.iter().map(|(name, _)| format!("`{{{name}}}`")),
                    "or",
                );
                let message = format!(
                    "unknown placeholder {} in a runner label",
                    excerpt(&braced[..end])
                );
                return Err(invalid(span, message, format!("Use {known}.")));
            };
            pieces.extend([LabelPiece::Text(text.into()), piece.clone()]);
            rest = &braced[end..];
        }
        pieces.push(LabelPiece::Text(rest.into()));
        pieces.retain(|piece| !matches!(piece, LabelPiece::Text(text) if text.is_empty()));
        Ok(Self(pieces))
    }
}

pub struct Labels {
    pub cpu_runner: Checked<RunnerTemplate>,
    pub gpu_runner: Checked<RunnerTemplate>,
    /// All of an image's name that comes before the compiler and the toolkit.
    pub image_prefix: Checked<String>,
}

impl Labels {
    pub(super) fn read(root: &Node, dialect: &Dialect) -> Self {
        Self {
            cpu_runner: read_template(
                root,
                "cpu",
                "{os}-{cpu}-cpu16",
                &PLACEHOLDERS[..CPU_PLACEHOLDERS],
            ),
            gpu_runner: read_template(root, "gpu", dialect.gpu_runner, &PLACEHOLDERS),
            image_prefix: read_image_prefix(root, dialect),
        }
    }
}

fn read_template(
    root: &Node,
    key: &str,
    default: &str,
    placeholders: &[(&str, LabelPiece)],
) -> Checked<RunnerTemplate> {
    let labels = root.get("runner_labels");
    if let Some(labels) = labels.filter(|labels| labels.as_map().is_none()) {
        return Err(invalid(
            labels.span,
            "`runner_labels` must be a mapping",
            "Give it `cpu` and `gpu`, or remove it.",
        ));
    }
    let Some(node) = labels.and_then(|labels| labels.get(key)) else {
        return RunnerTemplate::parse(default, root.span, placeholders);
    };
    let not_text = || {
        invalid(
            node.span,
            format!("`runner_labels.{key}` must be text"),
            "Put it in quotes.",
        )
    };
    RunnerTemplate::parse(
        node.as_text().ok_or_else(not_text)?,
        node.span,
        placeholders,
    )
}

fn read_image_prefix(root: &Node, dialect: &Dialect) -> Checked<String> {
    let version = top_level(root, "devcontainer_version")?.value.to_text();
    let image = root
        .get("devcontainer_image")
        .map_or(Rc::from("rapidsai/devcontainers"), |node| {
            node.value.to_text()
        });
    let drops_version = dialect.image_version_is_optional
        && root
            .get("devcontainer_image_includes_version")
            .is_some_and(|node| !node.value.truthy());
    Ok(if drops_version {
        format!("{image}:")
    } else {
        format!("{image}:{version}-")
    })
}
