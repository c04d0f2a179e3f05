//! `mortar lsp`

use super::{Session, output::Failure};

#[derive(clap::Args)]
pub struct Request {
    /// Changes nothing; some editors pass it
    #[arg(long)]
    stdio: bool,
}

pub fn run(session: Session) -> Result<(), Failure> {
    let (connection, threads) = lsp_server::Connection::stdio();
    mortar_game::lsp::serve(connection, session.home, session.extra)?;
    Ok(threads.join()?)
}
