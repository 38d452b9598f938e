//! What path and domain patterns say of each other, held against what they match.
#![cfg(test)]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rulescope_core::Scenario;
use rulescope_core::scenario::{Layer, List, RulePlace};
use rulescope_core::specifiers::{DomainPattern, PathPattern};

fn path(content: &str, list: List) -> PathPattern {
    let scenario = Scenario { additional_directories: vec!["/a".into()], ..Scenario::default() };
    PathPattern::parse(content, RulePlace::new(list, Layer::Project, 0), &scenario)
}

/// Every sequence of one to `most` of the names.
fn sequences(names: &[&str], most: u32, between: &str) -> Vec<String> {
    let of_length = |length: u32| {
        (0..names.len().pow(length)).map(move |number| {
            let name = |place| names[number / names.len().pow(place) % names.len()];
            (0..length).map(name).collect::<Vec<_>>().join(between)
        })
    };
    (1..=most).flat_map(of_length).collect()
}

#[test]
fn a_path_covers_those_within_it() {
    for (wide, narrow, list, covers) in [
        ("src/**", "src/deep/*.ts", List::Allow, Some(true)),
        ("src/**", "/src/**", List::Deny, Some(true)),
        ("/src/**", "src/**", List::Deny, Some(false)),
        ("/src/**", "src/**", List::Allow, Some(true)),
        (".env*", "./.env.local", List::Deny, Some(true)),
        ("**/.env", ".env", List::Deny, Some(true)),
        ("~/**", "/src/**", List::Allow, Some(true)),
        ("*.ts", "src/**", List::Allow, Some(false)),
        ("**", "src/…", List::Allow, None),
    ] {
        assert_eq!(path(wide, list).covers(&path(narrow, list)), covers, "{wide} over {narrow}");
    }
}

#[test]
fn a_pattern_that_no_path_has_is_known_as_such() {
    for content in ["$HOME/.aws/**", "../other/**", "*.{pem,key}", "~/", ".", "a/./b", " .env"] {
        assert!(!path(content, List::Deny).can_match(), "{content}");
    }
    for content in [".env", "~/.ssh/**", "//srv/*", "src/", "[a-z].txt", "!.env.example"] {
        assert!(path(content, List::Deny).can_match(), "{content}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn paths_cover_only_what_they_match(
        contents in prop::array::uniform2(r"(|/|//|~/|\./)((a|b|\*|\*\*|a\*|\?)/){0,2}(a|b|ab|\*|\*\*|\*b)/?"),
        list in prop::sample::select(vec![List::Allow, List::Deny]),
    ) {
        let [wide, narrow] = contents.each_ref().map(|it| path(it, list));
        prop_assert!(narrow.witness().is_some_and(|it| narrow.matches(&it)));
        prop_assert!(narrow.near_miss().is_none_or(|it| !narrow.matches(&it)));
        if wide.covers(&narrow) == Some(true) {
            for folder in ["", "/a", "/home/me", "/home/me/project"] {
                for below in sequences(&["a", "b", "ab"], 4, "/") {
                    let path = format!("{folder}/{below}");
                    prop_assert!(wide.matches(&path) || !narrow.matches(&path), "{}", path);
                }
            }
        }
    }

    #[test]
    fn domains_cover_only_what_they_match(
        contents in prop::array::uniform2(r"domain:((a|b|\*|a\*)\.){0,2}(a|b|\*)"),
    ) {
        let [wide, narrow] = contents.each_ref().map(|it| DomainPattern::parse(it).unwrap());
        if wide.covers(&narrow) == Some(true) {
            for host in sequences(&["a", "b", "ab"], 4, ".") {
                prop_assert!(wide.matches(&host) >= narrow.matches(&host), "{}", host);
            }
        }
    }
}
