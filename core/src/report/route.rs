//! What runs for an event and a diff.

use serde::Serialize;

use super::BlindSpot;
use super::gate::{as_object, named_enum};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RouteReport {
    pub version: u32,
    /// The answer in a sentence.
    pub summary: String,
    pub tier: Tier,
    pub tier_reason: String,
    pub mode: SelectorMode,
    /// The mode's reason as a code, such as `unknown-path:x.txt`.
    pub reason: String,
    /// The same in a sentence.
    pub mode_reason: String,
    /// Whether the release cut must be checked.
    pub cut_check: bool,
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, boolean>"))]
    pub selectors: Vec<(String, bool)>,
    /// Why each selector that is set is set.
    pub selector_causes: Vec<SelectorCause>,
    /// Which contexts the tier owes, in a sentence.
    pub owes: String,
    pub contexts: Vec<RequiredContext>,
    /// Whether the results allow the merge; none when no results were given.
    pub may_merge: Option<bool>,
    /// The names of the legs that build, by workflow.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, string[]>"))]
    pub legs: Vec<(String, Vec<String>)>,
    pub lanes: Vec<RoutedLane>,
    pub blind_spots: Vec<BlindSpot>,
    pub grid: LegGrid,
}

named_enum! {
    /// How much of CI an event owes.
    Tier {
        Full = "full",
        Light = "light",
        ReleaseLight = "release-light",
    }
}

named_enum! {
    /// How the selectors were set.
    SelectorMode {
        /// The diff could not be trusted to choose them.
        Full = "full",
        /// The changed paths chose them.
        Impact = "impact",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SelectorCause {
    pub selector: String,
    pub reason: String,
    /// The first few changed paths that match its own patterns.
    pub paths: Vec<String>,
    /// How many match in all.
    pub path_count: usize,
}

/// A check on a pull request.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RequiredContext {
    pub name: String,
    pub owed: bool,
    /// Its conclusion, when results were given.
    pub result: Option<String>,
    /// Why that result stops the merge.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RoutedLane {
    pub workflow: String,
    pub context: Option<String>,
    pub live: bool,
    pub reason: String,
    pub legs: Vec<RoutedLeg>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RoutedLeg {
    pub name: String,
    pub jobs: Vec<String>,
    pub builds: bool,
    pub reason: String,
}

/// When each leg can build, whatever the present event is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LegGrid {
    /// The headings of the columns.
    pub events: Vec<String>,
    pub rows: Vec<LegGridRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LegGridRow {
    pub workflow: String,
    pub leg: String,
    pub cells: Vec<LegGridCell>,
    /// Whether the cut asks for all its jobs; none without the candidate legs.
    pub in_cut: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LegGridCell {
    pub builds: Builds,
    /// One of these must be set, when it builds on a change.
    pub selectors: Vec<String>,
}

named_enum! {
    /// When a leg builds for one kind of event.
    Builds {
        Always = "always",
        OnChange = "on-change",
        Never = "never",
    }
}
