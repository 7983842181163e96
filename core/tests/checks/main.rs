//! Diagnostics: the examples of `docs/checks.md`, each fix, and entries that must get no warning.

mod causes;
mod documented;
mod fixes;
mod sound;
mod unsafe_fixes;
