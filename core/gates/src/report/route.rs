//! What runs for an event and a diff.

use super::BlindSpot;
use fanout_syntax::named_enum;

use super::gate::as_object;

fanout_syntax::reports! {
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
        /// Whether every context in `contexts` passes, and it is no draft; none without results.
        /// That allows the merge only if `contexts_complete` is true too.
        pub may_merge: Option<bool>,
        /// The names of the legs that build, by workflow.
        #[serde(serialize_with = "as_object")]
        #[cfg_attr(feature = "typescript", tsify(type = "Record<string, string[]>"))]
        pub legs: Vec<(String, Vec<String>)>,
        pub lanes: Vec<RoutedLane>,
        pub blind_spots: Vec<BlindSpot>,
        pub grid: LegGrid,
        /// Whether the event is a draft pull request, which builds nothing and never merges.
        pub draft: bool,
        /// Whether the lanes file lists every required context.
        pub contexts_complete: bool,
        /// Keys of the files that Fanout does not know.
        pub notes: Vec<String>,
    }

    pub struct SelectorCause {
        pub selector: String,
        pub reason: String,
        /// The first few changed paths that match its own patterns.
        pub paths: Vec<String>,
        /// How many match in all.
        pub path_count: usize,
    }

    /// A check on a pull request.
    pub struct RequiredContext {
        pub name: String,
        pub owed: bool,
        /// Its conclusion, when results were given.
        pub result: Option<String>,
        /// Why that result stops the merge.
        pub problem: Option<String>,
    }

    pub struct RoutedLane {
        pub workflow: String,
        pub context: Option<String>,
        pub live: bool,
        pub reason: String,
        pub legs: Vec<RoutedLeg>,
    }

    pub struct RoutedLeg {
        pub name: String,
        pub jobs: Vec<String>,
        pub builds: bool,
        pub reason: String,
    }

    /// When each leg can build, whatever the present event is.
    pub struct LegGrid {
        /// The headings of the columns.
        pub events: Vec<String>,
        pub rows: Vec<LegGridRow>,
    }

    pub struct LegGridRow {
        pub workflow: String,
        pub leg: String,
        pub cells: Vec<LegGridCell>,
        /// Whether the cut asks for all its jobs; none without the candidate legs.
        pub in_cut: Option<bool>,
    }

    pub struct LegGridCell {
        pub builds: Builds,
        /// One of these must be set, when it builds on a change.
        pub selectors: Vec<String>,
        /// If there are any, one of these must be set too, to make its lane live.
        pub lane_selectors: Vec<String>,
        /// Selectors that it names, and that are not defined.
        pub undefined: Vec<String>,
    }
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

named_enum! {
    /// When a leg builds for one kind of event.
    Builds {
        Always = "always",
        OnChange = "on-change",
        Never = "never",
    }
}

impl RouteReport {
    /// A sentence when the cut check is due.
    pub fn cut_notice(&self) -> Option<&'static str> {
        self.cut_check.then_some(
            "The cut check is due: every candidate leg must be green on the base commit.",
        )
    }

    /// A sentence when results were given.
    pub fn merge_notice(&self) -> Option<&'static str> {
        let mut failing = self
            .contexts
            .iter()
            .filter(|context| context.problem.is_some());
        let are_only_absent = failing.all(|context| context.result.as_deref() == Some("absent"));
        Some(match (self.may_merge?, self.contexts_complete) {
            _ if self.draft => "A draft never merges, whatever its results.",
            (true, true) => "With these results, the checks allow the merge.",
            (true, false) => {
                "The contexts known here pass. The merge may need others: list them all in `required_contexts` of ci-lanes.json."
            }
            (false, false) if are_only_absent => {
                "An owed context is absent. That blocks the merge, unless the repository lets that one be absent."
            }
            (false, _) => "With these results, the checks block the merge.",
        })
    }
}

impl LegGridRow {
    /// `in_cut` in words.
    pub fn cut_label(&self) -> &'static str {
        match self.in_cut {
            Some(true) => "required",
            Some(false) => "not listed",
            None => "no list",
        }
    }
}

impl LegGridCell {
    pub(crate) fn of(builds: Builds) -> Self {
        Self {
            builds,
            selectors: Vec::new(),
            lane_selectors: Vec::new(),
            undefined: Vec::new(),
        }
    }

    /// "always", "never" or "if a or b", and any selector that is undefined.
    pub fn label(&self) -> String {
        let mut label = match self.builds {
            Builds::OnChange => format!("if {}", self.selectors.join(" or ")),
            builds => builds.name().to_owned(),
        };
        if !self.lane_selectors.is_empty() {
            label += &format!(", with {}", self.lane_selectors.join(" or "));
        }
        if !self.undefined.is_empty() {
            label += &format!(" ({} undefined)", self.undefined.join(", "));
        }
        label
    }
}
