//! The content of a `WebFetch(domain:…)` rule.

use crate::rules::glob;
use crate::scenario::is_masked;

/// A host in lower case, in which `*.` at the start is any subdomain, and another `*` is a part of
/// one label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DomainPattern(pub String);

impl DomainPattern {
    /// `None` without `domain:` in front.
    pub fn parse(content: &str) -> Option<Self> {
        Some(Self(content.strip_prefix("domain:")?.trim_end_matches('.').to_lowercase()))
    }

    /// `None` where either is masked, or is an international name, which has two spellings.
    ///
    /// ```
    /// let pattern = rulescope_core::specifiers::DomainPattern::parse("domain:*.a.example").unwrap();
    /// assert_eq!(pattern.matches("x.y.a.example"), Some(true));
    /// assert_eq!(pattern.matches("a.example"), Some(false));
    /// ```
    pub fn matches(&self, host: &str) -> Option<bool> {
        if self.0 == "*" {
            return Some(true);
        }
        let (is_open, pattern) =
            self.0.strip_prefix("*.").map_or((false, &*self.0), |it| (true, it));
        let mut labels = host.rsplit('.');
        let is_whole = !is_masked(pattern) && !is_masked(host);
        let mut is_known = is_whole;
        for wanted in pattern.rsplit('.') {
            let Some(label) = labels.next() else { return is_known.then_some(false) };
            let is_international = |it: &str| !it.is_ascii() || it.starts_with("xn--");
            let may_be_same =
                is_international(label) && (is_international(wanted) || wanted.contains('*'));
            if label != wanted
                && (may_be_same || [label, wanted].iter().any(|it| it.chars().any(is_wide_form)))
            {
                is_known = false;
            } else if !glob::matches(wanted, label) {
                return is_whole.then_some(false);
            }
        }
        is_known.then_some(labels.next().is_some() == is_open)
    }

    /// `false` for one with a scheme, a port, a path or a space, which no host has.
    pub fn can_match(&self) -> bool {
        let is_address = self.0.starts_with('[') && self.0.ends_with(']');
        let is_label = |label: &str| {
            let is_kept = |it: char| it.is_alphanumeric() || matches!(it, '-' | '_' | '*' | '…');
            !label.is_empty() && label.chars().all(is_kept)
        };
        is_address || self.0.split('.').all(is_label)
    }

    /// Whether it matches all that `other` does. `None`: not known.
    pub fn covers(&self, other: &Self) -> Option<bool> {
        // A star is matched only by a star, so a pattern can stand for its own hosts.
        let is_open = |it: &Self| it.0 == "*" || it.0.starts_with("*.");
        let is_proven = self.0 == "*"
            || (self == other && !is_masked(&self.0))
            || (other.0 != "*" && is_open(self) >= is_open(other) && self.matches(&other.0)?);
        if is_proven {
            return Some(true);
        }
        other.hosts().any(|host| self.matches(&host) == Some(false)).then_some(false)
    }

    fn hosts(&self) -> impl Iterator<Item = String> {
        let pattern = if self.0 == "*" { "*.example" } else { &self.0 };
        let deeper = pattern.strip_prefix("*.").map(|rest| ["q7.q8.", rest].concat());
        let hosts =
            [pattern.replace('*', "docs"), deeper.unwrap_or(pattern.into()).replace('*', "q7")];
        hosts.into_iter().filter(|host| self.can_match() && self.matches(host) == Some(true))
    }

    /// A URL that it matches.
    pub fn witness(&self) -> Option<String> {
        self.hosts().next().map(|host| url(&host))
    }

    /// A URL that looks as if it matched, and does not.
    pub fn near_miss(&self) -> Option<String> {
        let host = self.hosts().next()?;
        let near = match self.0.starts_with("*.") {
            true => host.split_once('.')?.1.to_owned(),
            false => host.strip_prefix("www.").map_or(["www.", &host].concat(), str::to_owned),
        };
        (self.matches(&near) == Some(false)).then(|| url(&near))
    }
}

/// Full-width letters and dots become ASCII in a URL.
fn is_wide_form(character: char) -> bool {
    matches!(character, '\u{ff00}'..='\u{ffef}' | '。')
}

fn url(host: &str) -> String {
    ["https://", host, "/"].concat()
}
