//! The steps that give a job's tags their values.

use fanout_syntax::{counted, excerpt};

use super::{StdGrid, Step, StepKind};
use crate::expand::{Config, Named, StdKeyword, TagAxis};
use crate::matrix::{Found, Matrix, Tag};

pub fn default_step(matrix: &Matrix, axis: &TagAxis) -> Option<Step> {
    let text = format!(
        "{} is not given, so it defaults to {}.",
        excerpt(&matrix.tags[axis.tag].key),
        excerpt(&axis.node.value.flow())
    );
    axis.key.is_none().then_some(Step {
        kind: StepKind::Default,
        text,
        span: axis.node.span,
    })
}

pub(super) fn cross_step(config: Config, axis: &TagAxis) -> Option<Step> {
    let value = &axis
        .choice(config.combination.ordinal)
        .filter(|_| axis.choices.len() > 1)?
        .value;
    let text = format!(
        "{} lists {}; this job takes {}.",
        excerpt(&config.matrix.tags[axis.tag].key),
        counted(axis.choices.len(), "value"),
        excerpt(&value.text)
    );
    Some(Step {
        kind: StepKind::Cross,
        text,
        span: value.node.span,
    })
}

pub fn alias_step(config: Config, tag: Tag) -> Option<Step> {
    let choice = config.written(tag)?;
    let (matrix, written) = (config.matrix, excerpt(&choice.value.text));
    let (text, span) = match choice.names {
        Named::Toolkit(id, Found::ByAlias(span)) => (
            format!("{written} is an alias of CTK {}.", matrix.toolkits[id].key),
            span,
        ),
        Named::Host(host, Found::ByAlias(span)) => (
            format!("{written} is an alias of {}.", matrix.host_label(host)),
            span,
        ),
        Named::Host(host, Found::AsNewest) => (
            format!(
                "{written} alone means its newest version, {}.",
                matrix.host_label(host)
            ),
            matrix.host(host).1.span(),
        ),
        _ => return None,
    };
    Some(Step {
        kind: StepKind::Alias,
        text,
        span,
    })
}

pub fn sm_step(config: Config) -> Option<Step> {
    let (gpu, sm) = (
        config.gpu()?,
        config
            .value(Tag::Sm)
            .filter(|_| config.combination.sm.is_some())?,
    );
    Some(Step {
        kind: StepKind::Sm,
        text: format!("`sm: gpu` takes the SM of the {}, {}.", gpu.name, sm.text),
        span: sm.node.span,
    })
}

pub fn std_steps(config: Config) -> Vec<Step> {
    let step = |(text, span)| Step {
        kind: StepKind::Std,
        text,
        span,
    };
    let (Some(written), Some(std)) = (
        config.written(Tag::Std).map(|choice| &choice.value),
        config.text(Tag::Std),
    ) else {
        return Vec::new();
    };
    let (Some(keyword), Some(grid)) = (
        written.node.as_text().and_then(StdKeyword::named),
        StdGrid::of(config),
    ) else {
        return vec![step((
            format!("`std` is {}, which CI passes on unchecked.", excerpt(std)),
            written.node.span,
        ))];
    };
    let takes = match keyword {
        StdKeyword::All => "takes each; this job has",
        StdKeyword::Min => "takes the lowest,",
        StdKeyword::Max => "takes the highest,",
        StdKeyword::MinMax => "takes the lowest and the highest; this job has",
    };
    let choice = format!(
        "Toolkit, compilers and project all allow {}. `{}` {takes} C++{std}.",
        grid.common_stds(),
        written.text
    );
    grid.vetoes()
        .chain([(choice, written.node.span)])
        .map(step)
        .collect()
}
