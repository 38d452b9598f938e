//! `claude mcp add` and `claude mcp add-json`.

use super::script::values;
use super::unjudged::note;
use super::{Reading, servers};
use crate::syntax::shell::Word;
use crate::syntax::{Member, literal};
use crate::unjudged::Unjudged;
use rulescope_core::Result;
use rulescope_core::limits::Limit;
use rulescope_core::message;
use rulescope_core::naming::is_kept;
use rulescope_core::scenario::{Layer, Server, Source};

/// Says whether `words` are one of the two, or a subcommand that changes nothing.
pub fn read(words: &[Word], reading: &mut Reading) -> Result<bool> {
    let action = words.get(1).map_or("", |word| word.value.as_str());
    if words.first().is_none_or(|it| it.value != "mcp") || !matches!(action, "add" | "add-json") {
        return Ok(matches!(action, "list" | "get"));
    }
    let (mut source, mut plain) = (Source::Local, Vec::new());
    let mut rest = words.iter().skip(2).peekable();
    while let Some(word) = rest.next() {
        let mut set_scope =
            |scope: &str| source = Layer::parse(scope).map_or(source, servers::source_of);
        match word.value.as_str() {
            "--" => plain.extend(&mut rest),
            "-s" | "--scope" => set_scope(rest.next().map_or("", |it| &it.value)),
            "-t" | "--transport" | "--client-id" | "--callback-port" => drop(rest.next()),
            // Their values are secrets, which must never be taken for the name.
            "-e" | "--env" | "-H" | "--header" => {
                rest.next();
                while rest
                    .next_if(|it| it.value.contains(['=', ':']) && !it.value.starts_with('-'))
                    .is_some()
                {}
            }
            // Claude Code refuses an unknown flag, and its value may be a secret.
            flag if flag.starts_with('-')
                && plain.is_empty()
                && !flag.contains('=')
                && !matches!(flag, "--client-secret" | "--web") =>
            {
                break;
            }
            flag if flag.starts_with('-') => set_scope(flag.trim_start_matches("--scope=")),
            _ => plain.push(word),
        }
    }
    let name =
        plain.first().filter(|name| !name.value.is_empty() && name.value.chars().all(is_kept));
    let Some(name) = name else {
        reading.about.notices.push(message!("import.bad-add"));
        return Ok(false);
    };
    let command: Vec<&str> = plain.iter().skip(1).map(|word| word.value.as_str()).collect();
    let note = note("mcpServers.", &name.value, values(words), name.span);
    reading.about.unjudged.push(Unjudged { owner: Some(name.value.clone()), ..note });
    if action == "add" {
        servers::add(
            Server { name: name.value.clone(), source, ..Server::default() },
            name.span,
            &command,
            reading,
        );
    } else {
        let node = literal::parse_all(command.first().unwrap_or(&""))?.root;
        let faults = reading.about.faults.len();
        let member = Member { key: name.value.as_str().into(), key_span: name.span, node };
        servers::read_members(&[&member], source, None, reading);
        reading.about.faults.iter_mut().skip(faults).for_each(|fault| fault.span = name.span);
    }
    Limit::Servers.check(reading.content.servers.len()).map(|()| true)
}
