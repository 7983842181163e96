# shellcheck shell=bash
# Sourced by the other scripts. Each need_* function puts a tool on PATH at its pinned version: it
# keeps one that is there already, and installs any other under .tools/. Runs on macOS's bash 3.2.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
TOOLS=$ROOT/.tools
cd "$ROOT"

TRUNK_VERSION=0.21.14
WASM_PACK_VERSION=0.14.0
BINARYEN_VERSION=121
SHELLCHECK_VERSION=0.11.0
ACTIONLINT_VERSION=1.7.12
# The library and its command must match exactly.
WASM_BINDGEN_VERSION=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
WASM_TARGET=wasm32-unknown-unknown
# Where the tools' makers publish binaries. Set it to a mirror, or to `off` to use package registries alone.
DOWNLOADS=${FANOUT_DOWNLOADS:-https://github.com}

export PATH=$TOOLS/bin:$TOOLS/conda/rust/bin:$ROOT/node_modules/.bin:$PATH
export TRUNK_SKIP_VERSION_CHECK=true
[[ $DOWNLOADS != off ]] || export TRUNK_OFFLINE=true

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

source scripts/lib/sources.sh

has_wasm_target() { hash -r; [[ -d $(rustc --print target-libdir --target "$WASM_TARGET") ]]; }

need_rust() {
  has cargo || fail "Rust is missing. Install it from https://rustup.rs and run this again."
  has_wasm_target && return
  say "Adding Rust's $WASM_TARGET target (under a minute)"
  if has rustup && rustup target add "$WASM_TARGET" && has_wasm_target; then return; fi
  local version
  version=$(rustc --version | cut -d' ' -f2)
  conda_create rust "rust=$version" "rust-std-$WASM_TARGET=$version" || true
  has_wasm_target || fail "Rust has no $WASM_TARGET target. Add it with: rustup target add $WASM_TARGET"
}

need_npm_packages() {
  has npm || fail "Node.js is missing. Install version 20.19 or later from https://nodejs.org and run this again."
  cmp -s node_modules/.installed-lock package-lock.json && return
  say "Installing the npm packages (under a minute)"
  npm ci --ignore-scripts --loglevel=error >&2
  cp package-lock.json node_modules/.installed-lock
}

need_trunk() {
  has_version trunk "$TRUNK_VERSION" || from_conda trunk "trunk=$TRUNK_VERSION" ||
    from_release trunk "$TRUNK_VERSION" trunk-rs/trunk "v$TRUNK_VERSION/trunk-$(release_target)" ||
    from_cargo trunk "$TRUNK_VERSION" --locked
}

need_wasm_pack() {
  has_version wasm-pack "$WASM_PACK_VERSION" || from_conda wasm-pack "wasm-pack=$WASM_PACK_VERSION" ||
    from_release wasm-pack "$WASM_PACK_VERSION" drager/wasm-pack \
      "v$WASM_PACK_VERSION/wasm-pack-v$WASM_PACK_VERSION-$(release_target)" ||
    from_cargo wasm-pack "$WASM_PACK_VERSION"
}

need_wasm_bindgen() {
  local version=$WASM_BINDGEN_VERSION target
  has_version wasm-bindgen "$version" && has wasm-bindgen-test-runner && return
  target=$(release_target)
  # The default features add TLS, which only a remote WebDriver would use.
  from_release wasm-bindgen "$version" wasm-bindgen/wasm-bindgen \
    "$version/wasm-bindgen-$version-${target/aarch64-unknown-linux-musl/aarch64-unknown-linux-gnu}" ||
    from_cargo wasm-bindgen-cli "$version" --no-default-features --bin wasm-bindgen --bin wasm-bindgen-test-runner
}

need_wasm_opt() {
  local tag=version_$BINARYEN_VERSION system=linux
  [[ $(uname -s) != Darwin ]] || system=macos
  has_version wasm-opt "$BINARYEN_VERSION" && return
  from_conda wasm-opt "binaryen=$BINARYEN_VERSION" && return
  from_release wasm-opt "$BINARYEN_VERSION" WebAssembly/binaryen "$tag/binaryen-$tag-$(uname -m)-$system" && return
  say "Fetching binaryen $BINARYEN_VERSION from npm (under a minute)"
  npm install --prefix "$TOOLS/npm" --ignore-scripts --loglevel=error "binaryen@$BINARYEN_VERSION.0.0" >&2
  link_tool "$TOOLS/npm/node_modules/.bin/wasm-opt"
}

# Everything that the package's build and tests take.
need_package_tools() {
  need_rust
  need_npm_packages
  need_wasm_opt
  need_wasm_bindgen
  need_wasm_pack
}

# prepare_page PROFILE: compiles the page's Rust while its tools arrive, and Trunk then finds that done.
prepare_page() {
  need_rust
  need_npm_packages
  # Bash makes a background job ignore Ctrl-C, which would leave a compiler running.
  (trap - INT && need_trunk && need_wasm_bindgen) &
  local tools=$!
  # An error in the sources is left for Trunk to report, since `trunk serve` waits for it to be mended.
  cargo build --manifest-path web/Cargo.toml --target "$WASM_TARGET" --profile "$1" --bins || true
  wait "$tools" || fail "Trunk or wasm-bindgen could not be installed. The cause is above."
  hash -r
}

# need_linter TOOL VERSION
need_linter() {
  has_version "$1" "$2" || from_conda "$1" "$1=$2" ||
    fail "$1 $2 is missing. Put it on PATH, or install micromamba so that this script can fetch it."
}

need_linters() {
  need_linter shellcheck "$SHELLCHECK_VERSION"
  need_linter actionlint "$ACTIONLINT_VERSION"
  need_python_packages
}

# Sphinx, pre-commit and the Python linters, in .tools/venv.
need_python_packages() {
  local venv=$TOOLS/venv requirements
  requirements=$(cat scripts/lib/requirements.txt examples/sphinx/requirements.txt)
  export PATH=$venv/bin:$PATH
  cmp -s "$venv/installed" - <<<"$requirements" && return
  say "Installing the Python packages (about a minute)"
  rm -rf "$venv"
  hash -r
  python3 -m venv "$venv" >&2 ||
    { conda_create python python=3.12 && "$TOOLS/conda/python/bin/python3" -m venv --clear "$venv"; } ||
    fail "Python 3.9 or later is missing, or lacks its venv module (python3-venv on Debian and Ubuntu)."
  "$venv/bin/pip" install --quiet --disable-pip-version-check --requirement /dev/stdin <<<"$requirements" >&2
  echo "$requirements" >"$venv/installed"
}

find_chrome() {
  local name
  for name in "${FANOUT_CHROME:-}" chromium chromium-browser google-chrome google-chrome-stable \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" \
    "/Applications/Chromium.app/Contents/MacOS/Chromium"; do
    command -v "$name" && return
  done
}

has_browser() { find_chrome >/dev/null && has chromedriver; }

# A browser cannot live in the checkout, so it is installed only where that takes no password.
need_browser() {
  if ! has_browser && [[ $EUID == 0 ]] && has apt-get; then
    say "Installing Chromium and ChromeDriver with apt-get (about a minute)"
    apt-get update -qq >&2 || true
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
      chromium chromium-driver fonts-dejavu-core >&2 || true
  fi
  has_browser || fail "The tests need Chromium or Chrome, and a matching chromedriver on PATH.
  Debian:     sudo apt-get install chromium chromium-driver
  Fedora:     sudo dnf install chromium chromedriver
  macOS:      brew install --cask google-chrome chromedriver
  Elsewhere:  set FANOUT_CHROME to the browser's path, and put chromedriver on PATH"
  FANOUT_CHROME=$(find_chrome)
  export FANOUT_CHROME
}
