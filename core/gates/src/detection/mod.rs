//! CCCL's change detection and merge gate.

pub(crate) mod detect;
pub(crate) mod holes;
pub(crate) mod layout;
pub(crate) mod map;
pub(crate) mod merge;
pub(crate) mod pattern;
