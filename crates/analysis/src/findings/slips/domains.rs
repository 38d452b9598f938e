//! `WebFetch(…)` rules that no URL matches.

use super::slip::{Cause, Slip};
use super::syntax::{has_regex_syntax, without_braces, without_regex, without_strays};

const DOMAIN: &str = "domain:";

pub fn slip(content: &str) -> Option<Slip> {
    let Some(domain) = content.strip_prefix(DOMAIN) else {
        let labelled = content.split_once([':', '=']);
        let is_label =
            |it: &str| ["domain", "domains", "host"].contains(&&*it.trim().to_lowercase());
        let host = labelled.filter(|(label, _)| is_label(label)).map_or(content, |(_, host)| host);
        let is_host = host.contains('.') || host.contains("localhost") || host.ends_with('*');
        return Slip::among(Cause::NoDomain, is_host.then(|| vec![[DOMAIN, host].concat()]));
    };
    let mut slip = in_domain(domain)?;
    slip.meant.retain(|domain| !domain.is_empty());
    slip.meant.iter_mut().for_each(|domain| domain.insert_str(0, DOMAIN));
    Some(slip)
}

fn in_domain(domain: &str) -> Option<Slip> {
    if without_strays(domain) != domain {
        return Slip::new(Cause::Stray, without_strays(domain));
    }
    if domain.contains('{') {
        return without_braces(domain);
    }
    if domain.contains(',') {
        let hosts = domain.split(',').map(|it| it.trim().trim_start_matches(DOMAIN).to_owned());
        return Slip::among(Cause::List, Some(hosts.collect()));
    }
    if has_regex_syntax(domain) || domain.contains(['\\', '|']) || domain.starts_with(".*") {
        return without_regex(domain);
    }
    if domain.starts_with('.') {
        return Slip::new(Cause::NotAHost, ["*", domain].concat());
    }
    let rest = domain.split_once("://").map_or(domain, |(_, rest)| rest);
    let authority = rest.split(['/', '?', '#']).next()?;
    let authority = authority.rsplit('@').next()?;
    // An IPv6 address has colons of its own.
    let has_port = |(host, _): &(&str, &str)| host.ends_with(']') || !host.contains([':', '[']);
    let host = authority.rsplit_once(':').filter(has_port).map_or(authority, |(host, _)| host);
    Slip::new(Cause::NotAHost, host).filter(|_| host != domain)
}
