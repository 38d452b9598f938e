//! No planted word may reach anything that is meant for other people.

use crate::import;
use crate::planted::FILES;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use rulescope_analysis::findings::find;
use rulescope_analysis::mask::Mask;
use rulescope_analysis::report::Report;
use rulescope_analysis::{link, snippets};
use rulescope_core::Evaluation;
use rulescope_core::scenario::Place;
use rulescope_core::words::{Message, Words};
use rulescope_project::{Excerpts, Project, diff, fix, markdown, sarif};
use serde_json::json;

/// Each shape of secret holds it. Hosts and fixes change the case of names, so that is ignored.
const MARK: &str = "zqxv";
const SHAPES: [&str; 5] = ["zqxv", "hunterZqxv", "API_ZQXV", "sk-live-4Zqxv9", "ab.zqxv"];

/// Everything that leaves the user's hands, before and after all fixes.
fn public_output(project: &Project) -> String {
    let fixed = fix(project, true).unwrap();
    let sides = [&**project.scenario(), &fixed.servers()];
    let (mask, words) = (Mask::over(sides, &Default::default()), Words::english());
    let say = |message: &Message| words.text(&mask.message(message));
    let scenario = project.scenario();
    let evaluation = Evaluation::new(scenario);
    let findings = project.findings(find(&evaluation));

    let mut excerpts = Excerpts::new(project, &mask);
    let places = (scenario.rules.entries().map(|(place, _)| Place::from(place)))
        .chain(scenario.servers.keys().map(Place::Server))
        .chain(scenario.hooks.keys().flat_map(|id| [Place::Matcher(id), Place::Condition(id)]))
        .chain(findings.iter().map(|finding| finding.at.clone()));
    let lines = places.filter_map(|place| Some(excerpts.at(&project.locate(&place)?)?.text));

    let export = fixed.project.export();
    let after_fixes = Excerpts::new(&fixed.project, &mask);
    let questions = project.questions();
    let messages = (project.documents())
        .flat_map(|it| it.notices().iter().chain(it.error()).chain(it.repair()))
        .chain(project.notices())
        .chain(questions.iter().map(|question| &question.text))
        .chain(questions.iter().flat_map(|it| &it.choices).map(|choice| &choice.label))
        .chain(fixed.steps.iter().map(|(_, title)| title))
        .chain(fixed.notes.iter().chain(&export.notes));
    let nothing = Project::default();
    let output = json!([
        Vec::from_iter(lines),
        Vec::from_iter(export.files.iter().map(|file| after_fixes.diff(file))),
        Vec::from_iter(messages.map(say)),
        Vec::from_iter(questions.iter().map(|question| &question.key)),
        Report::new(&evaluation, &findings, &mask, words),
        sarif::log(
            vec![sarif::Checked { project, findings: &findings, mask: &mask }],
            &[],
            &str::to_owned,
            words
        ),
        Vec::from_iter(markdown(project, &mask, words).lines()),
        mask.comparison(&diff(&nothing, project)),
        mask.comparison(&diff(project, &nothing)),
        link::shared(scenario, &mask),
        snippets::settings_snippet(scenario, None, &mask).text,
        snippets::cli_flags(scenario, &mask).text,
        snippets::sdk_options(scenario, &mask).text,
    ]);
    format!("{output:#}")
}

fn leaks(files: &[(&str, String)]) -> Vec<String> {
    let output = public_output(&import(files.iter().map(|(path, text)| (*path, text.as_str()))));
    // A comparison names a setting that it does not know, but no variable or header.
    let is_setting = |line: &str| {
        line.trim().starts_with("\"key\":") && !line.contains("env.") && !line.contains("headers.")
    };
    output
        .lines()
        .filter(|it| it.to_lowercase().contains(MARK) && !is_setting(it))
        .map(str::to_owned)
        .collect()
}

#[test]
fn no_file_gives_its_secrets_away() {
    let mut found = Vec::new();
    for (path, text) in FILES {
        for secret in SHAPES {
            found.extend(leaks(&[(path, text.replace("SECRET", secret))]).into_iter().take(1));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_word_in_a_name_is_found() {
    assert!(
        !leaks(&[("", format!(r#"{{"permissions": {{"deny": ["mcp__{MARK}"]}}}}"#))]).is_empty()
    );
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..Config::default() })]

    #[test]
    fn neither_do_several_with_one_cut_short(
        files in subsequence(FILES, 1..5),
        secret in select(&SHAPES[..]),
        (which, end) in any::<(Index, Index)>(),
        line_end in select(&["\n", "\r\n"][..]),
    ) {
        let planted = |text: &str| text.replace("SECRET", secret).replace('\n', line_end);
        let mut files: Vec<_> = files.iter().map(|(path, text)| (*path, planted(text))).collect();
        let (_, text) = which.get_mut(&mut files);
        text.truncate(text.floor_char_boundary(end.index(text.len() * 2)));
        prop_assert_eq!(leaks(&files), [""; 0]);
    }
}
