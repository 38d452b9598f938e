//! Each text of a scenario, with the kind of place that it stands in.
//!
//! Every struct is taken apart in full, so that a new field does not compile until it has a kind.

use super::forms::Kind;
use crate::findings::Code;
use rulescope_core::scenario::{
    Accepted, Call, Folders, Hook, IgnoredFile, Input, Layer, Rules, Scenario, Server, Subagent,
    Tool,
};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// The annotations and metadata that say only yes or no.
const HINTS: &[&str] =
    &[Tool::READ_ONLY, Tool::INTERACTIVE, "destructiveHint", "idempotentHint", "openWorldHint"];

/// Gives what stands for a text in its place, or `None` if it stays.
pub type Rewrite<'a> = dyn FnMut(Kind, &str) -> Option<String> + 'a;

pub fn rewrite(scenario: &mut Scenario, rewrite: &mut Rewrite<'_>) {
    let Scenario {
        schema,
        format: _,
        title,
        lesson,
        version: _,
        servers,
        rules,
        mode: _,
        no_mode_set: _,
        deny_instead_of_prompting: _,
        unmodelled: _,
        unmodelled_tools,
        trusted: _,
        managed_rules_only: _,
        disabled_project_servers,
        denied_servers,
        builtin_tools,
        no_prefix: _,
        tool_aliases,
        hooks,
        ignored_files,
        subagents,
        main_agent,
        run_as,
        folders,
        additional_directories,
        sandbox: _,
        calls,
        expect,
        accepted,
    } = scenario;
    let mut walk = Walk(rewrite);
    schema.take_if(|schema| walk.hides(schema));
    walk.each(Kind::Public, title.iter_mut().chain(lesson).chain(main_agent).chain(run_as));
    walk.each(Kind::Public, disabled_project_servers.iter_mut().chain(denied_servers));
    servers.iter_mut().for_each(|server| walk.server(server));
    for (list, layer) in Rules::order() {
        let kind = if layer == Layer::Cli { Kind::Rules } else { Kind::Rule };
        walk.each(kind, rules.list_mut(layer, list));
    }
    walk.each(Kind::Rules, builtin_tools.iter_mut().flatten());
    walk.each(Kind::Rule, tool_aliases.values_mut().chain(unmodelled_tools));
    *tool_aliases = walk.keys(Kind::Rule, std::mem::take(tool_aliases));
    for Hook { event, layer: _, matcher, condition, decision: _, owner } in hooks {
        walk.each(Kind::Public, owner);
        walk.each(Kind::Words, event);
        walk.each(Kind::Matcher, matcher);
        walk.each(Kind::Rule, condition);
    }
    for IgnoredFile { layer: _, cause } in ignored_files {
        walk.each(Kind::Words, [cause]);
    }
    for Subagent {
        name,
        kind: _,
        tools,
        allowed_tools,
        disallowed_tools,
        mcp_servers,
        permission_mode: _,
        fork,
        plugin,
    } in subagents
    {
        walk.each(Kind::Public, plugin.iter_mut().chain(fork).chain(mcp_servers).chain([name]));
        walk.each(
            Kind::Rules,
            tools.iter_mut().flatten().chain(allowed_tools).chain(disallowed_tools),
        );
    }
    if *folders != Folders::default() {
        let Folders { home, project } = folders;
        walk.each(Kind::Words, [home, project]);
    }
    walk.each(Kind::Words, additional_directories);
    for Call { name, input, expect: _ } in calls {
        walk.each(Kind::Rule, [name]);
        walk.input(input);
    }
    for Accepted { code, rule } in accepted {
        walk.each(Kind::Words, Code::parse(code).is_none().then_some(code));
        walk.each(Kind::Rule, rule);
    }
    *expect = walk.keys(Kind::Rule, std::mem::take(expect));
}

pub fn rewrite_input(input: &mut Input, rewrite: &mut Rewrite<'_>) {
    Walk(rewrite).input(input);
}

struct Walk<'a, 'b>(&'a mut Rewrite<'b>);

impl Walk<'_, '_> {
    fn each<'t>(&mut self, kind: Kind, texts: impl IntoIterator<Item = &'t mut String>) {
        for text in texts {
            if let Some(form) = self.0(kind, text) {
                *text = form;
            }
        }
    }

    fn hides(&mut self, text: &str) -> bool {
        self.0(Kind::Private, text).is_some()
    }

    /// Keys that come out alike are numbered, so that no entry is lost.
    fn keys<V>(
        &mut self,
        kind: Kind,
        entries: impl IntoIterator<Item = (String, V)>,
    ) -> BTreeMap<String, V> {
        let mut map = BTreeMap::new();
        for (number, (mut key, value)) in entries.into_iter().enumerate() {
            self.each(kind, [&mut key]);
            while map.contains_key(&key) {
                key.push_str(&number.to_string());
            }
            map.insert(key, value);
        }
        map
    }

    fn server(&mut self, server: &mut Server) {
        let Server { name, source: _, plugin, owner, tools_from: _, approved: _, tools, own_name } =
            server;
        self.each(Kind::Public, plugin.iter_mut().chain(owner).chain([name]));
        self.each(Kind::Public, own_name);
        for Tool { name, annotations, meta, organization: _ } in tools.iter_mut().flatten() {
            self.each(Kind::Public, [name]);
            for hints in annotations.iter_mut().chain(meta) {
                hints.retain(|key, value| {
                    (value.is_boolean() && HINTS.contains(&key.as_str()))
                        || !self.hides(&format!("{key}: {value}"))
                });
            }
        }
    }

    fn input(&mut self, input: &mut Input) {
        let mut object = input.to_map();
        self.object(&mut object);
        *input = object.into();
    }

    fn object(&mut self, object: &mut Map<String, Value>) {
        object.values_mut().for_each(|value| self.value(value));
        let entries = self.keys(Kind::Words, std::mem::take(object));
        object.extend(entries);
    }

    fn value(&mut self, value: &mut Value) {
        match value {
            Value::Null | Value::Bool(_) => {}
            Value::String(text) => self.each(Kind::Words, [text]),
            Value::Number(number) => {
                if let Some(form) = self.0(Kind::Words, &number.to_string()) {
                    *value = form.into();
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.value(item)),
            Value::Object(object) => self.object(object),
        }
    }
}
