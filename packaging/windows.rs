//! The build script of the two programs: on Windows, their icon, version, manifest and stack.

const ICON: &str = "assets/lifeforms.ico";
const MANIFEST: &str = "packaging/windows/manifest.xml";

fn main() {
    println!("cargo::rerun-if-changed={ICON}");
    println!("cargo::rerun-if-changed={MANIFEST}");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        add_resources("lifeforms", "Lifeforms");
        add_resources("lifeforms-cli", "Lifeforms command line");
    }
    // Slint needs more than the 1 MB of stack that Microsoft's linker gives.
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|environment| environment == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
}

/// Open With and Task Manager show the description as the program's name. The version is Cargo's.
fn add_resources(program: &str, description: &str) {
    const US_ENGLISH: u16 = 0x0409;
    winresource::WindowsResource::new()
        .set_icon(ICON)
        .set_manifest_file(MANIFEST)
        .set_language(US_ENGLISH)
        .set("ProductName", "Lifeforms")
        .set("FileDescription", description)
        .set("OriginalFilename", &format!("{program}.exe"))
        .set("CompanyName", "The Lifeforms authors")
        .set("LegalCopyright", "Copyright The Lifeforms authors. MIT License.")
        .compile_for(program)
        .expect("the resources should compile");
}
