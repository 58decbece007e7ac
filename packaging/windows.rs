//! The build script of the two programs: on Windows, their icon and their stack.

fn main() {
    println!("cargo::rerun-if-changed=assets/lifeforms.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resource = winresource::WindowsResource::new();
        resource.set_icon("assets/lifeforms.ico").compile().expect("the icon should compile");
    }
    // Slint needs more than the 1 MB of stack that Microsoft's linker gives.
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|environment| environment == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
}
