//! The ways in which a condition can be false, so that other conditions can be read in each.

use github_actions_expressions::op::BinOp;

use super::evaluate::Evaluator;
use super::{Contexts, Expression, Term, is_status};
use crate::datum::{Datum, Pending, same_text};

/// More ways than this are not followed.
const WAYS: usize = 16;

/// A comparison, call or value, and the truth that it is supposed to have.
#[derive(Clone, Copy)]
pub(crate) struct Supposition<'a>(&'a Term, bool);

impl Expression {
    /// Each is a set of suppositions that `contexts` allows, in a run in which no job ends badly.
    pub(crate) fn ways_to_be_false<'a>(&'a self, contexts: &Contexts) -> Vec<Vec<Supposition<'a>>> {
        ways(&self.root, false, &Evaluator::new(contexts, self.span))
    }
}

fn ways<'a>(term: &'a Term, wanted: bool, evaluator: &Evaluator) -> Vec<Vec<Supposition<'a>>> {
    match (term, wanted) {
        (Term::Not(inner), _) => ways(inner, !wanted, evaluator),
        (Term::And(operands), false) | (Term::Or(operands), true) => {
            let each = operands
                .iter()
                .flat_map(|operand| ways(operand, wanted, evaluator));
            each.take(WAYS).collect()
        }
        (Term::And(operands) | Term::Or(operands), _) => {
            operands.iter().fold(vec![Vec::new()], |so_far, operand| {
                let next = ways(operand, wanted, evaluator);
                let joined = so_far
                    .iter()
                    .flat_map(|first| next.iter().map(|second| [&first[..], second].concat()));
                joined.take(WAYS).collect()
            })
        }
        _ => match evaluator.value(term).map(|value| value.truth()) {
            Ok(Ok(truth)) if truth == wanted => vec![Vec::new()],
            Ok(Err(_)) if !term.asks_how_jobs_ended() => vec![vec![Supposition(term, wanted)]],
            _ => Vec::new(),
        },
    }
}

impl Supposition<'_> {
    /// The value of `term`, if this is about it or about its opposite.
    pub(super) fn value_of(self, term: &Term) -> Option<Datum> {
        use BinOp::{Eq, Neq};
        match (self.0, term) {
            (Term::Compare(own @ (Eq | Neq), left), Term::Compare(other @ (Eq | Neq), right)) => {
                are_same(&left[..], &right[..]).then_some(Datum::Bool(self.1 == (own == other)))
            }
            (own, _) => own.is_same(term).then(|| {
                Pending {
                    truth: Some(self.1),
                    ..Pending::default()
                }
                .into()
            }),
        }
    }
}

fn are_same(left: &[Term], right: &[Term]) -> bool {
    left.len() == right.len()
        && left
            .iter()
            .zip(right)
            .all(|(left, right)| left.is_same(right))
}

impl Term {
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Literal(left), Self::Literal(right)) => {
                same_text(&left.to_json(), &right.to_json())
            }
            (Self::Context(left), Self::Context(right)) => left == right,
            (Self::Access(left, own), Self::Access(right, others)) => {
                let are_same = |(own, other): (&Option<Self>, &Option<Self>)| {
                    are_same(own.as_slice(), other.as_slice())
                };
                left.is_same(right)
                    && own.len() == others.len()
                    && own.iter().zip(others).all(are_same)
            }
            (Self::Not(left), Self::Not(right)) => left.is_same(right),
            (Self::And(left), Self::And(right)) | (Self::Or(left), Self::Or(right)) => {
                are_same(left, right)
            }
            (Self::Compare(own, left), Self::Compare(other, right)) => {
                own == other && are_same(&left[..], &right[..])
            }
            (Self::Call(own, left), Self::Call(other, right)) => {
                own == other && are_same(left, right)
            }
            _ => false,
        }
    }

    fn asks_how_jobs_ended(&self) -> bool {
        match self {
            Self::Access(_, indices) => {
                matches!(&indices[..], [_, Some(Self::Literal(key))] if key.as_text() == Some("result"))
            }
            Self::Compare(_, sides) => sides.iter().any(Self::asks_how_jobs_ended),
            Self::Call(function, arguments) => {
                is_status(function) || arguments.iter().any(Self::asks_how_jobs_ended)
            }
            _ => false,
        }
    }
}
