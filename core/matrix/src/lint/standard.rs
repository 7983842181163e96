//! CI checks `std` only when it is a keyword. Anything else goes to the build as it is.

use fanout_syntax::{Code, Fix, Span, Style, Value, Vocabulary, excerpt, listed, replace_text};
use rustc_hash::FxHashSet;

use super::findings::{Finding, Findings, running_configs, running_entries};
use crate::expand::{Config, StdConstraint, StdKeyword};
use crate::matrix::{Matrix, Printed, Tag};
use crate::plan::Plan;

pub(super) fn check(plan: &Plan, findings: &mut Findings) {
    let matrix = plan.matrix();
    // This comes first, so that a place that gets its warning gets no note as well.
    let evading = check_evasion(plan, findings);
    for axis in running_entries(plan).filter_map(|entry| entry.axis(Tag::Std)) {
        for std in axis.choices.iter().map(|choice| &choice.value) {
            let is_listed = matrix
                .all_stds
                .place_of(&std.node)
                .is_some_and(|place| matrix.all_stds.values[place].text == std.text);
            if is_listed || std.node.as_text().and_then(StdKeyword::named).is_some() {
                continue;
            }
            if matches!(std.node.value, Value::Int(_)) {
                findings.add(Code::StdNotListed, std.node.span, || Finding {
                    message: format!("C++{} is not in `all_stds`", std.text),
                    help: "Make sure that the compiler and the project support it.".into(),
                    fix: None,
                });
            } else if !is_quoted_number(std) {
                findings.add(Code::InvalidStd, std.node.span, || invalid(matrix, std));
            } else if !evading.contains(&std.node.span) {
                findings.add(Code::QuotedStd, std.node.span, || invalid(matrix, std));
            }
        }
    }
    running_configs(plan)
        .filter(|config| config.combination.std.is_none())
        .for_each(|config| check_support(config, findings));
}

/// CI passes `'20'` to the build just as it does `20`.
fn is_quoted_number(std: &Printed) -> bool {
    std.node
        .as_text()
        .is_some_and(|text| text.len() == 2 && text.parse::<u8>().is_ok_and(|number| number >= 10))
}

/// Warns of each quoted standard that an exclusion would have matched as a number, and gives their places.
fn check_evasion(plan: &Plan, findings: &mut Findings) -> FxHashSet<Span> {
    let mut evading = FxHashSet::default();
    for occurrences in plan
        .occurrences
        .raw
        .chunk_by(|a, b| a.combination == b.combination)
    {
        let config = plan.config(occurrences[0].combination);
        let Some(std) = config.value(Tag::Std).filter(|std| is_quoted_number(std)) else {
            continue;
        };
        let jobs: Vec<_> = occurrences
            .iter()
            .map(|occurrence| occurrence.job)
            .collect();
        if let Some(rule) = plan
            .rules
            .iter()
            .find(|rule| rule.is_evaded_by_quoted_std(config, &jobs))
        {
            evading.insert(std.node.span);
            let related = (rule.node.span, "the exclusion that it evades");
            findings.add_related(Code::InvalidStd, std.node.span, related, || {
                // Without the quotes the jobs are gone, and the author may want them.
                let finding = invalid(plan.matrix(), std);
                Finding {
                    fix: finding.fix.map(Fix::guess),
                    ..finding
                }
            });
        }
    }
    evading
}

fn check_support(config: Config, findings: &mut Findings) {
    let Some((std, place)) = config
        .value(Tag::Std)
        .and_then(|std| Some((std, place_of(config.matrix, std)?)))
    else {
        return;
    };
    let lacks = |constraint: &StdConstraint| {
        // Clang CUDA compiles the device code itself, so the toolkit's nvcc has no say.
        let counts = *constraint != StdConstraint::Toolkit || config.uses_nvcc();
        counts && !constraint.stds(config).is_ok_and(|stds| stds.has(place))
    };
    let Some(constraint) = [
        StdConstraint::Host,
        StdConstraint::Toolkit,
        StdConstraint::Project,
    ]
    .into_iter()
    .find(lacks) else {
        return;
    };
    let stds = constraint.stds(config);
    let related = (
        stds.as_ref()
            .map_or_else(|fault| fault.span, |stds| stds.span),
        "the standards that it has",
    );
    findings.add_related(
        Code::UnsupportedStd,
        config.span_of(Tag::Std),
        related,
        || {
            let message = format!(
                "{} does not support C++{}",
                excerpt(&constraint.name(config)),
                std.text
            );
            if stds.is_err() {
                return Finding {
                    message,
                    help: "Remove `std`: it has no `stds` at all.".into(),
                    fix: None,
                };
            }
            let fix = config
                .given(Tag::Std)
                .and_then(|node| replace_text(node, "max"))
                .map(Fix::guess);
            Finding {
                message,
                help: "Use `'max'` or `'all'`, which choose among the supported standards.".into(),
                fix,
            }
        },
    );
}

/// The place in `all_stds` of the standard that the build is asked for, in quotes or not.
fn place_of(matrix: &Matrix, std: &Printed) -> Option<usize> {
    let by_text = || {
        matrix
            .all_stds
            .values
            .iter()
            .position(|known| known.text == std.text)
    };
    matrix.all_stds.place_of(&std.node).or_else(by_text)
}

fn invalid(matrix: &Matrix, std: &Printed) -> Finding {
    let keywords = StdKeyword::NAMES.map(|(name, _)| name);
    let choices = matrix
        .all_stds
        .values
        .iter()
        .map(|std| &*std.text)
        .chain(keywords);
    let help = format!("Use {}.", listed(choices.map(excerpt), "or"));
    if std.node.is_null() {
        return Finding {
            message: "`std` is left blank, so CI passes `-std \"None\"`".into(),
            help,
            fix: None,
        };
    }
    let lowered = std.text.to_ascii_lowercase();
    let mut prefixes = ["c++", "cxx", "cpp", "std"].into_iter();
    let number = prefixes.find_map(|prefix| lowered.strip_prefix(prefix));
    let number = number.unwrap_or(&lowered).trim_end_matches(".0");
    if number.len() == 2
        && !number.starts_with('0')
        && number.bytes().all(|byte| byte.is_ascii_digit())
    {
        let fix = (!matches!(std.node.style, Style::Alias | Style::Block))
            .then(|| Fix::replace(format!("Change to {number}"), std.node.span, number));
        let message = format!(
            "`std` is {} here, not the whole number {number}",
            excerpt(&std.node.value.flow())
        );
        return Finding {
            message,
            help: format!("Write `{number}`, without quotes."),
            fix,
        };
    }
    let fix = match Vocabulary::of(keywords).respelt(&std.text) {
        Some(keyword) => replace_text(&std.node, keyword),
        None => ["latest", "newest"]
            .contains(&&*lowered)
            .then(|| replace_text(&std.node, "max").map(Fix::guess))
            .flatten(),
    };
    Finding {
        message: format!("{} is no standard and no keyword", excerpt(&std.text)),
        help,
        fix,
    }
}
