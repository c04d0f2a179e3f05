//! `mortar completions`

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use super::{
    Arguments, Session,
    output::{Failure, delivered},
};

#[derive(clap::Args)]
pub struct Request {
    /// The shell that is to read the script
    shell: Shell,
}

pub fn run(session: &Session, Request { shell }: Request) -> Result<(), Failure> {
    // `generate` would panic at a reader that has gone away.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "mortar", &mut script);
    if session.out.json {
        let json = json!({"shell": shell.to_string(), "script": String::from_utf8_lossy(&script)});
        session.out.report(&json, String::new)
    } else {
        // A report would lose the script's tabs.
        delivered(std::io::stdout().write_all(&script))
    }
}
