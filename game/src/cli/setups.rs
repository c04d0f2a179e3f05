//! What a target and the flags beside it say is to be played.

use mortar_engine::{Content, Setup};

use super::output::Failure;

/// How a program is to play.
#[derive(clap::Args)]
pub struct Choices {
    /// One of the campaign's difficulties, in the place of its usual one
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
    /// How many players there are; it plays them all
    #[arg(long, value_name = "N")]
    players: Option<usize>,
}

impl Choices {
    pub fn applied_to(&self, content: &Content, mut setup: Setup) -> Result<Setup, Failure> {
        if let Some(name) = &self.difficulty {
            setup = setup.with_difficulty(content, name)?;
        }
        seated(content, setup, self.players)
    }
}

/// For the number of players that was asked for, if it can have that many.
pub fn seated(content: &Content, setup: Setup, players: Option<usize>) -> Result<Setup, Failure> {
    let (seats, level) = (setup.seats(content), &content.about(setup.levels[0]).id);
    match (players, seats.start(), seats.end()) {
        (None, &fewest, _) => Ok(setup.with_players(fewest)),
        (Some(players), ..) if seats.contains(&players) => Ok(setup.with_players(players)),
        (Some(players), 1, 1) => Err(Failure::Message(format!("{level} is for one player, not {players}"))),
        (Some(players), fewest, most) if fewest == most => {
            Err(Failure::Message(format!("{level} is for {most} players, not {players}")))
        }
        (Some(players), fewest, most) => {
            Err(Failure::Message(format!("{level} is for {fewest} to {most} players, not {players}")))
        }
    }
}

/// A setup for each level of a target.
pub fn each_level(content: &Content, target: &str, choices: &Choices) -> Result<Vec<Setup>, Failure> {
    let mut setups: Vec<Setup> = Vec::new();
    for whole in Setup::find(content, target)? {
        for &level in &whole.levels {
            if setups.iter().all(|setup| setup.levels != [level]) {
                setups.push(choices.applied_to(content, whole.clone().only(level))?);
            }
        }
    }
    Ok(setups)
}
