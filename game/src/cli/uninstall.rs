//! `mortar uninstall`

use serde_json::json;

use super::{
    Session,
    output::{Failure, show_problems},
};

#[derive(clap::Args)]
pub struct Request {
    /// The pack's id
    id: String,
}

pub fn run(session: &Session, Request { id }: Request) -> Result<(), Failure> {
    mortar_engine::uninstall(&id, &session.home.shelf())?;
    let id = id.to_lowercase();
    session.out.report(&json!({"id": id}), || format!("Uninstalled `{id}`."))?;
    show_problems(session.library().load().errors());
    Ok(())
}
