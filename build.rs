//! Compiles the window's `.slint` files, and on Windows the program's icon.

#[cfg(feature = "gui")]
#[path = "translations/phrasebook.rs"]
mod phrasebook;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "gui")]
    compile_window();
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        embed_icon();
    }
}

fn embed_icon() {
    println!("cargo::rerun-if-changed=assets/lifeforms.ico");
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon("assets/lifeforms.ico").compile().expect("the icon should compile");
}

#[cfg(feature = "gui")]
fn compile_window() {
    println!("cargo::rerun-if-changed=translations");
    let phrasebook = phrasebook::write().expect("the phrasebook should be written");
    let mut configuration = slint_build::CompilerConfiguration::new()
        .with_style("fluent".into())
        .with_library_paths([("phrasebook".to_owned(), phrasebook)].into())
        .with_default_translation_context(slint_build::DefaultTranslationContext::None)
        // Tests find controls through it.
        .with_debug_info(true);
    // Slint refuses a folder that has no language in it.
    let mut entries = std::fs::read_dir("translations").into_iter().flatten().flatten();
    if entries.any(|entry| entry.path().is_dir()) {
        configuration = configuration.with_bundled_translations("translations");
    }
    slint_build::compile_with_config("ui/app.slint", configuration)
        .expect("the window should compile");
}
