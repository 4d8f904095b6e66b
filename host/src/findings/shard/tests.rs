use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::findings::{Date, Report};

/// Few places and fingerprints, so that hits repeat and occurrences have to be numbered.
fn sighting() -> impl Strategy<Value = HitRecord> {
    (0..3usize, 0..6usize, 0..3usize, any::<bool>()).prop_map(|(file, line, fate, is_sure)| {
        let (path, confidence) = (format!("{file}.py"), if is_sure { Confidence::High } else { Confidence::Medium });
        let at = json!({"line": line + 1, "column": 1});
        let finding = json!({
            "rule_id": "r", "plugin": "p", "origin": "plugin", "severity": "high", "confidence": confidence,
            "message": format!("From {fate}"), "tags": [], "path": path, "start": at, "end": at, "fingerprint": "",
            "trace": [], "fix": [], "also_found_by": [],
        });
        // A comment covers a place, whichever shard found it.
        let fate = if line == 0 {
            Disposition::Suppressed
        } else {
            Disposition::Listed(serde_json::from_value(finding).unwrap())
        };
        let place = Place { path, commit: None, start: line, end: line, plugin: "p".into(), rule_id: "r".into() };
        let fingerprint = format!("{file}{}", line % 2);
        HitRecord {
            place,
            confidence,
            evidence: Evidence::default(),
            fingerprint,
            mark: None,
            fate,
            way: None,
            source_is_gone: false,
            is_commented: false,
        }
    })
}

fn merged(hits: &[(HitRecord, u32)], count: u32, order: impl Iterator<Item = u32>) -> Report {
    let shard = |index: u32| {
        let own = hits.iter().filter(|(_, lot)| lot % count + 1 == index).map(|(hit, _)| hit.clone());
        let part = Part { index, count, hits: own.collect(), ..Part::default() };
        (index.to_string(), Report { shard: Some(part), ..Report::default() })
    };
    merge(order.map(shard).collect(), None, &"2030-01-31".parse::<Date>().unwrap()).unwrap()
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_division_or_order_changes_the_result_and_no_place_is_lost(
        hits in prop::collection::vec((sighting(), any::<u32>()), 0..30),
        count in 2..6u32,
    ) {
        let whole = merged(&hits, 1, 1..=1);
        prop_assert_eq!(&merged(&hits, count, (1..=count).rev()), &whole);
        prop_assert!(whole.complete && !merged(&hits, count, 2..=count).complete);

        let places: std::collections::BTreeSet<_> = hits.iter().map(|(hit, _)| &hit.place).collect();
        let prints: std::collections::BTreeSet<_> = whole.findings.iter().map(|it| &it.fingerprint).collect();
        prop_assert_eq!(prints.len() + whole.omitted.suppressed as usize, places.len());
    }
}
