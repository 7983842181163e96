# shellcheck shell=bash
# The places that a tool can come from. Each from_* function installs under $TOOLS, or fails so that the next is tried.

# has_version TOOL VERSION
has_version() {
  hash -r
  [[ $("$1" --version 2>/dev/null) =~ (^|[^0-9.])"$2"($|[^0-9.]) ]]
}

# conda_create NAME SPEC...: fails where there is no micromamba, so that callers can fall back.
conda_create() {
  has micromamba || return 1
  say "Fetching ${*:2} from conda-forge (under a minute)"
  micromamba create --yes --quiet --prefix "$TOOLS/conda/$1" \
    --override-channels --channel conda-forge "${@:2}" >&2
}

link_tool() { mkdir -p "$TOOLS/bin" && ln -sf "$1" "$TOOLS/bin/"; }

# from_conda TOOL SPEC
from_conda() { conda_create "$1" "$2" && link_tool "$TOOLS/conda/$1/bin/$1"; }

# This machine's name in the makers' archives.
release_target() {
  local machine
  machine=$(uname -m)
  case $(uname -s) in
    Darwin) echo "${machine/arm64/aarch64}-apple-darwin" ;;
    *) echo "$machine-unknown-linux-musl" ;;
  esac
}

# from_release TOOL VERSION REPOSITORY TAG/ARCHIVE: fails unless the download gives a binary that runs here.
from_release() {
  [[ $DOWNLOADS != off ]] && has curl || return 1
  local folder=$TOOLS/releases/$1 binary
  say "Fetching $1 $2 from its makers"
  rm -rf "$folder" && mkdir -p "$folder"
  if curl --fail --silent --show-error --location --connect-timeout 5 --speed-time 15 --speed-limit 10000 \
    --output "$folder/archive" "$DOWNLOADS/$3/releases/download/$4.tar.gz" && tar -xzf "$folder/archive" -C "$folder"; then
    # Some archives have a folder, and wasm-bindgen's has its test runner too.
    while IFS= read -r binary; do link_tool "$binary"; done < <(find "$folder" -type f -name "$1*" -perm -u+x)
  fi
  rm -f "$folder/archive"
  has_version "$1" "$2"
}

# from_cargo CRATE VERSION [FLAG...]
from_cargo() {
  say "Building $1 $2 from source, once. This takes some minutes"
  # These tools run for seconds, so optimising them costs more than it saves.
  CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
    cargo install "$1" --version "$2" --root "$TOOLS" --force "${@:3}"
}
