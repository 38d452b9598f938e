//! `rulescope diff`.

mod git;
mod github;
mod markdown;
mod rows;
mod sides;
mod text;
mod tree;

use super::json;
use super::replay::ChangedCalls;
use crate::args::Options;
use crate::input::Input;
use crate::{Output, Result};
use clap::ValueEnum;
use rulescope_analysis::compare::{Comparison, Doubt, GainKind, Opens};
use serde::Serialize;
use sides::Sides;
use std::path::PathBuf;

#[derive(Serialize)]
struct Json<'a> {
    opens: Opens,
    passes: bool,
    #[serde(flatten)]
    comparison: &'a Comparison,
    #[serde(rename = "pastCalls", skip_serializing_if = "Option::is_none")]
    past: Option<&'a ChangedCalls>,
    notices: &'a [String],
}

#[derive(clap::Args)]
pub struct Diff {
    /// A git revision, a project folder, a config file or a scenario
    pub before: PathBuf,
    /// The same after the change [default for a revision: the work tree]
    pub after: Option<PathBuf>,
    /// How to print the comparison
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    /// Exit with 1 on these changes, apart by commas
    #[arg(long, value_enum, value_name = "CHANGES", value_delimiter = ',', default_value = "any")]
    pub fail_on: Vec<FailOn>,
    /// Also show the calls in these transcripts that the change would treat differently
    #[arg(long, value_name = "PATH", num_args = 1..)]
    pub transcripts: Vec<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
    /// For a pull request
    Markdown,
    /// Text, and annotations for GitHub Actions
    Github,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FailOn {
    /// Every gain, and whatever is undecided
    Any,
    /// The same, but for gains that are known to be small
    Large,
    /// A deny or ask rule that no longer holds
    Lifted,
    /// An allow rule or a mode that is known to run any code
    RunsAnything,
    /// A change that is not known to be harmless, and has no witness
    Undecided,
}

impl FailOn {
    fn stops(self, kind: GainKind) -> bool {
        match self {
            Self::Any => true,
            Self::Large => kind != GainKind::Small,
            Self::Lifted => kind == GainKind::Lifted,
            Self::RunsAnything => kind == GainKind::RunsAnything,
            Self::Undecided => false,
        }
    }

    fn fails(self, comparison: &Comparison) -> bool {
        let Comparison { kinds, doubts, loosened, .. } = comparison;
        // What was not compared could hold any kind of gain.
        let is_partial =
            |it: &Doubt| matches!(it, Doubt::Limit | Doubt::Unread(_) | Doubt::Masked(_));
        kinds.iter().any(|kind| self.stops(*kind))
            || match self {
                Self::Any => comparison.opens() != Opens::Nothing,
                Self::Large | Self::Undecided => !(doubts.is_empty() && loosened.is_empty()),
                Self::Lifted | Self::RunsAnything => doubts.iter().any(is_partial),
            }
    }
}

pub fn run(args: &Diff) -> Result<Output> {
    let Sides { before, after, doubts, mut notices } =
        sides::read(&args.before, args.after.as_deref(), &args.options)?;
    let mut comparison = rulescope_project::diff(&before, &after);
    comparison.doubts.extend(doubts);
    let passes = !args.fail_on.iter().any(|it| it.fails(&comparison));

    let mask = args.options.mask([&**after.scenario(), before.scenario()]);
    let comparison = &mask.comparison(&comparison);
    let past = ChangedCalls::of(&args.transcripts, [before.scenario(), after.scenario()], &mask)?;
    let past = past.as_ref();
    notices.extend(past.filter(|_| matches!(args.format, Format::Markdown)).map(|it| it.summary()));
    notices.extend(Input { project: after, mask }.all_notices());
    let (opens, notices) = (comparison.opens(), notices.as_slice());
    let plain_text = || {
        past.map(ChangedCalls::text).unwrap_or_default() + &text::text(comparison, notices, passes)
    };
    let text = match args.format {
        Format::Json => json(&Json { opens, passes, comparison, past, notices }),
        Format::Text => plain_text(),
        Format::Markdown => markdown::markdown(comparison, notices, passes),
        Format::Github => {
            let stops = |kind| args.fail_on.iter().any(|it| it.stops(kind));
            github::annotations(comparison, passes, stops) + &crate::github::inert(&plain_text())
        }
    };
    Ok(Output { text, passes })
}
