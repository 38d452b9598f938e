//! The reducer and the history, driven as the page drives them.

use super::*;
use rulescope_analysis::link::{self, Content, Focus, Link};
use rulescope_analysis::presets;
use rulescope_core::Scenario;
use rulescope_core::scenario::{Edit, Layer, List, Mode, ServerId, Setting, Source, TextList};
use rulescope_core::version::Version;
use rulescope_core::words::Words;
use rulescope_project::File;

const DB: &str = r#"{"servers": [{"name": "db", "tools": [{"name": "get", "annotations": {"readOnlyHint": true}}]}],
    "rules": {"user": {"deny": ["a", "b", "c"]}}}"#;
const DENY: TextList = TextList::Rules(Layer::User, List::Deny);

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|text| text.to_string()).collect()
}

fn arrival(entry: EntryKey, json: &str) -> Arrival {
    let content = Content::Scenario(Box::new(Scenario::parse(json).unwrap()));
    Arrival { entry, link: Ok(Link { content, focus: Focus::default() }), stored: None }
}

fn at(fragment: &str, embed: Option<Controls>) -> State {
    let link = link::decode(fragment).map_err(|error| error.message());
    State::new(Arrival { entry: 7, link, stored: None }, embed)
}

impl State {
    fn of(json: &str) -> Self {
        Self::new(arrival(7, json), None)
    }

    fn deny(&mut self, rules: &[&str]) {
        self.apply(Action::Type(Typed::Texts(DENY, strings(rules))));
    }

    fn denied(&self) -> &[String] {
        self.work().scenario().texts(DENY)
    }

