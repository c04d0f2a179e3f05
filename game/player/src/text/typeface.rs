//! A typeface, with those that stand in for the letters that it lacks: Mortar's own, the game's others, the system's.

use std::{
    collections::BTreeSet,
    sync::{Arc, Weak},
};

use cosmic_text::{
    Attrs, Buffer, CacheKey, CacheKeyFlags, Fallback, Family, FontSystem, Metrics, PlatformFallback, Shaping,
    SwashCache, SwashImage, Wrap,
    fontdb::{Database, FaceInfo, ID, Language, Source, Stretch, Style, Weight},
};
use glam::Vec2;
use mortar_engine::{
    Content, PackFile,
    defs::{Align, Font},
};

/// The families under which a pack's typeface and Mortar's are filed, whatever they call themselves.
const OWN: &str = "mortar own";
const DEFAULT: &str = "mortar default";
/// Text shrinks no further than this, in pixels.
const SMALLEST: f32 = 6.0;

/// The typefaces that are installed where the game runs. They are only looked for once a letter needs them.
#[derive(Clone, Copy)]
pub struct SystemFonts {
    /// Adds them to a database.
    pub load: fn(&mut Database),
    /// The user's language, such as `ja-JP`, which decides among the forms of Chinese characters.
    pub locale: fn() -> String,
}

/// One typeface of the system's.
#[non_exhaustive]
pub struct SystemFace {
    /// Its PostScript name.
    pub name: String,
    /// Its file.
    pub bytes: Vec<u8>,
    /// Its place among the faces in that file.
    pub index: u32,
}

impl SystemFonts {
    /// Those that the game would show these letters in, for a program that sets text by itself.
    pub fn covering(self, letters: &str) -> Vec<SystemFace> {
        if letters.is_empty() {
            return Vec::new();
        }
        let mut typeface = Typeface::new(None, Some(self));
        let spaced: String = letters.chars().flat_map(|letter| [letter, ' ']).collect();
        let block = typeface.fit(&spaced, 16.0, Vec2::splat(f32::MAX), Align::Left, &[]);
        let (ids, database) =
            (BTreeSet::from_iter(block.glyphs.iter().map(|(key, _)| key.font_id)), typeface.fonts.db());
        let face = |id| {
            let name = Some(database.face(id)?.post_script_name.clone()).filter(|name| name != OWN)?;
            database.with_face_data(id, |bytes, index| SystemFace { name, bytes: bytes.to_vec(), index })
        };
        ids.into_iter().filter_map(face).collect()
    }
}

pub(super) struct Typeface {
    fonts: FontSystem,
    /// The packs' files that it has taken in.
    files: Vec<Weak<PackFile>>,
    /// Until they have been loaded.
    system: Option<SystemFonts>,
    /// The size of the letters and the distance between lines, as shares of the height from descender to ascender.
    em: f32,
    leading: f32,
}

/// Text that has been laid out.
pub(super) struct Block {
    /// With the place of the pen for each, in whole pixels.
    pub glyphs: Vec<(CacheKey, Vec2)>,
    pub height: f32,
    pub line_height: f32,
}

impl Typeface {
    /// Without a file, or with one that cannot be used, it is Mortar's own.
    pub fn new(file: Option<&Arc<PackFile>>, system: Option<SystemFonts>) -> Self {
        let mut database = Database::new();
        let default = || Source::Binary(Arc::new(ttf_inter::REGULAR));
        let own = file.and_then(|file| add(&mut database, source(&file.bytes), OWN));
        let first = own.or_else(|| add(&mut database, default(), OWN));
        if own.is_some() {
            add(&mut database, default(), DEFAULT);
        }
        let mut fonts = font_system(String::new(), database);
        let metrics = first.and_then(|id| fonts.get_font(id, Weight::NORMAL)).map(|font| *font.metrics());
        let (em, leading) = metrics.filter(|it| it.ascent > it.descent).map_or((0.8, 1.0), |it| {
            let height = it.ascent - it.descent;
            ((f32::from(it.units_per_em) / height).clamp(0.1, 2.0), (1.0 + it.leading / height).clamp(1.0, 2.0))
        });
        Self { fonts, files: file.map(Arc::downgrade).into_iter().collect(), system, em, leading }
    }

    /// Whether a file that it holds has been reloaded.
    pub fn is_stale(&self) -> bool {
        self.files.iter().any(|file| file.strong_count() == 0)
    }

    /// Sets text as large as fits, up to a height for each line.
    pub fn fit(&mut self, words: &str, mut height: f32, room: Vec2, align: Align, spares: &[Arc<PackFile>]) -> Block {
        let mut buffer = self.shaped(words, height, room.x, align);
        if has_missing(&buffer) {
            self.take_in(spares);
            buffer = self.shaped(words, height, room.x, align);
        }
        if has_missing(&buffer)
            && let Some(system) = self.system.take()
        {
            let mut database = self.fonts.db().clone();
            (system.load)(&mut database);
            self.fonts = font_system((system.locale)(), database);
            buffer = self.shaped(words, height, room.x, align);
        }
        while height > SMALLEST && size_of(&buffer).cmpgt(room + 2.0).any() {
            height = (height * 0.9).floor();
            buffer.set_metrics(self.metrics(height));
            buffer.shape_until_scroll(&mut self.fonts, false);
        }
        let glyphs = buffer.layout_runs().flat_map(|line| {
            let placed = line.glyphs.iter().map(move |glyph| glyph.physical((0.0, line.line_y.round()), 1.0));
            placed.map(|glyph| (glyph.cache_key, Vec2::new(glyph.x as f32, glyph.y as f32)))
        });
        Block { glyphs: glyphs.collect(), height: size_of(&buffer).y, line_height: height }
    }

