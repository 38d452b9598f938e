# A tag such as v0.1.0 makes a GitHub release that holds the npm tarball. A manual run only builds and tests.
# To publish to a registry too, set its variable to `true` and add its secret:
# PUBLISH_NPM with NPM_TOKEN, or PUBLISH_CRATES with CARGO_REGISTRY_TOKEN.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      matrix:
        include:
          # Linked statically with musl, so that any Linux runs them, whatever its C library.
          - { platform: linux-x64, runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { platform: darwin-x64, runner: macos-latest, target: x86_64-apple-darwin }
          - { platform: darwin-arm64, runner: macos-latest, target: aarch64-apple-darwin }
          - { platform: win32-x64, runner: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    env:
      PLATFORM: ${{ matrix.platform }}
      RUST_TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      # The data files are embedded as they are, so their line ends must stay.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq && sudo apt-get install -qq musl-tools
          echo "CC_${RUST_TARGET//-/_}=musl-gcc" >>"$GITHUB_ENV"
      - run: rustup default 1.95 && rustup target add "$RUST_TARGET"
      - run: cargo install --locked --path crates/cli --target "$RUST_TARGET" --root installed
      - run: mkdir native && mv installed/bin "native/$PLATFORM"
      - name: Try the command
        if: matrix.platform != 'darwin-x64'
        run: '"native/$PLATFORM/rulescope" check crates/analysis/presets/basics.json'
      - uses: actions/upload-artifact@v4
        with:
          name: native-${{ matrix.platform }}
          path: native

  package:
    needs: command
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/download-artifact@v5
        with:
          pattern: native-*
          merge-multiple: true
          path: ${{ runner.temp }}/native
      - run: rustup default 1.95
      - run: scripts/test
      - run: RULESCOPE_DIST=dist RULESCOPE_NATIVE="$RUNNER_TEMP/native" scripts/package
      - name: The tag must be the package's version
        if: github.ref_type == 'tag'
        run: test -f "target/package/rulescope-${GITHUB_REF_NAME#v}.tgz"
      - run: scripts/test release
      - uses: actions/upload-artifact@v4
        with:
          name: tarball
          path: target/package/*.tgz

  publish:
    if: github.event_name == 'push'
    needs: package
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          registry-url: https://registry.npmjs.org
      - uses: actions/download-artifact@v5
        with:
          name: tarball
          path: target/package
      - run: gh release create "$GITHUB_REF_NAME" target/package/*.tgz --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
      - if: vars.PUBLISH_NPM == 'true'
        run: npm publish ./target/package/*.tgz
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
      - if: vars.PUBLISH_CRATES == 'true'
        run: rustup default 1.95 && cargo publish --locked --workspace
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
