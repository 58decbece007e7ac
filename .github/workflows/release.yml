# A tag such as v1.2.3 publishes a release. Started by hand, this only builds the packages.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_ABOUT: cargo-about@0.9.3
  DEBIAN_FRONTEND: noninteractive

jobs:
  version:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Refuse a tag that differs from the version
        if: github.ref_type == 'tag'
        run: |
          source packaging/common.sh
          [ "$GITHUB_REF_NAME" = "v$version" ] ||
            fail "The tag is $GITHUB_REF_NAME, but the version in Cargo.toml is $version."

  tests:
    needs: version
    uses: ./.github/workflows/ci.yml

  # This and the next run on Debian 12, whose lintian, NSIS and Wine the scripts were tried with.
  linux:
    needs: version
    runs-on: ubuntu-latest
    container: rust:bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install the tools
        run: |
          apt-get update
          apt-get install -y --no-install-recommends lintian pandoc python3-venv
          cargo install --locked cargo-deb@3.8.0
          cargo install --locked --features cli "$CARGO_ABOUT"
          python3 -m venv /opt/tools
          /opt/tools/bin/pip install --requirement packaging/zig-tools.txt --constraint .ci/python-tools.txt maturin
      - name: Build the packages and the wheel
        run: |
          PATH=/opt/tools/bin:$PATH
          packaging/build-linux
          packaging/build-wheel --release --zig --compatibility manylinux2014 --out target/packages
      - uses: actions/upload-artifact@v6
        with:
          name: linux
          path: target/packages/
          if-no-files-found: error

  windows:
    needs: version
    runs-on: ubuntu-latest
    container: rust:bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install the tools
        run: |
          apt-get update
          apt-get install -y --no-install-recommends gcc-mingw-w64-x86-64-win32 nsis pandoc zip \
            wine wine64 xvfb openbox xdotool imagemagick unzip locales fonts-dejavu-core
          rustup target add x86_64-pc-windows-gnu
          cargo install --locked --features cli "$CARGO_ABOUT"
      - name: Build the packages
        run: packaging/build-windows
      - name: Try them under Wine
        run: packaging/test-windows
      - uses: actions/upload-artifact@v6
        with:
          name: windows
          path: target/packages/
          if-no-files-found: error

  macos:
    needs: version
    runs-on: macos-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install the tools
        run: |
          brew install librsvg pandoc
          cargo install --locked --features cli "$CARGO_ABOUT"
      - name: Build the disk image
        run: packaging/build-macos
      - uses: actions/upload-artifact@v6
        with:
          name: macos
          path: target/packages/
          if-no-files-found: error

  wheels:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            target: x86_64-pc-windows-msvc
          - os: macos-latest
            target: universal2-apple-darwin
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install the tools
        run: |
          pip install --constraint .ci/python-tools.txt maturin
          cargo install --locked --features cli "$CARGO_ABOUT"
      - name: Add both of the Mac's processors
        if: runner.os == 'macOS'
        run: rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - name: Build the wheel
        run: packaging/build-wheel --release --target ${{ matrix.target }} --out target/packages
      - name: Import it
        run: |
          pip install target/packages/*.whl
          python -c "import lifeforms"
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ runner.os }}
          path: target/packages/
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: [tests, linux, windows, macos, wheels]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: packages
          merge-multiple: true
      - name: Publish the packages with their checksums
        working-directory: packages
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum lifeforms-* >SHA256SUMS
          files=$GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME
          gh release create "$GITHUB_REF_NAME" lifeforms-* SHA256SUMS --verify-tag \
            --title "Lifeforms ${GITHUB_REF_NAME#v}" \
            --notes "See [which file to take]($files/docs/install.md), and [what has changed]($files/CHANGELOG.md)."
