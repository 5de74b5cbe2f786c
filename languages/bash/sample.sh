#!/usr/bin/env bash
source ./lib.sh
. "$(dirname "$0")/colours.sh"

readonly LIMIT=3
target=web

# Calls nothing.
push_image() {
  local tag="$1"
  for name in a b; do build "$name" "${LIMIT}"; done
  echo "plain $(latest_tag)"
}

function clean_up {
  rm -f "$target"
}

trap clean_up EXIT
push_image web
