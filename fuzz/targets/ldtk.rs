//! Any file is refused as an LDtk project, or becomes a pack that loads.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| mortar_fuzz::import_map(input));
