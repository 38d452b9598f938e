//! `rulescope replay`.

use crate::args::Sources;
use crate::{Output, Result};

/// Judge the calls in your transcripts by today's rules
#[derive(clap::Args)]
pub struct Replay {
    #[command(flatten)]
    pub sources: Sources,
}

pub fn run(_: &Replay) -> Result<Output> {
    Err("`replay` is not built yet".to_owned())
}
