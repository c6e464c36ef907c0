//! What every fuzz target checks.

use loopscope::Reports;

/// Whatever is read can be analysed, compared with itself, exported and read back.
pub fn exercise(text: &str) {
    let (Ok(mut reports), Ok(again)) = (Reports::from_text(text), Reports::from_text(text)) else {
        return;
    };
    reports.append(again);
    let json = reports.to_json();
    if let Err(error) = Reports::from_text(&json) {
        let message = error.to_string();
        assert!(
            message.contains("limit") || json.contains("\"reports\": []"),
            "{message}"
        );
    }
}
