# shellcheck shell=bash
# Runs every step even after one fails, so that one run shows everything that is wrong.

failed_steps=""

# step NAME COMMAND...
step() {
  local started=$SECONDS
  say "$1"
  if "${@:2}"; then
    say "$1: passed in $((SECONDS - started)) s"
  else
    say "$1: FAILED"
    failed_steps+=$'\n'"  $1"
  fi
}

finish_steps() {
  [[ -z $failed_steps ]] || fail "these steps of $0 failed:$failed_steps"
  say "$0 passed in $SECONDS s"
}
