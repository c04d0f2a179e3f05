//! Any file is refused as a Tiled map, or becomes a pack that loads.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| mortar_fuzz::import_map(input));
