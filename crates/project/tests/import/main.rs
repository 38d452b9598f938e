//! Importing files and giving them back.
#![allow(
    clippy::indexing_slicing,
    clippy::string_slice,
    clippy::unwrap_used,
    reason = "a test fails by panicking"
)]

#[path = "../../../analysis/tests/recordings/agree.rs"]
mod agree;
mod apps;
mod calls;
mod catalogue;
mod folders;
mod gate;
mod give_back;
mod ignored;
mod inputs;
mod limits;
mod mangling;
mod moves;
mod project_file;
mod recordings;
mod sequences;
mod settings;
mod skills;
mod slips;
mod snippets;
mod steps;
mod switches;
mod tool_names;
mod workflows;

use rulescope_core::Scenario;
use rulescope_core::scenario::{Edit, Layer, List, TextList};
use rulescope_core::words::{Message, Words};
use rulescope_project::{Document, File, Project, Request};
use serde_json::{Value, json};

const SETTINGS: &str = "app/.claude/settings.json";
const DENY: TextList = TextList::Rules(Layer::Project, List::Deny);
const ASK: TextList = TextList::Rules(Layer::Project, List::Ask);

fn file(path: &str, text: &str) -> File {
    File::from_bytes(path, text.as_bytes())
}

fn folder(root: &str, files: &[(&str, &str)]) -> Vec<File> {
    files.iter().map(|(path, text)| file(&format!("{root}/{path}"), text).found_in(root)).collect()
}

fn read(project: &Project, request: Request) -> (Project, Scenario) {
    let project = project.read(request);
    let scenario = Scenario::clone(project.scenario());
    (project, scenario)
}

fn import(files: impl IntoIterator<Item = File>) -> (Project, Scenario) {
    read(&Project::default(), Request::Add(files.into_iter().collect()))
}

fn edited(project: &Project, edits: &[Edit]) -> Project {
    let mut project = project.clone();
    project.edit(edits).unwrap();
    project
}

fn nth(project: &Project, position: usize) -> &Document {
    project.documents().nth(position).unwrap()
}

/// Each changed file's path and text.
fn exported(project: &Project) -> Vec<(String, String)> {
    project.export().files.into_iter().map(|it| (it.path, it.file.text.to_string())).collect()
}

fn set(list: TextList, index: usize, text: &str) -> Edit {
    Edit::SetText(list.item(index), text.into())
}

fn add(list: TextList, text: &str) -> Edit {
    Edit::InsertText(list.item(usize::MAX), text.into())
}

fn remove(list: TextList, index: usize) -> Edit {
    Edit::RemoveText(list.item(index))
}

fn rename(index: usize, name: &str) -> Edit {
    Edit::RenameServer(index.into(), name.into())
}

fn parsed<T: serde::de::DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

fn paste(text: &str) -> (Project, Scenario) {
    import([File::pasted(text)])
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../tests/samples/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn said<'m>(messages: impl IntoIterator<Item = &'m Message>) -> String {
    messages.into_iter().map(|it| Words::english().text(it)).collect::<Vec<_>>().join("\n")
}

/// The scenario without `format` and its caveats, and without `servers` if there are none.
fn brief(scenario: &Scenario) -> Value {
    let mut value = json!(scenario);
    value.as_object_mut().unwrap().retain(|key, value| {
        !["format", "noModeSet", "unmodelled", "unmodelledTools"].contains(&&**key)
            && *value != json!([])
    });
    value
}

fn names(scenario: &Scenario) -> Vec<String> {
    scenario.servers.iter().map(|it| rulescope_core::naming::full_name(it).into_owned()).collect()
}
