//! One part of a tune as a piano roll sees it. Time is counted in bars.

use mortar_engine::{
    defs::{Part, Stroke},
    limits,
    text::quote,
};

use crate::project::{FilePath, Place, Project};

const HOLD: &str = "-";
const REST: &str = ".";
/// Far less than the shortest word.
const INSTANT: f32 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub start: f32,
    pub end: f32,
    pub pitch: i8,
}

/// The part's words, cut finely enough for each step to begin with one. Words keep their author's spelling.
#[derive(Clone)]
pub struct Roll {
    words: Vec<Word>,
    /// How many words each bar was written with.
    written: Vec<usize>,
    steps: usize,
}

#[derive(Clone, PartialEq)]
struct Word {
    start: f32,
    text: String,
}

impl Roll {
    /// Over so many bars, of so many steps. A shorter part repeats.
    pub fn of(part: &Part, bars: usize, steps: usize) -> Self {
        let mut roll = Self { words: Vec::new(), written: Vec::new(), steps };
        for bar in 0..bars {
            let text = part.bars.get(bar % part.bars.len().max(1)).filter(|text| !text.trim().is_empty());
            let words: Vec<_> = text.map_or(REST, String::as_str).split_whitespace().collect();
            let finer = (1..=limits::BAR_WORDS / words.len()).find(|times| (times * words.len()).is_multiple_of(steps));
            let (times, count) = finer.map_or((1, words.len()), |times| (times, times * words.len()));
            roll.words.extend((0..count).map(|index| Word {
                start: bar as f32 + index as f32 / count as f32,
                text: if index % times == 0 { words[index / times] } else { sequel(words[index / times]) }.to_owned(),
            }));
            roll.written.push(words.len());
        }
        roll
    }

    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        for (index, word) in self.words.iter().enumerate() {
            if let Some(Stroke::Notes(pitches)) = Stroke::parse(&word.text) {
                let next = self.words[index + 1..].iter().find(|next| next.text != HOLD);
                let end = next.map_or(self.written.len() as f32, |next| next.start);
                notes.extend(pitches.into_iter().map(|pitch| Note { start: word.start, end, pitch }));
            }
        }
        notes
    }

    /// The start and the end of the step that a moment is in.
    pub fn step_at(&self, time: f32) -> [f32; 2] {
        let step = (time * self.steps as f32).floor();
        [step, step + 1.0].map(|step| step / self.steps as f32)
    }

    /// Starts a note in the step at a moment, or adds it to the chord that starts there. Returns when that is.
    pub fn add(&mut self, time: f32, pitch: i8) -> f32 {
        let [start, end] = self.step_at(time);
        let word = self.word_at(start);
        let (start, name) = (word.start, Stroke::name_of(pitch));
        match Stroke::parse(&word.text) {
            Some(Stroke::Notes(chord)) if chord.contains(&pitch) || chord.len() == limits::CHORD_NOTES => {}
            Some(Stroke::Notes(_)) => word.text += &format!("+{name}"),
            _ => {
                word.text = name;
                self.hold(start, end);
            }
        }
        start
    }

    pub fn remove(&mut self, note: Note) {
        let word = self.word_at(note.start);
        let others = word.text.split('+').filter(|name| Stroke::parse(name) != Some(Stroke::Notes(vec![note.pitch])));
        word.text = others.collect::<Vec<_>>().join("+");
        if word.text.is_empty() {
            word.text = REST.to_owned();
            self.hold(note.start, note.start);
        }
    }

    /// Has what starts at one moment last until another, or until the next notes.
    pub fn hold(&mut self, start: f32, until: f32) {
        let later = self.words.iter_mut().skip_while(|word| word.start < start + INSTANT);
        for word in later.take_while(|word| word.text == HOLD || word.text == REST) {
            word.text = if word.start < until - INSTANT { HOLD } else { REST }.to_owned();
        }
    }

    fn word_at(&mut self, time: f32) -> &mut Word {
        let after = self.words.partition_point(|word| word.start < time + INSTANT);
        &mut self.words[after.saturating_sub(1)]
    }

    /// With as few words as will do, but never fewer than it was written with.
    fn bar_text(&self, bar: usize) -> String {
        let words: Vec<_> = self.words.iter().filter(|word| word.start as usize == bar).map(|it| &*it.text).collect();
        let is_one_word = |group: &[&str]| group[1..].iter().all(|word| *word == sequel(group[0]));
        let times = words.len() / self.written[bar];
        let group = (1..=times).rfind(|&size| times.is_multiple_of(size) && words.chunks(size).all(is_one_word));
        words.into_iter().step_by(group.unwrap_or(1)).collect::<Vec<_>>().join(" ")
    }

    /// Writes the bars that differ from an earlier roll of the part. If one was only a repeat, all repeats are written.
    pub fn write(&self, project: &mut Project, file: &FilePath, index: usize, part: &Part) {
        let (before, list) = (Self::of(part, self.written.len(), self.steps), bars_of(index));
        let changed: Vec<_> =
            (0..self.written.len()).filter(|&bar| self.bar_text(bar) != before.bar_text(bar)).collect();
        for &bar in changed.iter().filter(|&&bar| bar < part.bars.len()) {
            project.set(file, &list.index(bar), &quote(&self.bar_text(bar)));
        }
        if changed.last().is_some_and(|&last| last >= part.bars.len()) {
            let rest: Vec<_> = (part.bars.len()..self.written.len()).map(|bar| quote(&self.bar_text(bar))).collect();
            project.push(file, &list, &rest);
        }
    }
}

/// Where a part's bars are written.
pub fn bars_of(part: usize) -> Place {
    Place::field("parts").index(part).then("bars")
}

/// What goes on with a word.
fn sequel(word: &str) -> &'static str {
    if word == REST { REST } else { HOLD }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(bars: &[&str], edit: impl FnOnce(&mut Roll)) -> Vec<String> {
        let mut part = Part::default();
        part.bars = bars.iter().map(|bar| bar.to_string()).collect();
        let mut roll = Roll::of(&part, bars.len(), 8);
        edit(&mut roll);
        (0..bars.len()).map(|bar| roll.bar_text(bar)).collect()
    }

    #[test]
    fn a_bar_is_cut_no_finer_than_its_notes_need() {
        assert_eq!(edited(&["D#4 - . G4"], |_| {}), ["D#4 - . G4"]);
        assert_eq!(edited(&["D#4 - . G4"], |roll| _ = roll.add(0.65, 0)), ["D#4 - - - . A4 G4 -"]);
        assert_eq!(edited(&["D#4 - . G4"], |roll| _ = roll.add(0.01, 0)), ["D#4+A4 - . G4"]);
        assert_eq!(edited(&["C4 . ."], |roll| _ = roll.add(0.9, 0))[0].split(' ').count(), 24);
    }

    #[test]
    fn a_note_is_held_across_bars_as_far_as_the_next_and_goes_with_all_its_length() {
        assert_eq!(edited(&[". C4", ". E4"], |roll| roll.hold(0.5, 2.0)), [". C4", "- E4"]);
        assert_eq!(edited(&[". C4", "- E4"], |roll| roll.remove(roll.notes()[0])), [". .", ". E4"]);
        assert_eq!(edited(&["Db4+F4 -"], |roll| roll.remove(roll.notes()[0])), ["F4 -"]);
    }

    #[test]
    fn every_note_that_can_be_written_reads_back() {
        assert!((-57..63).all(|note| Stroke::parse(&Stroke::name_of(note)) == Some(Stroke::Notes(vec![note]))));
    }
}
