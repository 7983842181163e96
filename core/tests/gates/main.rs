//! The gates, through the stable API.

mod blind_spots;
mod changes;
mod cut;
mod evidence;
mod files;
mod paths;
mod patterns;
mod properties;
mod route;
mod support;
