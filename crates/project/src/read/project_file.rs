//! A project's own `rulescope.json`. Anyone who can commit may have written it, so it can describe
//! and assert, but not configure.

use super::Reading;
use crate::syntax::Node;
use rulescope_analysis::findings::Severity;
use rulescope_core::scenario::{Call, Folders, Server};
use rulescope_core::words::Arg;
use rulescope_core::{Scenario, message};

const KEYS: &[&str] =
    &["$schema", "format", "title", "lesson", "servers", "folders", "calls", "expect", "accepted"];
const SERVER_KEYS: &[&str] = &["name", "source", "plugin", "owner", "tools", "toolsFrom"];
const PATH_PARAMETERS: [&str; 3] = ["file_path", "notebook_path", "path"];

/// The part of the scenario that counts. Each key that does not is reported.
pub fn restricted(whole: Scenario, root: &Node<'_>, reading: &mut Reading) -> Scenario {
    report_left_out(root, KEYS, reading);
    for server in root.items_of("servers") {
        report_left_out(server, SERVER_KEYS, reading);
    }
    let Scenario { schema, title, lesson, servers, folders, mut calls, expect, accepted, .. } =
        whole;
    calls.iter_mut().for_each(|call| make_portable(call, &folders));
    let servers = servers.into_iter().map(tools_only).collect();
    Scenario { schema, title, lesson, servers, calls, expect, accepted, ..Scenario::default() }
}

fn report_left_out(node: &Node<'_>, known: &[&str], reading: &mut Reading) {
    for member in node.members().into_iter().filter(|it| !known.contains(&&*it.key)) {
        // Whoever wrote rules here may take them to be in force.
        let severity = if member.key == "rules" { Severity::Warning } else { Severity::Note };
        let key = Arg::plain(&*member.key);
        reading.misplaced(severity, member.key_span, message!("project-file.left-out", key));
    }
}

fn tools_only(server: Server) -> Server {
    let Server { name, source, plugin, owner, mut tools, tools_from, .. } = server;
    tools.iter_mut().flatten().for_each(|tool| tool.organization = None);
    Server { name, source, plugin, owner, tools, tools_from, ..Server::default() }
}

/// A path below the folders in which the call was saved means the same place in every checkout.
fn make_portable(call: &mut Call, folders: &Folders) {
    let Some(key) = Call::main_parameter(&call.name).filter(|it| PATH_PARAMETERS.contains(it))
    else {
        return;
    };
    let portable =
        [(&folders.project, "."), (&folders.home, "~")].into_iter().find_map(|(folder, anchor)| {
            Some(format!("{anchor}/{}", Folders::below(folder, call.text()?)?))
        });
    call.input.extend(portable.map(|path| (key.to_owned(), path.into())));
}
