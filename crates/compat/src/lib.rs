//! Holds `released`, which is never edited: the examples of the release, its sample files, and files that it wrote or
//! accepted. `cargo xtask compat` compiles the first and reads the rest.
