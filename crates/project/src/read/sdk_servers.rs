//! The servers in SDK options. One that lives in the app is named by its key, and not by its own name.

use super::code::Code;
use super::unjudged::note;
use super::{Reading, servers};
use crate::syntax::source::{Language, Source};
use crate::syntax::{Member, Node, Value};
use crate::unjudged::{Notes, Unjudged};
use rulescope_core::Result;
use rulescope_core::limits::Limit;
use rulescope_core::message;
use rulescope_core::scenario::{self, Server, Tool, ToolsFrom};
use rulescope_core::words::Arg;

pub fn read<'t>(map: &Node<'t>, code: &Code<'t>, reading: &mut Reading) -> Result<()> {
    let is_sdk = |Member { key, node, .. }: &&Member<'_>| {
        let is_code = node.is_opaque() || (node.has(Member::COMPUTED) && !servers::is_entry(node));
        key != Member::COMPUTED && (is_code || node.text_of("type") == Some("sdk"))
    };
    let (sdk, others): (Vec<_>, Vec<_>) = map.members().into_iter().partition(is_sdk);
    Limit::Servers.check(sdk.len())?;
    let (mut assumed, mut unlisted) = (Vec::new(), Vec::new());
    for Member { key, key_span, node } in sdk {
        let mut server =
            Server { name: key.to_string(), source: scenario::Source::Sdk, ..Server::default() };
        let mut is_known = false;
        if let Some((own_name, list)) = made_by(&code.source, node)? {
            server.own_name =
                own_name.filter(|it| it != key && it.len() <= Limit::NameLength.max());
            let tools = list.items().iter().map(|it| tool(&code.source, it));
            let tools: Vec<Option<Tool>> = tools.collect::<Result<_>>()?;
            let is_complete = !list.is_opaque() && tools.iter().all(Option::is_some);
            let tools: Vec<Tool> = tools.into_iter().flatten().collect();
            is_known = is_complete && tools.iter().all(|it| it.annotations.is_some());
            unlisted.extend((!is_complete).then_some(&**key));
            if is_complete || !tools.is_empty() {
                (server.tools, server.tools_from) =
                    (Some(tools), (!is_complete).then_some(ToolsFrom::Partial));
            }
        } else if node.text_of("type").is_none() {
            assumed.push(&**key);
        }
        if !is_known {
            let note = note("mcpServers.", key, code.described(node.span), *key_span);
            reading.about.unjudged.push(Unjudged { owner: Some(key.to_string()), ..note });
        }
        reading.add_server(server, *key_span);
    }
    if !assumed.is_empty() {
        reading
            .about
            .notices
            .push(message!("import.sdk-assumed", names = Arg::plain_names(assumed)));
    }
    if !unlisted.is_empty() {
        reading.about.notices.push(message!("apps.more-tools", names = Arg::plain_names(unlisted)));
    }
    let external: Vec<_> = others.into_iter().filter(|it| it.key != Member::COMPUTED).collect();
    servers::read_members(&external, scenario::Source::Cli, None, reading);
    let rest = map.written_members().iter().filter(|it| !is_sdk(it)).cloned().collect();
    let mut notes = Notes::new(code.source.text);
    notes.servers(&code.spelt_out(&Node { span: map.span, value: Value::Object(rest) }));
    reading.about.unjudged.extend(notes.found);
    Ok(())
}

/// The name and the tools in the call that makes the server. `None` if there is no such call.
fn made_by<'t>(
    source: &Source<'t>,
    server: &Node<'t>,
) -> Result<Option<(Option<String>, Node<'t>)>> {
    let is_python = source.language == Language::Python;
    let function = if is_python { "create_sdk_mcp_server" } else { "createSdkMcpServer" };
    let Some(arguments) = source.arguments(server.span, function)? else { return Ok(None) };
    let given = if is_python { Some(&arguments) } else { arguments.get("0") };
    let value = match given.filter(|it| it.is_object() && !it.has(Member::COMPUTED)) {
        Some(given) => match given.get("tools").or(given.get("2")) {
            Some(list) if list.is_list() => list.value.clone(),
            Some(_) => Value::Opaque,
            None => Value::List(Vec::new()),
        },
        None => Value::Opaque,
    };
    let name = given.and_then(|it| it.text_of("name").or(it.text_of("0")));
    Ok(Some((name.map(str::to_owned), Node { span: server.span, value })))
}

fn tool<'t>(source: &Source<'t>, item: &Node<'t>) -> Result<Option<Tool>> {
    let Some(arguments) = source.arguments(item.span, "tool")? else { return Ok(None) };
    let is_open = |it: &Node<'_>| !it.is_object() || it.has(Member::COMPUTED);
    let (extras, hints) = match source.language {
        Language::Python => (None, arguments.get("annotations").or(arguments.get("3"))),
        Language::TypeScript => {
            (arguments.get("4"), arguments.get("4").and_then(|it| it.get("annotations")))
        }
    };
    let is_known = ![Some(&arguments), extras, hints].into_iter().flatten().any(is_open)
        && !hints.and_then(|it| it.get(Tool::READ_ONLY)).is_some_and(Node::is_opaque);
    let read_only = hints.and_then(|it| it.flag_of(Tool::READ_ONLY));
    let annotations = is_known
        .then(|| read_only.into_iter().map(|it| (Tool::READ_ONLY.to_owned(), it.into())).collect());
    let name = arguments.text_of("0").or(arguments.text_of("name"));
    Ok(name.map(|name| Tool { annotations, ..Tool::named(name) }))
}
