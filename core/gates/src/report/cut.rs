//! Whether a release may be cut.

use fanout_syntax::named_enum;

fanout_syntax::reports! {
    pub struct CutReport {
        pub version: u32,
        /// Whether the cut may go ahead.
        pub green: bool,
        /// The answer in a sentence.
        pub summary: String,
        pub sha: String,
        /// In the order of the file.
        pub legs: Vec<CutLeg>,
        /// Runs that say nothing about the candidate, newest first.
        pub passed_over: Vec<PassedOverRun>,
        pub warnings: Vec<String>,
        /// Shell commands that start what is missing.
        pub dispatch: Vec<String>,
        /// Shell commands that wait for the runs under way.
        pub watch: Vec<String>,
        /// Shell commands that write the evidence to `runs.json` and `jobs.json`.
        pub collect: Vec<String>,
        /// The warnings that refuse the cut even if every leg is green.
        pub evidence_faults: Vec<String>,
    }

    pub struct CutLeg {
        pub workflow: String,
        pub job: String,
        pub state: LegState,
        /// The id of the run that decides the state, as text since ids pass 32 bits.
        pub run: Option<String>,
        pub reason: String,
    }

    pub struct PassedOverRun {
        pub run: String,
        /// None for a run from `gh run view`.
        pub workflow: Option<String>,
        pub reason: String,
    }
}

impl CutReport {
    /// A caution to show beside the commands of `dispatch`, if there are any.
    pub fn dispatch_notice(&self) -> Option<&'static str> {
        (!self.dispatch.is_empty()).then_some(
            "A dispatch may publish what it builds. Read the workflow before you start it.",
        )
    }
}

named_enum! {
    /// What the evidence says of a leg. Only `green` allows the cut.
    LegState {
        Green = "green",
        Pending = "pending",
        Red = "red",
        Skipped = "skipped",
        Absent = "absent",
    }
}
