//! The `std` keywords.

use fanout_syntax::{Checked, Code, Diagnostic, excerpt, listed};

use super::Config;
use crate::matrix::{StdSet, Tag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StdKeyword {
    All,
    Min,
    Max,
    MinMax,
}

impl StdKeyword {
    pub const NAMES: [(&str, Self); 4] = [
        ("all", Self::All),
        ("min", Self::Min),
        ("max", Self::Max),
        ("minmax", Self::MinMax),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, keyword)| *keyword)
    }

    fn choose(self, common: u64) -> u64 {
        let (lowest, highest) = (
            common & common.wrapping_neg(),
            common.checked_ilog2().map_or(0, |place| 1 << place),
        );
        match self {
            Self::All => common,
            Self::Min => lowest,
            Self::Max => highest,
            Self::MinMax => lowest | highest,
        }
    }
}

/// A definition whose `stds` limit the standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StdConstraint {
    Matrix,
    Toolkit,
    Host,
    Device,
    Project,
}

impl StdConstraint {
    pub(crate) const ALL: [Self; 5] = [
        Self::Matrix,
        Self::Toolkit,
        Self::Host,
        Self::Device,
        Self::Project,
    ];

    pub(crate) fn stds(self, config: Config) -> Checked<StdSet> {
        let lacks = |tag| config.entry.axis(tag).is_none();
        let all = || config.matrix.all_stds.set.clone();
        match self {
            Self::Matrix => all(),
            Self::Toolkit if lacks(Tag::Ctk) => all(),
            Self::Host if lacks(Tag::Cxx) => all(),
            Self::Device if lacks(Tag::Cudacxx) => all(),
            Self::Toolkit => config.matrix.toolkits[config.combination.toolkit]
                .stds
                .clone(),
            Self::Host => config
                .check_host()
                .and_then(|()| config.host().1.stds.clone()),
            Self::Device => config.device_stds(),
            Self::Project => config.project().stds.clone(),
        }
    }

    /// The name of this source of standards, as an entry would write it.
    pub(crate) fn name(self, config: Config) -> String {
        match self {
            Self::Matrix => "all_stds".into(),
            Self::Toolkit => format!(
                "CTK {}",
                config.matrix.toolkits[config.combination.toolkit].key
            ),
            Self::Host => config.matrix.host_key(config.combination.host),
            Self::Device => config
                .device()
                .map(|device| device.name.to_string())
                .unwrap_or_default(),
            Self::Project => config.project().key.to_string(),
        }
    }
}

/// The standards that keep another spelling than that of `all_stds`. Python's intersection takes
/// its members from the smaller set, and from the later one on a tie.
pub(super) fn respelt_stds(config: Config) -> u64 {
    let sets = StdConstraint::ALL
        .iter()
        .filter_map(|constraint| constraint.stds(config).ok());
    let (_, respelt) = sets.fold((u64::MAX, 0), |(common, respelt), set| {
        let is_smaller = set.size <= common.count_ones() as usize;
        (
            common & set.bits,
            if is_smaller { set.respelt } else { respelt },
        )
    });
    respelt
}

/// The places in `all_stds` that the combination's keyword picks, as bits; none without a keyword.
pub(super) fn choose_stds(config: Config) -> Checked<Option<u64>> {
    let Some(written) = config.written(Tag::Std).map(|choice| &choice.value) else {
        return Ok(None);
    };
    let Some(keyword) = written.node.as_text().and_then(StdKeyword::named) else {
        return Ok(None);
    };
    let fail = |message, help| Diagnostic::new(Code::NoCommonStd, written.node.span, message, help);
    let project = config.project();
    if project.stds.is_err() && project.pair.value.get("stds").is_none() {
        let message = format!(
            "`std: {}` has nothing to choose from: project {} has no `stds`",
            written.text,
            excerpt(&project.key)
        );
        let error = fail(
            message,
            "Remove `std`, or move this project to an entry of its own.",
        );
        return Err(error
            .with_related(project.span(), "defined without `stds`")
            .into());
    }
    let common = StdConstraint::ALL
        .iter()
        .try_fold(u64::MAX, |common, constraint| {
            constraint.stds(config).map(|set| common & set.bits)
        })?;
    if common != 0 {
        return Ok(Some(keyword.choose(common)));
    }
    let all = StdConstraint::Matrix.stds(config)?;
    let (mut names, mut related) = (Vec::new(), Vec::new());
    for constraint in [
        StdConstraint::Toolkit,
        StdConstraint::Host,
        StdConstraint::Project,
    ] {
        let set = constraint.stds(config)?;
        if set.bits != all.bits || all.bits == 0 {
            let stds = listed(
                config.matrix.all_stds.select(set.bits).map(|std| &std.text),
                "and",
            );
            names.push(format!(
                "{} ({})",
                excerpt(&constraint.name(config)),
                if stds.is_empty() { "none" } else { &stds }
            ));
            related.push((
                set.span,
                format!("the standards of {}", excerpt(&constraint.name(config))),
            ));
        }
    }
    let message = format!(
        "`std: {}` finds no standard that suits {}",
        written.text,
        listed(names, "and")
    );
    Err(Diagnostic {
        related,
        ..fail(
            message,
            "Choose a compiler or toolkit that has one of the project's standards.",
        )
    }
    .into())
}
