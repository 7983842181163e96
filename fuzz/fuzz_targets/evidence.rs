//! Any file, as run evidence and as a list of changed paths. Only evidence of success is green.
#![no_main]

use fanout_core::{ChangesRequest, CutRequest, GateFile, ResultsRequest, changes, cut, results};
use fanout_gates::{MENDED_COMMIT, SAMPLE_CANDIDATE_LEGS, SAMPLE_PROJECTS};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes).into_owned();
    let mut request = CutRequest::default();
    request.legs.text = SAMPLE_CANDIDATE_LEGS.into();
    request.sha = MENDED_COMMIT.into();
    request.evidence = vec![GateFile::new("runs.json", &text)];
    match cut(&request) {
        // An escape could spell either word.
        Ok(report) if report.green && !text.contains('\\') => {
            let text = text.to_lowercase();
            assert!(text.contains("success") && text.contains(MENDED_COMMIT));
        }
        Ok(report) => assert!(!report.summary.is_empty()),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
    let mut run = ResultsRequest::default();
    run.evidence = request.evidence;
    if results(&run).is_ok_and(|report| report.green) && !text.contains('\\') {
        assert!(text.to_lowercase().contains("success"));
    }
    if !text.starts_with(['{', '[']) {
        let mut request = ChangesRequest::default();
        (request.projects.text, request.diff.text) = (SAMPLE_PROJECTS.into(), text);
        let _ = changes(&request);
    }
});
