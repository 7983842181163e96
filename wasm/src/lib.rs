//! Fanout for JavaScript: each function of core's API, with plain objects in and out.

mod request;
mod response;
mod strict;

use response::{IntoError, to_object};
use wasm_bindgen::prelude::*;

/// Exports a function of core. The two strings name its request and report types for TypeScript.
macro_rules! export {
    ($(#[doc = $doc:tt])* $name:ident $(as $js_name:tt)? ($request:tt) -> $report:tt, |$parsed:ident| $call:expr) => {
        $(#[doc = $doc])*
        #[wasm_bindgen($(js_name = $js_name,)? unchecked_return_type = $report)]
        pub fn $name(
            #[wasm_bindgen(unchecked_param_type = $request)] request: JsValue,
        ) -> Result<JsValue, JsValue> {
            let $parsed = request::read([$($js_name,)? stringify!($name)][0], request)?;
            to_object(&$call)
        }
    };
}

export! {
    /// The jobs that CI would run. A mistake in the matrix is a diagnostic, not an exception.
    expand("ExpandRequest") -> "PlanReport", |request| fanout_core::expand(&request)
}

export! {
    /// The errors, warnings and notes of every workflow.
    check("CheckRequest") -> "CheckReport", |request| fanout_core::check(&request)
}

export! {
    /// Applies the safe fixes to the entry text if there is one, or else to the matrix. With neither, it throws.
    fix("CheckRequest") -> "FixedReport", |request| match fanout_core::fix(&request) {
        _ if request.matrix.is_none() && request.entry.is_none() => {
            Err(js_sys::TypeError::new("fix(): give `matrix` or `entry`, the text to mend"))?
        }
        report => report,
    }
}

export! {
    /// Why jobs are there, and why others are missing.
    explain("ExplainRequest") -> "ExplainReport",
    |request| fanout_core::explain(&request).map_err(IntoError::into_error)?
}

export! {
    /// The jobs added and removed from one plan to another.
    diff("DiffRequest") -> "DiffReport", |request| fanout_core::diff(&request)
}

export! {
    /// Whether a change may merge, what it runs, and what it leaves untested.
    review("ReviewRequest") -> "ReviewReport",
    |request| fanout_core::review(&request).map_err(IntoError::into_error)?
}

export! {
    /// Few entries that give the chosen jobs, their producers and nothing else.
    override_for as "override" ("OverrideRequest") -> "OverrideReport",
    |request| fanout_core::override_for(&request).map_err(IntoError::into_error)?
}

export! {
    /// Each planned job's state and time in a run, and whether the run is green. Unreadable evidence throws.
    results("ResultsRequest") -> "ResultsReport",
    |request| fanout_core::results(&request).map_err(IntoError::into_error)?
}

export! {
    /// A plan's hours, in all and by entry, project and runner pool, from the jobs of earlier runs.
    times("TimesRequest") -> "TimesReport",
    |request| fanout_core::times(&request).map_err(IntoError::into_error)?
}

export! {
    /// Which projects a CCCL pull request builds, and whether it may merge.
    changes("ChangesRequest") -> "ChangesReport",
    |request| fanout_core::changes(&request).map_err(IntoError::into_error)?
}

export! {
    /// The tier, selectors, contexts and legs of an event, and the blind spots of the rules.
    route("RouteRequest") -> "RouteReport",
    |request| fanout_core::route(&request).map_err(IntoError::into_error)?
}

export! {
    /// Whether every candidate leg was seen green on a commit. Unreadable evidence throws.
    cut("CutRequest") -> "CutReport",
    |request| fanout_core::cut(&request).map_err(IntoError::into_error)?
}

export! {
    /// The jobs that GitHub's workflows run for an event. A mistake in one is a diagnostic.
    actions("ActionsRequest") -> "ActionsReport",
    |request| fanout_core::actions(&request).map_err(IntoError::into_error)?
}

export! {
    /// Runs the scenarios of `.github/fanout.yml`. A file that cannot be read throws.
    test("RepositoryRequest") -> "TestReport",
    |request| fanout_core::test(&request).map_err(IntoError::into_error)?
}

export! {
    /// The tracked files whose change passes no workflow's path patterns, by folder.
    idle_paths as "idlePaths" ("RepositoryRequest") -> "IdleFolder[]",
    |request| fanout_core::idle_paths(&request).map_err(IntoError::into_error)?
}
