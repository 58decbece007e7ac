name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - name: Check and test
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: cargo test --locked --all-features
      - name: Build
        run: cargo build --locked --release
      - name: List the licences
        shell: bash
        run: |
          cargo about --version || cargo install --locked --features cli cargo-about@0.9.3
          packaging/list-licences target/release/third-party-licences.txt
      - name: Build the Debian package
        if: runner.os == 'Linux'
        run: packaging/build-deb
      - uses: actions/upload-artifact@v4
        with:
          name: lifeforms-${{ runner.os }}
          if-no-files-found: error
          path: |
            target/release/lifeforms
            target/release/lifeforms-cli
            target/release/*.exe
            target/release/third-party-licences.txt
            target/*.deb
