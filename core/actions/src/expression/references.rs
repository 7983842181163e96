//! The values that an expression names, and what it does with each.

use github_actions_expressions::call::Function;
use github_actions_expressions::op::BinOp;

use super::{Expression, Term};
use crate::datum::Datum;

/// A value such as `needs.plan.outputs.big`.
pub(crate) struct Reference {
    /// The context and the keys under it. A key that is computed is `*`.
    pub(crate) keys: Vec<String>,
    pub(crate) usage: Usage,
}

pub(crate) enum Usage {
    /// Only its truth counts.
    Tested,
    /// It stands beside this literal in `==` or `!=`.
    Compared(Datum),
    Other,
}

impl Expression {
    /// `is_condition` says that only the truth of the whole counts, as in an `if`.
    pub(crate) fn references(&self, is_condition: bool) -> Vec<Reference> {
        let mut found = Vec::new();
        self.root.collect(tested_if(is_condition), &mut found);
        found
    }

    /// Whether it gives `true` or `false` in every run. `is_flag` says so of a value that it names.
    pub(crate) fn is_boolean(&self, is_flag: &dyn Fn(&[String]) -> bool) -> bool {
        self.root.is_boolean(is_flag)
    }
}

fn tested_if(is_tested: bool) -> Usage {
    if is_tested {
        Usage::Tested
    } else {
        Usage::Other
    }
}

impl Term {
    fn keys(&self) -> Option<Vec<String>> {
        match self {
            Self::Context(name) => Some(vec![name.to_string()]),
            Self::Access(head, indices) => {
                let key = |index: &Option<Self>| match index {
                    Some(Self::Literal(key)) => key.text().into_owned(),
                    _ => "*".into(),
                };
                Some((head.keys()?.into_iter().chain(indices.iter().map(key))).collect())
            }
            _ => None,
        }
    }

    fn collect(&self, usage: Usage, found: &mut Vec<Reference>) {
        let is_tested = matches!(usage, Usage::Tested);
        if let Some(keys) = self.keys() {
            return found.push(Reference { keys, usage });
        }
        match self {
            Self::Literal(_) | Self::Context(_) => {}
            Self::Access(head, _) => head.collect(Usage::Other, found),
            Self::Not(inner) => inner.collect(Usage::Tested, found),
            Self::And(operands) | Self::Or(operands) => {
                for (place, operand) in operands.iter().enumerate() {
                    let guards = matches!(self, Self::And(_)) && place + 1 < operands.len();
                    operand.collect(tested_if(is_tested || guards), found);
                }
            }
            Self::Compare(operator, sides) => {
                for (side, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
                    let usage = match (operator, other) {
                        (BinOp::Eq | BinOp::Neq, Self::Literal(value)) => {
                            Usage::Compared(value.clone())
                        }
                        _ => Usage::Other,
                    };
                    side.collect(usage, found);
                }
            }
            Self::Call(_, arguments) => {
                (arguments.iter()).for_each(|argument| argument.collect(Usage::Other, found))
            }
        }
    }

    fn is_boolean(&self, is_flag: &dyn Fn(&[String]) -> bool) -> bool {
        use Function::{Contains, EndsWith, StartsWith};
        match self {
            Self::Not(_) | Self::Compare(..) | Self::Call(Contains | StartsWith | EndsWith, _) => {
                true
            }
            Self::Literal(value) => matches!(&*value.text(), "true" | "false"),
            Self::And(operands) | Self::Or(operands) => {
                operands.iter().all(|operand| operand.is_boolean(is_flag))
            }
            _ => self.keys().is_some_and(|keys| is_flag(&keys)),
        }
    }
}
