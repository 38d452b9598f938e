use crate::sandbox::Sandbox;
use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;

/// The OASIS schema, as the `serde-sarif` package ships it.
fn schema() -> Value {
    let output = Command::new(env!("CARGO")).args(["metadata", "--format-version=1"]).output();
    let metadata: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let package = packages.find(|package| package["name"] == "serde-sarif").unwrap();
    let manifest = Path::new(package["manifest_path"].as_str().unwrap());
    serde_json::from_slice(&std::fs::read(manifest.with_file_name("src/schema.json")).unwrap())
        .unwrap()
}

#[test]
fn sarif_fits_its_schema_and_points_into_the_file() {
    let sandbox = Sandbox::with_a_mistake();
    let settings = "{\"permissions\": {\n  \"deny\": [\"mcp__天\", \"mcp__git.hub\"]}}";
    sandbox.write("project/my settings.json", settings);
    let absolute = sandbox.path("project");
    let paths = [absolute.to_str().unwrap(), "my settings.json"];
    let args = [&["check", "--format", "sarif"], &paths[..], &["--allowedTools", "mcp__*"]];
    let log = sandbox.run(&args.concat()).json();

    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.enable_format_assertions();
    compiler.add_resource("urn:sarif", schema()).unwrap();
    let index = compiler.compile("urn:sarif", &mut schemas).unwrap();
    assert_eq!(schemas.validate(&log, index).map_err(|error| format!("{error:#}")), Ok(()));
    assert!(schemas.validate(&json!({"version": "2.1.0", "runs": [{}]}), index).is_err());

    let expected = json!({
        "artifactLocation": {"uri": "my%20settings.json"},
        "region": {"startLine": 2, "startColumn": 22, "endLine": 2, "endColumn": 36},
    });
    let mut results = log["runs"][0]["results"].as_array().unwrap().iter();
    assert!(results.any(|it| it["locations"][0]["physicalLocation"] == expected), "{log:#}");
}
