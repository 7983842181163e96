//! The gates, through the stable API.

mod blind_spots;
mod changes;
mod cures;
mod cut;
mod evidence;
mod fails_closed;
mod files;
mod light_tier;
mod paths;
mod patterns;
mod properties;
mod route;
mod support;
