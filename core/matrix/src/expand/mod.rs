//! From one entry to its jobs. There is one expander: explanations replay it with a [`Trace`].

use fanout_syntax::Diagnostic;

mod axis;
mod budget;
mod combination;
mod definition_checks;
mod entry;
mod exclusion;
mod expander;
mod expansion;
mod identity;
mod job_list;
mod job_text;
mod pairing;
mod repeated_entry;
mod shared_jobs;
mod spec;
mod standards;
mod trace;
mod validate;

pub use axis::{AxisValue, Named, TagAxis};
pub(crate) use budget::{Budget, Cost};
pub use combination::{Combination, Config};
pub use entry::Entry;
pub(crate) use exclusion::Rule;
pub(crate) use expander::{Expander, ExpansionTarget};
pub use expansion::Cause;
pub(crate) use expansion::{ExpandedEntries, Loss, Occurrence};
pub use identity::Identity;
pub(crate) use job_list::complete_jobs;
pub use pairing::Role;
pub(crate) use repeated_entry::SeenEntries;
pub(crate) use shared_jobs::EditedLists;
pub use shared_jobs::SharedJobs;
pub use spec::Spec;
pub(crate) use standards::StdConstraint;
pub use standards::StdKeyword;
pub use trace::Event;
pub(crate) use trace::Trace;
pub(crate) use validate::{check_is_json, in_brackets};

/// Whether it is worth looking for another error.
pub(crate) fn has_room(errors: &[Diagnostic]) -> bool {
    errors.len() < fanout_syntax::limits::ERRORS
}
