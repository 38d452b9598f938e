//! Prints the JSON Schema of a scenario, which the site publishes as `scenario.schema.json`.

fn main() {
    println!("{:#}", schemars::schema_for!(rulescope_core::Scenario).as_value());
}
