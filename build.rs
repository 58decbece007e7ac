//! Compiles the window's `.slint` files, and on Windows the program's icon.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "gui")]
    compile_window();
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        embed_icon();
    }
    // Slint needs more than the 1 MB of stack that Microsoft's linker gives.
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|environment| environment == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
}

fn embed_icon() {
    println!("cargo::rerun-if-changed=assets/lifeforms.ico");
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon("assets/lifeforms.ico").compile().expect("the icon should compile");
}

#[cfg(feature = "gui")]
fn compile_window() {
    let mut configuration = slint_build::CompilerConfiguration::new()
        .with_style("fluent".into())
        .with_default_translation_context(slint_build::DefaultTranslationContext::None)
        .with_debug_info(cfg!(feature = "window-tests"));
    let language_count = bundle_languages().expect("the translations should be readable");
    // Slint refuses a folder that has no language in it.
    if language_count > 0 {
        configuration = configuration.with_bundled_translations("translations");
    }
    slint_build::compile_with_config("ui/app.slint", configuration)
        .expect("the window should compile");
}

/// Lists each language with its PO file, for `window::language` to include, and counts them.
#[cfg(feature = "gui")]
fn bundle_languages() -> std::io::Result<usize> {
    println!("cargo::rerun-if-changed=translations");
    let mut languages = Vec::new();
    for folder in std::fs::read_dir("translations")? {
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
