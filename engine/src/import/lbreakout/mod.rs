//! Level sets of LBreakout2 and LBreakoutHD, which become levels of the pack `lbreakout`.

mod records;

use std::collections::BTreeMap;

use self::records::{COLUMNS, Line, ROWS, Record, Set};
use super::{Draft, Original};
use crate::{
    Diagnostic,
    import::{
        names::slug,
        writing::{grid, legend},
    },
    text::{quote, quote_char},
};

/// A character of a set's grid, the one that stands for it in a level, and its kind. The two grids of a set use some
/// of the same characters, while those of a level share one legend.
type Meaning = (char, char, &'static str);

#[rustfmt::skip]
const BRICKS: &[Meaning] = &[
    ('E', 'E', "solid_wall"), ('#', '#', "armoured"), ('@', '@', "armoured_chaos"),
    ('a', 'a', "stone_1"), ('b', 'b', "stone_2"), ('c', 'c', "stone_3"), ('v', 'v', "invisible"),
    ('x', 'x', "regrowing_1"), ('y', 'y', "regrowing_2"), ('z', 'z', "regrowing_3"),
    ('d', 'd', "red"), ('e', 'e', "orange"), ('f', 'f', "green"), ('g', 'g', "blue"),
    ('h', 'h', "yellow"), ('i', 'i', "magenta"), ('j', 'j', "white"), ('k', 'k', "grey"),
    ('F', 'f', "green"), ('G', 'g', "blue"), ('H', 'h', "yellow"), ('I', 'i', "magenta"), ('J', 'j', "white"), ('K', 'k', "grey"),
    ('*', '*', "explosive"), ('!', '!', "growing"),
];

#[rustfmt::skip]
const EXTRAS: &[Meaning] = &[
    ('0', '0', "points_200"), ('1', '1', "points_500"), ('2', '2', "points_1000"),
    ('3', '3', "points_2000"), ('4', '4', "points_5000"), ('5', '5', "points_10000"),
    ('g', 'G', "gold_shower"), ('+', '+', "wide"), ('-', '-', "narrow"), ('l', 'l', "extra_life"), ('b', 'B', "extra_ball"),
    ('s', 's', "sticky"), ('w', 'w', "floor"), ('p', 'p', "gun"), ('m', 'm', "energy_ball"), ('*', '%', "explosive_ball"),
    ('W', 'W', "weak_ball"), ('<', '<', "slow_ball"), ('>', '>', "fast_ball"), ('f', 'F', "freeze"), ('d', 'D', "darkness"),
    ('c', 'C', "chaos_ball"), ('~', '~', "ghost"), ('}', '}', "good_magnet"), ('{', '{', "bad_magnet"), ('j', 'J', "joker"),
    ('&', '&', "more_time"), ('!', 'X', "cancel"), ('?', '?', "surprise"),
];

const UNBREAKABLE: &str = ".E#@";
/// A pack holds only so many files.
const MOST_LEVELS: usize = 10_000;

pub(super) fn recognises(text: &str) -> bool {
    records::has_tags(text)
}

pub(super) fn convert(original: &Original) -> Result<Draft, Box<Diagnostic>> {
    let mut draft = Draft::default();
    let Set { version, records } = Set::read(&original.source, MOST_LEVELS, &mut draft.notes.warnings);
    if records.len() > MOST_LEVELS {
        return Err(original.error(format!("the set has more than the limit of {MOST_LEVELS} levels"), "split it"));
    }
    draft.requires.insert("lbreakout".to_owned());
    let mut mode = "lbreakout";
    if let Some(name) = &original.options.mode {
        let about = original.find_mode(name, &original.place())?;
        draft.require(about.pack(), original);
        (mode, draft.mode) = (original.name_in_pack(&about.id), Some(about.id.clone()));
    }
    let digits = records.len().to_string().len().max(2);
    for (number, record) in (1..).zip(&records) {
        let stem = format!("{number:0digits$}_{}", slug(record.title));
        let fields = level(record, mode, &mut draft.notes.warnings);
        draft.add_level(stem.trim_end_matches('_').to_owned(), &fields);
        draft.authors.extend(Some(record.author.trim().to_owned()).filter(|author| !author.is_empty()));
    }
    let by = match &draft.authors.iter().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => format!(" by {only}"),
        [first, ..] => format!(" by {first} and others"),
    };
    let description = format!("{} LBreakout level{}{by}", records.len(), if records.len() == 1 { "" } else { "s" });
    draft.campaign =
        vec!["like: \"lbreakout:sampler\"".into(), "rank: 0".into(), format!("description: {}", quote(&description))];
    Ok(Draft { version, ..draft })
}

fn level(record: &Record, mode: &str, warnings: &mut Vec<Diagnostic>) -> Vec<String> {
    let mut used = BTreeMap::new();
    let bricks = translate(&record.bricks, (0, BRICKS, "brick"), &mut used, warnings);
    let extras = translate(&record.extras, (1, EXTRAS, "extra"), &mut used, warnings);
    if bricks.concat().chars().all(|symbol| UNBREAKABLE.contains(symbol)) {
        let warning = Diagnostic::warning(&record.start, "this level has nothing to break");
        warnings.push(warning.with_help("it is kept, and is won as soon as it starts"));
    }
    let mut fields = vec![
        format!("name: {}", quote(record.title.trim())),
        format!("author: {}", quote(record.author.trim())),
        format!("mode: {}", quote(mode)),
        format!("legend: {}", legend(used.into_iter().map(|((_, symbol), kind)| (symbol, kind)))),
        format!("grid: {}", grid(&bricks)),
    ];
    fields.extend(extras.concat().contains(|symbol| symbol != '.').then(|| format!("drops: {}", grid(&extras))));
    fields
}

/// A whole grid in a level's characters, which are noted in `used` by the grid's `rank` in the legend.
fn translate(
    rows: &[Line],
    (rank, meanings, noun): (u8, &[Meaning], &str),
    used: &mut BTreeMap<(u8, char), &'static str>,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<String> {
    let (mut translated, mut unknown) = (Vec::new(), Vec::new());
    for row in rows {
        let cell = |(at, written): (usize, char)| {
            if let Some(&(_, symbol, kind)) = meanings.iter().find(|(known, ..)| *known == written) {
                used.insert((rank, symbol), kind);
                return symbol;
            }
            if !". ".contains(written) && !unknown.contains(&written) {
                let warning = Diagnostic::warning(
                    &row.part(at..at + written.len_utf8()),
                    format!("{} is no {noun}", quote_char(written)),
                );
                warnings.push(warning.with_help("each in this grid is left empty, as LBreakout leaves it"));
                unknown.push(written);
            }
            '.'
        };
        translated.push(format!("{:.<COLUMNS$}", row.text.char_indices().take(COLUMNS).map(cell).collect::<String>()));
    }
    translated.resize(ROWS, ".".repeat(COLUMNS));
    translated
}
