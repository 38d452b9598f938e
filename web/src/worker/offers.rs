//! Changes that one click applies: fixes, renames, look-alikes and well-known servers.

use super::compare::{Change, Section};
use rulescope_analysis::findings::Finding;
use rulescope_analysis::fixes::{self, Fix, Safety};
use rulescope_analysis::{catalogue, compare};
use rulescope_core::scenario::{Edit, Layer, List, Place, RuleId, Server, ServerId, Source};
use rulescope_core::words::{Arg, Message};
use rulescope_core::{Scenario, message};
use rulescope_project::{Project, Request};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wish {
    Fix(Finding),
    /// Mends a fault in the text of one of the project's files.
    FixText(Project, Place),
    Rename(ServerId, String),
    /// Puts the row at this position on a list.
    Verdict(usize, List, Layer),
    /// Allows a server's read-only tools, and asks for the rest.
    ReadOnly(ServerId, Layer),
    LookAlikes(RuleId),
    /// A well-known server, with this source.
    Catalogue(Source),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub about: Section,
    /// `None` where safety is beside the point.
    pub safety: Option<Safety>,
    /// `None` where `about` says why there is no way.
    pub effect: Option<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// With what to say once they are made.
    Edits(Vec<Edit>, Message),
    Request(Request),
}

impl Offer {
    pub fn applying(title: Message, notes: Vec<Message>, edits: Vec<Edit>, done: Message) -> Self {
        let effect = (!edits.is_empty()).then_some(Effect::Edits(edits, done));
        Self { about: Section::new(title, notes), safety: None, effect }
    }

    fn plain(title: Message, notes: Vec<Message>, edits: Vec<Edit>) -> Self {
        Self::applying(title.clone(), notes, edits, title)
    }
}

impl From<Fix> for Offer {
    fn from(fix: Fix) -> Self {
        let leftovers = fix.leftovers.into_iter().map(|it| it.message);
        let unchanged = fix.changes.is_empty().then(|| message!("page.no-change"));
        let notes = fix.risk.into_iter().chain(leftovers).chain(unchanged).collect();
        let mut offer =
            Self { safety: Some(fix.safety), ..Self::plain(fix.title, notes, fix.edits) };
        offer.about.changes = fix.changes.iter().map(Change::from).collect();
        offer
    }
}

pub fn offers(scenario: &Scenario, wish: Wish) -> Vec<Offer> {
    let only = |fix: Result<Fix, Message>| {
        vec![fix.map_or_else(|why| Offer::plain(why, vec![], vec![]), Offer::from)]
    };
    match wish {
        Wish::Fix(finding) => {
            fixes::fixes(scenario, &finding).into_iter().map(Offer::from).collect()
        }
        Wish::FixText(project, place) => {
            Vec::from_iter(project.text_fix(&place).map(|fix| Offer {
                about: Section::new(fix.title, Vec::new()),
                safety: Some(fix.safety),
                effect: Some(Effect::Request(fix.request)),
            }))
        }
        Wish::Rename(id, name) => {
            only(fixes::rename_server(scenario, id, &name).map_err(|it| it.cause))
        }
        Wish::Verdict(row, list, layer) => only(fixes::set_verdict(scenario, row, list, layer)),
        Wish::ReadOnly(id, layer) => Vec::from_iter(read_only(scenario, id, layer)),
        Wish::LookAlikes(rule) => {
            let found = compare::look_alikes(scenario, rule).into_iter();
            found.map(|it| Offer::plain(it.message(), vec![], it.edits)).collect()
        }
        Wish::Catalogue(source) => {
            catalogue::entries().iter().map(|it| addition(it, source)).collect()
        }
    }
}

fn read_only(scenario: &Scenario, id: ServerId, layer: Layer) -> Option<Offer> {
    let edits =
        Some(catalogue::allow_read_only(scenario, id, layer)).filter(|it| !it.is_empty())?;
    let comparison = compare::compare(scenario, &scenario.edited(&edits).ok()?);
    let (server, layer) = (&scenario.servers.get(id)?.name, layer.as_str());
    let title = message!("page.read-only-rules", server, layer);
    let mut offer = Offer::plain(title, vec![message!("page.own-claim")], edits);
    offer.about.changes = comparison.gains().chain(comparison.losses()).map(Change::from).collect();
    Some(Offer { safety: Some(Safety::Unsafe), ..offer })
}

/// Where the catalogue's list of just these tools comes from. A scenario does not name the entry.
pub fn source_of(tools: &[String]) -> Option<Message> {
    let entries = catalogue::entries();
    let mut same = entries.iter().filter(|it| it.tools.iter().map(|it| &it.name).eq(tools));
    same.next().filter(|_| same.next().is_none()).map(catalogue::Entry::label)
}

fn addition(entry: &catalogue::Entry, source: Source) -> Offer {
    let tools = Arg::names(entry.tools.iter().map(|tool| &tool.name));
    Offer::plain(
        message!("page.catalogue-entry", id = &entry.id, count = entry.tools.len()),
        vec![entry.label(), message!("page.catalogue-tools", tools)],
        vec![Edit::AddServer(Server { source, ..entry.server() })],
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_list_of_the_catalogue_finds_its_own_source() {
        for entry in catalogue::entries() {
            let tools = Vec::from_iter(entry.tools.iter().map(|it| it.name.clone()));
            assert_eq!(source_of(&tools), Some(entry.label()), "{}", entry.id);
        }
        assert_eq!(source_of(&["mine".to_owned()]), None);
    }
}
