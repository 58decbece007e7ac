//! Compiles `ui/` for `crates/ui`, from whose folder it runs.

fn main() {
    let configuration = slint_build::CompilerConfiguration::new()
        .with_style("fluent".into())
        .with_default_translation_context(slint_build::DefaultTranslationContext::None)
        .with_debug_info(cfg!(feature = "debug-info"));
    slint_build::compile_with_config("../../ui/app.slint", configuration)
        .expect("the window should compile");
}
