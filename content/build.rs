//! Rebuilds the crate when a file is added to or removed from a pack, which `include_dir!` cannot see by itself.

fn main() {
    println!("cargo::rerun-if-changed=.");
}
