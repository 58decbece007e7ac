//! Lifeforms on the command line.

fn main() -> std::process::ExitCode {
    lifeforms::cli_main()
}
