//! `rulescope link`.

use crate::args::Sources;
use crate::input::Input;
use crate::{Output, Result};
use rulescope_analysis::link;

#[derive(clap::Args)]
pub struct Link {
    /// Where the playground is served
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/")]
    pub base: String,
    #[command(flatten)]
    pub sources: Sources,
}

pub fn run(args: &Link) -> Result<Output> {
    let input = Input::read(&args.sources.paths, &args.sources.options)?;
    let fragment =
        link::encode(input.scenario(), &input.mask).map_err(|error| error.to_string())?;
    let base = args.base.split('#').next().unwrap_or_default();
    Ok(Output::passing(format!("{base}#{fragment}\n")))
}
