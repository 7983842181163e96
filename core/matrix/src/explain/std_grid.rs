//! Who allows which C++ standard.

use fanout_syntax::{Span, listed};

use crate::expand::{Config, StdConstraint};
use crate::matrix::Tag;

pub struct StdGrid {
    /// The columns: `all_stds`, lowest first.
    pub stds: Vec<String>,
    pub rows: Vec<StdRow>,
    /// For each standard, whether every row allows it.
    pub common: Vec<bool>,
    /// The column that this job builds, if it names one of them.
    pub chosen: Option<usize>,
}

pub struct StdRow {
    /// Toolkit, Host compiler, Device compiler or Project.
    pub kind: &'static str,
    pub name: String,
    pub allows: Vec<bool>,
    pub span: Span,
}

impl StdGrid {
    /// None for a project that has no `stds`.
    pub fn of(config: Config) -> Option<Self> {
        let all = &config.matrix.all_stds;
        let constraints = [
            ("Toolkit", StdConstraint::Toolkit),
            ("Host compiler", StdConstraint::Host),
            ("Device compiler", StdConstraint::Device),
            ("Project", StdConstraint::Project),
        ];
        let row = |(kind, constraint): (_, StdConstraint)| {
            let set = constraint.stds(config).ok()?;
            Some(StdRow {
                kind,
                name: constraint.name(config),
                allows: (0..all.values.len()).map(|place| set.has(place)).collect(),
                span: set.span,
            })
        };
        let rows: Vec<_> = constraints.into_iter().map(row).collect::<Option<_>>()?;
        Some(Self {
            stds: all.values.iter().map(|std| std.text.to_string()).collect(),
            common: (0..all.values.len())
                .map(|place| rows.iter().all(|row| row.allows[place]))
                .collect(),
            chosen: config
                .value(Tag::Std)
                .and_then(|std| all.place_of(&std.node)),
            rows,
        })
    }

    /// Such as "C++17 and C++20".
    pub fn common_stds(&self) -> String {
        self.name(&self.common, true)
    }

    /// For each row that lacks a standard, a sentence and its place.
    pub fn vetoes(&self) -> impl Iterator<Item = (String, Span)> {
        let mut spans = Vec::new();
        // The device compiler borrows the list of the toolkit or of the host compiler.
        let own = self.rows.iter().filter(move |row| {
            !spans.contains(&row.span) && {
                spans.push(row.span);
                true
            }
        });
        own.filter(|row| row.allows.contains(&false)).map(|row| {
            (
                format!("{} rules out {}.", row.name, self.name(&row.allows, false)),
                row.span,
            )
        })
    }

    fn name(&self, flags: &[bool], wanted: bool) -> String {
        listed(
            self.stds
                .iter()
                .zip(flags)
                .filter(|(_, flag)| **flag == wanted)
                .map(|(std, _)| format!("C++{std}")),
            "and",
        )
    }
}
