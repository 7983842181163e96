//! Tiers, selectors, lanes and the release cut of VMAFx's ADR-2198.
//!
//! Every file is checked as it is read, so the rules themselves cannot fail, and every verdict
//! carries its reason.

pub mod blind_spots;
mod contexts;
pub mod cut;
pub mod files;
mod glob;
mod grid;
pub mod input;
mod json;
mod legs;
pub mod lesson;
pub mod route;
pub mod sample;
pub mod scenario;
mod selectors;
mod tier;
pub(crate) mod words;