    fn go(&mut self, entry: EntryKey) {
        // The address of an entry may be masked or out of date, so it must not be what counts.
        self.apply(Action::Arrive(Box::new(arrival(entry, r#"{"servers": []}"#))));
    }

    /// Stands in for the worker.
    fn finish_imports(&mut self) {
        while let Some(import) = self.imports.next(self.work()) {
            let read = import.project.read(import.request.clone());
            self.apply(Action::Imported(Box::new(import), Ok(read)));
        }
    }

    fn import_folder(&mut self, name: &str, rule: &str) {
        self.apply(Action::AddFiles(Side::After, folder(name, rule)));
        self.finish_imports();
    }
}

fn folder(name: &str, rule: &str) -> Vec<File> {
    let text = format!(r#"{{"permissions": {{"allow": ["{rule}"]}}}}"#);
    vec![File::from_bytes(&format!("{name}/.claude/settings.json"), text.as_bytes()).found_in(name)]
}

#[test]
fn each_visit_to_a_field_is_one_step() {
    let mut state = State::of(DB);
    state.deny(&["a", "b", "cd"]);
    state.deny(&["a", "b", "cde"]);
    state.apply(Action::EnterField);
    state.deny(&[]);
    state.apply(Action::Undo);
    assert_eq!(state.denied(), ["a", "b", "cde"]);
    state.apply(Action::Undo);
    assert_eq!((state.denied(), state.can_undo()), (&*strings(&["a", "b", "c"]), false));
    state.apply(Action::Redo);
    assert_eq!((state.denied(), state.can_redo()), (&*strings(&["a", "b", "cde"]), true));
}

#[test]
fn a_blank_line_is_no_step() {
    let mut state = State::of(DB);
    state.deny(&["a", "b", "c"]);
    assert_eq!((state.can_undo(), state.entry()), (false, 7));
}

#[test]
fn a_letter_that_is_deleted_again_leaves_nothing_to_export() {
    let mut state = State::of(DB);
    state.import_folder("a", "mcp__a");
    for rule in ["mcp__ax", "mcp__a"] {
        let list = TextList::Rules(Layer::Project, List::Allow);
        state.apply(Action::Type(Typed::Texts(list, strings(&[rule]))));
    }
    assert_eq!(state.work().project.unexported().count(), 0);
}

#[test]
fn only_the_lines_that_changed_are_edited() {
    let scenario = Scenario::parse(DB).unwrap();
    let edits = |rules| Typed::Texts(DENY, strings(rules)).edits(&scenario);
    assert_eq!(edits(&["a", "bx", "c"]), [Edit::SetText(DENY.item(1), "bx".into())]);
    assert_eq!(
        edits(&["b", "c", "d"]),
        [Edit::RemoveText(DENY.item(0)), Edit::InsertText(DENY.item(3), "d".into())]
    );
    for rules in [&["c", "b", "a"][..], &[], &["x", "y", "b", "b", "z"], &["a", "a", "c", "c"]] {
        assert_eq!(scenario.edited(&edits(rules)).unwrap().texts(DENY), rules);
    }
}

#[test]
fn a_tool_keeps_its_marks_while_another_is_typed_in_front() {
    let mut state = State::of(DB);
    for names in [&["xget"][..], &["xyget"], &["xy", "get"]] {
        state.apply(Action::Type(Typed::Tools(ServerId(0), strings(names))));
    }
    let tools = state.work().scenario().servers[ServerId(0)].listed_tools();
    assert_eq!(tools.iter().map(|it| it.is_read_only()).collect::<Vec<_>>(), [None, Some(true)]);
}

#[test]
fn subagents_never_share_a_name() {
    let mut state = State::of(r#"{"servers": [], "subagents": [{"name": "agent-2"}]}"#);
    state.apply(Action::AddSubagent(Default::default()));
    state.apply(Action::AddSubagent(Default::default()));
    let (id, last) = state.work().scenario().subagents.last_key_value().unwrap();
    let twin = rulescope_core::scenario::Subagent { name: "agent-2".into(), ..last.clone() };
    state.apply(Action::Type(Typed::Value(Edit::SetSubagent(id, twin))));
    let names: Vec<_> = state.work().scenario().subagents.iter().map(|it| &it.name).collect();
    assert_eq!(names, ["agent-2", "agent-1", "agent-3"]);
    assert!(state.ui.refused.is_some());
}

#[test]
fn edits_share_one_entry_and_each_entry_comes_back_as_it_was_left() {
    let mut state = State::of(DB);
    state.deny(&["Bash(secret)"]);
    state.apply(Action::Edit(Edit::Set(Setting::Mode(Mode::Plan))));
    assert_eq!(state.entry(), 8);
    state.apply(Action::New);
    assert_eq!((state.entry(), state.denied().len()), (9, 0));
    state.go(8);
    assert_eq!(state.denied(), ["Bash(secret)"]);
    state.go(7);
    assert_eq!(state.denied(), ["a", "b", "c"]);
    state.go(8);
    assert_eq!(state.denied(), ["Bash(secret)"]);
}

#[test]
fn an_edit_after_back_leaves_the_earlier_work_alone() {
    let mut state = State::of(DB);
    state.deny(&["first"]);
    state.apply(Action::New);
    state.go(8);
    state.deny(&["second"]);
    assert_eq!(state.entry(), 9);
    state.go(8);
    assert_eq!(state.denied(), ["first"]);
    state.go(9);
    assert_eq!(state.denied(), ["second"]);
}

#[test]
fn a_reload_prefers_what_the_tab_stored() {
    let mut state = State::of(DB);
    state.deny(&["Bash(secret)"]);
    let stored = serde_json::to_string(&state.work().without_files()).unwrap();
    let stored = serde_json::from_str(&stored).unwrap();
    let state = State::new(Arrival { stored, ..arrival(8, DB) }, None);
    assert_eq!((state.denied(), state.can_undo()), (&*strings(&["Bash(secret)"]), false));
}

#[test]
fn files_replace_the_example_in_one_step_and_typing_is_offered_back() {
    let mut state = at("preset=dot-collision", None);
    state.deny(&["mcp__*__delete_*", "mine"]);
    state.import_folder("a", "mcp__a");
    assert!(state.work().scenario().servers.is_empty() && state.denied().is_empty());
    assert_eq!(state.ui.layer, Layer::Project);
    state.apply(Action::KeepTyped(true));
    assert_eq!(state.denied(), ["mine"]);
    state.apply(Action::Undo);
    state.apply(Action::Undo);
    assert_eq!(state.denied(), ["mcp__*__delete_*", "mine"]);
}

#[test]
fn an_import_starts_again_if_the_user_types_meanwhile() {
    let mut state = State::of(DB);
    state.apply(Action::AddFiles(Side::After, folder("a", "mcp__a")));
    let import = state.imports.next(state.work()).unwrap();
    let read = import.project.read(import.request.clone());
    state.deny(&["late"]);
    state.apply(Action::Imported(Box::new(import), Ok(read)));
    assert_eq!(state.denied(), ["late"]);
    state.finish_imports();
    assert!(state.work().project.has_files() && !state.set_aside.is_empty());
}

#[test]
fn edits_that_are_not_exported_go_only_after_a_warning() {
    let mut state = State::of(DB);
    state.import_folder("a", "mcp__a");
    state.apply(Action::AddServer);
    assert_eq!(state.work().scenario().servers[ServerId(0)].source, Source::Project);
    state.apply(Action::New);
    assert!(matches!(state.dialog.take(), Some(Dialog::Replace(..))));
    state.import_folder("b", "mcp__b");
    assert_eq!(state.work().scenario().rules.project.allow, ["mcp__a"]);
    state.apply(Action::Replace);
    let scenario = state.work().scenario();
    assert!(scenario.rules.project.allow == ["mcp__b"] && scenario.servers.is_empty());
}

#[test]
fn the_before_side_takes_files_without_touching_the_work() {
    let mut state = State::of(DB);
    state.import_folder("a", "mcp__new");
    state.apply(Action::AddFiles(Side::Before, folder("old", "mcp__old")));
    state.finish_imports();
    assert_eq!(state.imports.pinned.as_ref().unwrap().scenario().rules.project.allow, ["mcp__old"]);
    assert_eq!(state.work().scenario().rules.project.allow, ["mcp__new"]);
}

#[test]
fn a_lesson_holds_across_versions_but_not_across_edits() {
    let mut state = at("preset=dont-ask", None);
    let holds = |state: &State| state.work().published(Words::english()).lesson.is_some();
    state.apply(Action::Edit(Edit::Set(Setting::Version(Some(Version::OLDEST)))));
    assert!(holds(&state) && state.work().untouched_example().is_none());
    state.apply(Action::Edit(Edit::Set(Setting::Mode(Mode::Default))));
    assert!(!holds(&state));
    state.apply(Action::OpenExample(presets::find("basics").unwrap()));
    assert!(holds(&state) && state.work().untouched_example().is_some());
}

#[test]
fn an_embed_takes_only_the_edits_that_its_controls_name() {
    let mut state = at("preset=basics", Some(Controls::parse("mode")));
    let before = state.work().clone();
    state.deny(&["x"]);
    state.apply(Action::Edit(Edit::Set(Setting::Version(Some(Version::OLDEST)))));
    state.apply(Action::AddServer);
    assert_eq!(*state.work(), before);
    state.apply(Action::Edit(Edit::Set(Setting::Mode(Mode::Plan))));
    assert_eq!(state.work().scenario().mode, Mode::Plan);
}

#[test]
fn a_link_says_what_it_could_not_find() {
    for wrong in ["&view=nope", "&tool=mcp__nope__x", "&tool=mcp__git_hub__search&row=3"] {
        let state = at(&format!("preset=dot-collision{wrong}"), None);
        assert!(state.problem.is_some() && state.ui.target() == Some(&Target::Problem), "{wrong}");
    }
    let state = at("preset=dot-collision&tool=mcp__git_hub__search&row=2", None);
    assert_eq!((state.problem, state.ui.selection.row), (None, 1));
    assert!(at("1.damaged", Some(Controls::default())).work().scenario().servers.is_empty());
}

#[test]
fn a_fix_for_work_that_has_changed_since_is_not_taken() {
    let mut state = State::of(DB);
    let before = state.work().project.clone();
    let mut after = before.clone();
    after.edit(&[Edit::RemoveText(DENY.item(0))]).unwrap();
    let fixed = Action::Fixed(Box::new((before, after)), rulescope_core::message!("page.fix"));
    state.deny(&["late"]);
    state.apply(fixed.clone());
    assert_eq!((state.denied(), state.problem.is_some()), (&*strings(&["late"]), true));
    state.apply(Action::Undo);
    state.apply(fixed);
    assert_eq!(state.denied(), ["b", "c"]);
}

#[test]
fn calls_that_are_read_again_after_forgetting_have_a_new_revision() {
    let mut state = State::of(DB);
    state.apply(Action::EndReplay(true));
    let first = state.transcripts.revision();
    state.apply(Action::EndReplay(false));
    assert_eq!(state.transcripts.revision(), None);
    state.apply(Action::EndReplay(true));
    assert!(state.transcripts.revision() > first && !state.can_undo());
}