    pub fn rasterise(&mut self, glyph: CacheKey, rasteriser: &mut SwashCache) -> Option<SwashImage> {
        rasteriser.get_image_uncached(&mut self.fonts, glyph)
    }

    fn take_in(&mut self, spares: &[Arc<PackFile>]) {
        for spare in spares {
            if self.files.iter().all(|file| file.as_ptr() != Arc::as_ptr(spare)) {
                add(self.fonts.db_mut(), source(&spare.bytes), &spare.name);
                self.files.push(Arc::downgrade(spare));
            }
        }
    }

    fn shaped(&mut self, words: &str, height: f32, width: f32, align: Align) -> Buffer {
        let align = match align {
            Align::Left => cosmic_text::Align::Left,
            Align::Center => cosmic_text::Align::Center,
            Align::Right => cosmic_text::Align::Right,
        };
        let attributes = Attrs::new().family(Family::Name(OWN)).cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
        let mut buffer = Buffer::new_empty(self.metrics(height));
        buffer.set_wrap(Wrap::Word);
        buffer.set_size(Some(width), None);
        buffer.set_text(words, &attributes, Shaping::Advanced, Some(align));
        buffer.shape_until_scroll(&mut self.fonts, false);
        buffer
    }

    fn metrics(&self, height: f32) -> Metrics {
        Metrics::new(height * self.em, height * self.leading)
    }
}

/// The letters of some texts that neither the packs' typefaces nor Mortar's can show. Where there are no system typefaces,
/// as in a browser, they are boxes.
pub fn missing_letters<'a>(content: &Content, texts: impl IntoIterator<Item = &'a str>) -> BTreeSet<char> {
    let mut typeface = Typeface::new(None, None);
    typeface.take_in(&typefaces_in(content));
    let letters: BTreeSet<_> = texts.into_iter().flat_map(str::chars).filter(|letter| !letter.is_control()).collect();
    let is_missing = |letter: &char| has_missing(&typeface.shaped(&letter.to_string(), 16.0, 100.0, Align::Left));
    letters.into_iter().filter(is_missing).collect()
}

pub(crate) fn is_usable_typeface(bytes: &Arc<[u8]>) -> bool {
    add(&mut Database::new(), source(bytes), OWN).is_some()
}

pub(crate) fn typefaces_in(content: &Content) -> Vec<Arc<PackFile>> {
    content.all::<Font>().filter_map(|font| content.about(font).asset.clone()).collect()
}

fn source(bytes: &Arc<[u8]>) -> Source {
    Source::Binary(Arc::new(bytes.clone()))
}

/// Files the first face of a font as the regular one of a family.
fn add(database: &mut Database, source: Source, family: &str) -> Option<ID> {
    let id = database.push_face_info(FaceInfo {
        id: ID::dummy(),
        source,
        index: 0,
        families: vec![(family.to_owned(), Language::English_UnitedStates)],
        post_script_name: family.to_owned(),
        style: Style::Normal,
        weight: Weight::NORMAL,
        stretch: Stretch::Normal,
        monospaced: false,
    });
    cosmic_text::Font::new(database, id, Weight::NORMAL).map(|_| id).or_else(|| {
        database.remove_face(id);
        None
    })
}

fn font_system(locale: String, database: Database) -> FontSystem {
    let common = [DEFAULT].into_iter().chain(PlatformFallback.common_fallback().iter().copied()).collect();
    FontSystem::new_with_locale_and_db_and_fallback(locale, database, DefaultFirst(common))
}

/// The platform's order of fallback, with Mortar's typeface before its general ones.
struct DefaultFirst(Vec<&'static str>);

impl Fallback for DefaultFirst {
    fn common_fallback(&self) -> &[&'static str] {
        &self.0
    }

    fn forbidden_fallback(&self) -> &[&'static str] {
        PlatformFallback.forbidden_fallback()
    }

    fn script_fallback(&self, script: unicode_script::Script, locale: &str) -> &[&'static str] {
        PlatformFallback.script_fallback(script, locale)
    }
}

fn has_missing(buffer: &Buffer) -> bool {
    buffer.layout_runs().flat_map(|line| line.glyphs).any(|glyph| glyph.glyph_id == 0)
}

fn size_of(buffer: &Buffer) -> Vec2 {
    let corner = |line: cosmic_text::LayoutRun| Vec2::new(line.line_w, line.line_top + line.line_height);
    buffer.layout_runs().map(corner).fold(Vec2::ZERO, Vec2::max)
}
