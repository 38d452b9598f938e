//! What an embed's verdicts rest on, where the reader has no control that shows it.

use crate::context::use_judged;
use crate::state::{Control, Controls};
use crate::words::use_words;
use rulescope_analysis::mask;
use rulescope_core::scenario::{Folders, Rules, is_masked};
use rulescope_core::specifiers::Specifier;
use rulescope_core::words::{Arg, Message};
use rulescope_core::{Evaluation, message};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub controls: Controls,
}

#[component]
pub fn Given(Props { controls }: &Props) -> Html {
    let (words, judged) = (use_words(), use_judged());
    let facts = facts(judged.evaluation(), controls);
    html! {
        if !facts.is_empty() {
            <ul class="given">for fact in &facts { <li>{words.say(fact)}</li> }</ul>
        }
    }
}

fn facts(evaluation: &Evaluation<'_>, controls: &Controls) -> Vec<Message> {
    let (scenario, mut facts) = (evaluation.scenario, Vec::new());
    let setting = |key: &str, values: &[String]| match values {
        [] => message!("page.given-empty", key),
        _ => message!("page.given-list", key, values = Arg::names(values)),
    };
    let unless_empty =
        |key: &str, values: &[String]| (!values.is_empty()).then(|| setting(key, values));
    if !controls.has(Control::Rules) {
        facts.extend(Rules::order().filter_map(|(list, layer)| {
            unless_empty(
                &format!("{} {}", layer.as_str(), list.as_str()),
                scenario.rules.list(layer, list),
            )
        }));
    }
    for subagent in &scenario.subagents {
        let name = &subagent.name;
        let is_judged = scenario.run_as.as_ref() == Some(name);
        facts.extend(is_judged.then(|| match subagent.is_skill() {
            true => message!("page.given-skill", name),
            false => message!("page.given-agent", name),
        }));
        facts.extend(unless_empty(&format!("{name}: allowedTools"), &subagent.allowed_tools));
        facts.extend(unless_empty(&format!("{name}: mcpServers"), &subagent.mcp_servers));
        facts
            .extend(subagent.tools.as_ref().map(|tools| setting(&format!("{name}: tools"), tools)));
        facts.extend(unless_empty(&format!("{name}: disallowedTools"), &subagent.disallowed_tools));
        let mode = subagent.permission_mode.map(|mode| [mode.as_str().to_owned()]);
        facts.extend(mode.map(|mode| setting(&format!("{name}: permissionMode"), &mode)));
    }
    facts.extend(
        scenario
            .tool_aliases
            .iter()
            .map(|(name, target)| message!("page.given-alias", name, target)),
    );
    facts.extend(scenario.builtin_tools.as_ref().map(|tools| setting("tools", tools)));
    facts.extend(unless_empty("agent", scenario.main_agent.as_slice()));
    facts.extend(
        scenario
            .deny_instead_of_prompting
            .then(|| setting("denyInsteadOfPrompting", &["true".to_owned()])),
    );
    facts.extend(unless_empty("deniedMcpServers", &scenario.denied_servers));
    facts.extend(unless_empty("disabledMcpjsonServers", &scenario.disabled_project_servers));
    facts.extend(unless_empty("additionalDirectories", &scenario.additional_directories));
    let Folders { home, project } = &scenario.folders;
    let mut specifiers = evaluation
        .judge
        .rules
        .all()
        .keys()
        .filter_map(|id| evaluation.judge.call_rules().specifier(id));
    let has_paths = specifiers.any(|it| matches!(it, Specifier::Path(..)));
    let masked = mask::texts(scenario).iter().filter(|text| is_masked(text)).count();
    let switches = [
        (
            has_paths || scenario.folders != Folders::default(),
            message!("page.given-folders", home, project),
        ),
        (scenario.sandbox, message!("page.given-sandbox")),
        (!scenario.trusted, message!("page.given-untrusted")),
        (scenario.managed_rules_only, message!("page.managed-only")),
        (scenario.no_prefix && !controls.has(Control::NoPrefix), message!("page.no-prefix")),
        (masked > 0, message!("page.given-masked", count = masked)),
    ];
    facts.extend(switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, fact)| fact));
    facts
}
