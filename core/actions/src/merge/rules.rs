//! Reads the checks that a branch requires, from GitHub's answers or an exported ruleset.

use fanout_syntax::{Checked, Code, Diagnostic, Source, Span};
use serde::Deserialize;

use crate::pattern::FilterPattern;
use crate::run::ActionsJob;

/// The id of the app that reports the checks of jobs.
const GITHUB_ACTIONS: i64 = 15368;

/// What must pass before a pull request merges into the default branch.
#[derive(Clone, Debug, Default)]
pub struct MergeRules {
    pub checks: Vec<RequiredCheck>,
    pub has_queue: bool,
}

#[derive(Clone, Debug)]
pub struct RequiredCheck {
    pub name: String,
    /// The app that must report it, unless any may.
    pub(super) app: Option<i64>,
    /// Where the rules name it.
    pub span: Span,
}

impl RequiredCheck {
    pub(crate) fn is_of_actions(&self) -> bool {
        self.app == Some(GITHUB_ACTIONS)
    }

    pub(crate) fn is_of_another_app(&self) -> bool {
        self.app.is_some() && !self.is_of_actions()
    }
}

#[derive(Deserialize)]
struct Rule {
    r#type: String,
    parameters: Option<Parameters>,
}

#[derive(Deserialize)]
struct Parameters {
    #[serde(default)]
    required_status_checks: Vec<Check>,
}

#[derive(Deserialize)]
struct Check {
    context: String,
    #[serde(alias = "app_id")]
    integration_id: Option<i64>,
}

/// An exported ruleset, a branch, or a branch's protection alone.
#[derive(Deserialize)]
#[serde(expecting = "a list of rules, a ruleset or a branch")]
struct RulesObject {
    rules: Option<Vec<Rule>>,
    target: Option<String>,
    enforcement: Option<String>,
    conditions: Option<Conditions>,
    protected: Option<bool>,
    protection: Option<Box<RulesObject>>,
    required_status_checks: Option<ProtectedChecks>,
}

#[derive(Deserialize)]
struct Conditions {
    ref_name: Option<RefNames>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RefNames {
    include: Vec<String>,
    exclude: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ProtectedChecks {
    enforcement_level: String,
    contexts: Vec<String>,
    checks: Vec<Check>,
}

impl MergeRules {
    /// The rules that a JSON text has for the default branch. A ruleset that is switched off, or
    /// is for other refs, says nothing of it.
    pub fn read(source: &Source, branch: &str) -> Checked<Option<Self>> {
        let json = source.text.trim_start_matches('\u{feff}');
        let refuse = |error: serde_json::Error| {
            let message = error.to_string();
            let problem = message.split(" at line ").next().unwrap_or_default();
            invalid(source, error.line(), error.column(), problem)
        };
        let mut rules = Self::default();
        if json.trim_start().starts_with('[') {
            rules.add_rules(serde_json::from_str(json).map_err(refuse)?, source);
            return Ok(Some(rules));
        }
        let object: RulesObject = serde_json::from_str(json).map_err(refuse)?;
        if object.rules.is_some() {
            if !object.applies_to(branch) {
                return Ok(None);
            }
            rules.add_rules(object.rules.unwrap_or_default(), source);
            return Ok(Some(rules));
        }
        let protected = match object.protection {
            Some(protection) => protection.required_status_checks,
            None if object.protected.is_some() || object.required_status_checks.is_some() => {
                object.required_status_checks
            }
            None => return Err(invalid(source, 1, 1, "it has no `rules` or `protection`")),
        };
        if let Some(protected) = protected.filter(|checks| checks.enforcement_level != "off") {
            let named = protected.contexts.into_iter().map(|context| Check {
                context,
                integration_id: None,
            });
            rules.add_checks(protected.checks.into_iter().chain(named), source);
        }
        Ok(Some(rules))
    }

    /// Whether the row's own name is a required check.
    pub fn requires(&self, row: &ActionsJob) -> bool {
        (self.checks.iter()).any(|check| check.name == row.name && !check.is_of_another_app())
    }

    /// Adds the rules of another source. GitHub enforces them all.
    pub fn extend(&mut self, other: Self) {
        self.has_queue |= other.has_queue;
        other.checks.into_iter().for_each(|check| self.add(check));
    }

    pub(super) fn add(&mut self, check: RequiredCheck) {
        match self.checks.iter_mut().find(|old| old.name == check.name) {
            Some(old) => old.app = old.app.or(check.app),
            None => self.checks.push(check),
        }
    }

    fn add_rules(&mut self, rules: Vec<Rule>, source: &Source) {
        for rule in rules {
            self.has_queue |= rule.r#type == "merge_queue";
            if let Some(parameters) = rule.parameters {
                self.add_checks(parameters.required_status_checks, source);
            }
        }
    }

    fn add_checks(&mut self, checks: impl IntoIterator<Item = Check>, source: &Source) {
        // A ruleset's own name comes earlier, and is often that of its check.
        let from = source.text.find("\"context").unwrap_or(0);
        for check in checks {
            let quoted = serde_json::Value::from(&*check.context).to_string();
            let place = source.text[from..].find(&quoted);
            let range = place.map_or(from..from, |at| from + at..from + at + quoted.len());
            self.add(RequiredCheck {
                name: check.context,
                // GitHub writes -1 for a check that any app may report.
                app: check.integration_id.filter(|&app| app > 0),
                span: Span::new(source.id, range),
            });
        }
    }
}

impl RulesObject {
    fn applies_to(&self, branch: &str) -> bool {
        let full = format!("refs/heads/{branch}");
        let takes = |pattern: &String| {
            matches!(&**pattern, "~ALL" | "~DEFAULT_BRANCH")
                || FilterPattern::new(pattern).is_ok_and(|pattern| pattern.matches(&full))
        };
        let names = self
            .conditions
            .as_ref()
            .and_then(|all| all.ref_name.as_ref());
        self.enforcement.as_deref() == Some("active")
            && self.target.as_deref().is_none_or(|kind| kind == "branch")
            && names.is_some_and(|names| {
                names.include.iter().any(takes) && !names.exclude.iter().any(takes)
            })
    }
}

fn invalid(source: &Source, line: usize, column: usize, problem: &str) -> Box<Diagnostic> {
    let line = source.line(line.max(1) as u32).unwrap_or_default().range();
    let mut at = (line.start + column.saturating_sub(1)).min(line.end);
    while !source.text.is_char_boundary(at) {
        at -= 1;
    }
    Box::new(Diagnostic::new(
        Code::InvalidRules,
        Span::new(source.id, at..at),
        format!("these are not a branch's rules: {problem}"),
        "Give an exported ruleset, or GitHub's answer to `rules/branches/BRANCH` or `branches/BRANCH`.",
    ))
}
