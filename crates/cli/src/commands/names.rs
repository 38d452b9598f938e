//! `rulescope names`.

use super::json;
use crate::args::{PlainFormat, Sources};
use crate::input::Input;
use crate::terminal::{
    self, BAD, Cell, FAINT, Table, WARY, heading, labelled, note, paint, say, words,
};
use crate::{Output, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rulescope_analysis::hosts::{HOSTS, Host, HostNames, names};
use rulescope_core::Scenario;

#[derive(clap::Args)]
pub struct Names {
    /// The hosts to show beside Claude Code [default: all]
    #[arg(long, value_name = "ID", value_delimiter = ',', value_parser = hosts())]
    pub host: Vec<Host>,
    /// How to print the names
    #[arg(long, value_enum, default_value = "text")]
    pub format: PlainFormat,
    #[command(flatten)]
    pub sources: Sources,
}

fn hosts() -> impl TypedValueParser<Value = Host> {
    PossibleValuesParser::new(HOSTS.iter().map(|host| host.id))
        .try_map(|id| Host::find(&id).ok_or("not a host"))
}

pub fn run(args: &Names) -> Result<Output> {
    let input = Input::read(&args.sources.paths, &args.sources.options)?;
    let scenario = input.scenario();
    let hosts = if args.host.is_empty() { HOSTS.get(1..).unwrap_or_default() } else { &args.host };
    let listings: Vec<HostNames> = hosts.iter().map(|host| names(scenario, *host)).collect();
    if args.format == PlainFormat::Json {
        return Ok(Output::passing(json(&listings)));
    }
    let blocks =
        hosts.iter().zip(&listings).flat_map(|(host, it)| beside_claude(scenario, *host, it));
    let mut notices = input.notices();
    let unknown = scenario.servers.iter().filter(|server| server.tools.is_none()).count();
    if unknown > 0 {
        let servers = terminal::counted(unknown, "server");
        notices
            .push(format!("No tools are known for {servers}. Add a list of tool names as a PATH."));
    }
    let notices = notices.iter().map(|notice| note(notice)).collect();
    Ok(Output::passing(terminal::paragraphs(blocks.chain([notices]))))
}

fn beside_claude(scenario: &Scenario, host: Host, listing: &HostNames) -> [Vec<String>; 3] {
    let claude = HOSTS.first().filter(|claude| **claude != host).map(|it| names(scenario, *it));
    let mut table = Table::titled(&["Claude Code", host.title, "Server", "Note"]);
    for (row, tool) in listing.tools.iter().enumerate() {
        let own = claude.as_ref().and_then(|claude| claude.tools.get(row));
        let server = scenario.servers.raw.get(tool.server).map_or("", |server| &server.name);
        let notes: Vec<String> = tool.notes().iter().map(words).collect();
        table.add([
            Cell::faint(own.map_or("", |own| &own.name)),
            Cell::normal(&tool.name),
            Cell::normal(server),
            Cell::new(WARY, &notes.join(" ")),
        ]);
    }
    let about = vec![
        heading(&format!("{} {}", host.title, listing.version)),
        say(&host.description()),
        paint(
            FAINT,
            &format!("{} {}", words(&host.limit.message()), words(&host.evidence.message())),
        ),
    ];
    let collisions = listing.collisions.iter().map(|it| say(&listing.describe(it, scenario)));
    [about, table.lines(), collisions.map(|it| labelled(BAD, "collision", &it)).collect()]
}
