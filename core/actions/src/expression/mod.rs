//! GitHub's expressions: what is inside `${{ }}`, and the YAML values that hold them.

mod evaluate;
mod functions;
mod parse;
mod references;
mod supposition;
mod template;

use std::rc::Rc;

use fanout_syntax::Span;
use github_actions_expressions::call::Function;
use github_actions_expressions::op::BinOp;

use crate::datum::Datum;
pub(crate) use evaluate::Contexts;
pub(crate) use references::Usage;
pub(crate) use supposition::Supposition;
pub(crate) use template::{Form, Template};

#[derive(Debug)]
pub(crate) struct Expression {
    /// As written, without `${{ }}`.
    pub(crate) text: String,
    pub(crate) span: Span,
    root: Term,
    /// For a condition that is a chain of `&&`, each operand as written.
    clauses: Vec<String>,
    /// The contexts that it reads, in lower case.
    contexts: Vec<Rc<str>>,
    functions: Vec<Function>,
}

#[derive(Debug)]
enum Term {
    Literal(Datum),
    Context(Rc<str>),
    /// A value and its indices, of which none stands for `*`.
    Access(Box<Term>, Vec<Option<Term>>),
    Not(Box<Term>),
    And(Vec<Term>),
    Or(Vec<Term>),
    Compare(BinOp, Box<[Term; 2]>),
    Call(Function, Vec<Term>),
}

/// What an expression may use under one key of a workflow.
#[derive(Clone, Copy)]
pub(crate) struct Allowed<'a> {
    pub(crate) key: &'a str,
    pub(crate) contexts: &'a [&'a str],
    pub(crate) status: bool,
}

fn is_status(function: &Function) -> bool {
    use Function::{Always, Cancelled, Failure, Success};
    matches!(function, Success | Failure | Always | Cancelled)
}

impl Expression {
    pub(crate) fn reads(&self, context: &str) -> bool {
        self.contexts.iter().any(|name| **name == *context)
    }

    pub(crate) fn asks_status(&self) -> bool {
        self.functions.iter().any(is_status)
    }

    pub(crate) fn is_plain_boolean(&self) -> bool {
        matches!(self.root, Term::Literal(Datum::Bool(_)))
    }

    fn may_give_list(&self) -> bool {
        self.functions.contains(&Function::FromJSON) || self.text.contains('*')
    }
}
