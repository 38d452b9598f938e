# shellcheck shell=bash
# Source this file from the root of the checkout. Each `need_*` installs what is missing.
# Tools live outside the checkout, so that a fresh clone reuses them.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/rulescope
export PATH="$tools/bin:$tools/conda/bin:$tools/npm/node_modules/.bin:$PATH"

say() { echo "==> $*" >&2; }
fail() { echo "error: $*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }
has_version() { has "$1" && [[ "$("$1" --version)" == *"$2"* ]]; }
has_crate() { [[ "$(cargo install --list --root "$tools")" == *"$1 v$2:"* ]]; }

need_basics() {
  has cargo || fail "Rust is missing. Install it from https://rustup.rs"
  has cc || fail "A C compiler is missing. Install build-essential, or on macOS run: xcode-select --install"
  has node || fail "Node is missing. Install version 20.19 or later from https://nodejs.org"
}

from_conda() {
  has micromamba || return
  say "Installing $1 from conda-forge"
  local action=create
  [ ! -d "$tools/conda/conda-meta" ] || action=install
  micromamba "$action" --yes --quiet --prefix "$tools/conda" --override-channels --channel conda-forge "$1" >&2
}

from_cargo() {
  say "Compiling $1 $2 into $tools. This takes some minutes, once"
  cargo install --locked --force --root "$tools" --version "$2" "$1" "${@:3}"
}

from_npm() {
  say "Installing $1 from npm"
  npm install --prefix "$tools/npm" --ignore-scripts --no-audit --no-fund "$1" >&2
}

# Only as root: a test script should not ask for a password.
from_apt() {
  has apt-get && [ "$(id -u)" = 0 ] || return
  say "Installing $1 with apt-get"
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$1" >/dev/null
}

need_build_tools() {
  need_basics
  if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
    say "Adding Rust's WebAssembly target"
    rustup target add wasm32-unknown-unknown
  fi
  # The tool and the crate must be of the same version.
  local bindgen
  bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/^version = "\(.*\)"/\1/p;}' Cargo.lock)
  has_version wasm-bindgen "$bindgen" || from_cargo wasm-bindgen-cli "$bindgen"
  has_crate wasm_split_cli_support 0.2.4 || from_cargo wasm_split_cli_support 0.2.4 --features build-binary
  has_version mdbook 0.5.2 || from_conda mdbook=0.5.2 || from_cargo mdbook 0.5.2
  has_version wasm-opt "version 121" || from_conda binaryen=121 || from_npm binaryen@121.0.0
  has_version esbuild 0.28.2 || from_npm esbuild@0.28.2
}

need_node_packages() {
  need_basics
  if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
    say "Installing the npm packages that the tests use"
    npm ci --ignore-scripts --no-audit --no-fund >&2
  fi
}

# Fails where the linter cannot be installed, since neither crates.io nor npm has its makers' build.
need_linter() { has "$1" || from_conda "$1"; }

need_rust_linters() {
  cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
  cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
}

has_browser() { node scripts/lib/find-browser.mjs "$1" >/dev/null; }

need_chromium() {
  need_node_packages
  has_browser chromium || from_apt chromium || true
  if ! has_browser chromium; then
    say "Downloading Playwright's Chromium"
    npx playwright-core install --no-shell chromium || fail "No browser. Install Chromium or Chrome, or set CHROMIUM to its path"
  fi
}

need_firefox() { has_browser firefox || from_apt firefox-esr; }
