//! Tiers, selectors and lanes of VMAFx's ADR-2198.

pub(crate) mod blind_spots;
pub(crate) mod contexts;
mod cures;
pub(crate) mod grid;
mod legs;
pub(crate) mod route;
pub(crate) mod scenario;
mod selectors;
mod tier;
