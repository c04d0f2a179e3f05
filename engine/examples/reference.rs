//! Prints the reference of everything that a pack can say. `./run docs` writes it to `docs/reference.md`.

fn main() {
    print!("{}", mortar_engine::schema::reference());
}
