# What the scripts that build packages share. They source it from the top of the checkout.
# It keeps to bash 3.2, which macOS has.
# shellcheck shell=bash disable=SC2034 # The variables are for those scripts.

version=$(sed -n '/^\[workspace.package\]/,/^\[/s/^version = "\(.*\)"/\1/p' Cargo.toml)
target=${CARGO_TARGET_DIR:-target}
mkdir -p "$target/packages"
target=$(cd "$target" && pwd)
packages=$target/packages

fail() {
    echo "$*" >&2
    exit 1
}

# need PROGRAM COMMAND_THAT_INSTALLS_IT
need() {
    command -v "$1" >/dev/null || fail "$1 is missing; install it with: $2"
}

# stage_documents FOLDER RUST_TARGET...
# Writes LICENSE.txt, third-party-licences.txt and manual/ there. Needs cargo-about and pandoc.
stage_documents() {
    local folder=$1
    shift
    mkdir -p "$folder"
    cp LICENSE "$folder/LICENSE.txt"
    packaging/list-licences "${@/#/--target=}" "$folder/third-party-licences.txt"
    packaging/build-manual "$folder/manual"
}
