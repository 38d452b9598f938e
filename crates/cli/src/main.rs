//! The `rulescope` command. It reads files and prints. All judgement is the core's.

mod args;
mod command_line;
mod commands;
mod github;
mod input;
mod terminal;

use clap::{CommandFactory, Parser};
use command_line::{Args, Command};
use std::io::{self, Write};
use std::process::ExitCode;

/// It takes memory in large pages. Faulting in small ones takes a third of a large check's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The error says why a command could not do its job. Each line is one cause.
type Result<T> = std::result::Result<T, String>;

/// What a command prints, and whether it found nothing to fail on.
struct Output {
    text: String,
    passes: bool,
}

impl Output {
    fn passing(text: String) -> Self {
        Self { text, passes: true }
    }
}

fn main() -> ExitCode {
    match run(Args::parse().command).and_then(print) {
        Ok(passes) => ExitCode::from(u8::from(!passes)),
        Err(refusal) => {
            for line in refusal.lines() {
                let line = terminal::labelled(terminal::BAD, "error", &terminal::visible(line));
                // There is nowhere left to report a failure to.
                let _ = writeln!(anstream::stderr(), "{line}");
            }
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> Result<Output> {
    match command {
        Command::Check(args) => commands::check::run(&args),
        Command::Explain(args) => commands::explain::run(&args),
        Command::Diff(args) => commands::diff::run(&args),
        Command::Replay(args) => commands::replay::run(&args),
        Command::Fix(args) => commands::fix::run(&args),
        Command::Link(args) => commands::link::run(&args),
        Command::Names(args) => commands::names::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "rulescope", &mut script);
            Ok(Output::passing(String::from_utf8_lossy(&script).into_owned()))
        }
    }
}

fn print(Output { text, passes }: Output) -> Result<bool> {
    let mut stdout = anstream::AutoStream::auto(io::stdout().lock());
    let written = match terminal::has_colour() {
        true => stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()),
        false => stdout.into_inner().write_all(text.as_bytes()),
    };
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(passes),
    }
}
