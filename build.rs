//! Compiles `ui/` and `translations/` for `crates/ui`, from whose folder it runs.

const TRANSLATIONS: &str = "../../translations";

fn main() {
    let mut configuration = slint_build::CompilerConfiguration::new()
        .with_style("fluent".into())
        .with_default_translation_context(slint_build::DefaultTranslationContext::None)
        .with_debug_info(cfg!(feature = "debug-info"));
    let language_count = bundle_languages().expect("the translations should be readable");
    // Slint refuses a folder that has no language in it.
    if language_count > 0 {
        configuration = configuration.with_bundled_translations(TRANSLATIONS);
    }
    slint_build::compile_with_config("../../ui/app.slint", configuration)
        .expect("the window should compile");
}

/// Lists each language with its PO file, for the crate to include, and counts them.
fn bundle_languages() -> std::io::Result<usize> {
    println!("cargo::rerun-if-changed={TRANSLATIONS}");
    let mut languages = Vec::new();
    for folder in std::fs::read_dir(TRANSLATIONS)? {
        let folder = folder?;
        let po_file = folder.path().join("LC_MESSAGES/lifeforms.po");
        if po_file.is_file() {
            let language = folder.file_name().to_string_lossy().into_owned();
            languages.push((language, std::fs::read_to_string(po_file)?));
        }
    }
    languages.sort();
    let out = std::env::var_os("OUT_DIR").expect("Cargo should run the build");
    std::fs::write(std::path::Path::new(&out).join("languages.rs"), format!("{languages:?}"))?;
    Ok(languages.len())
}
