#!/usr/bin/env bash
# Runs clang-tidy over the sources, a folder at a time as they are compiled. It skips what passed before with the same
# text, headers and settings.
# usage: lint.sh BUILD_FOLDER CACHE_FOLDER
set -euo pipefail
cd "$(dirname "$0")/.."

build=$1
stamps=$2
mkdir -p "$stamps"
settings=$(clang-tidy-22 --version | head -1 && cat .clang-tidy)

# Without the system's include paths, the compiler lists the project's own files at once.
inputs_of() {
    g++ -MM -MG -nostdinc -I. "$1" | tr ' ' '\n' | sed "s|^$PWD/||" | grep -E '^(app|core|ui|tests)/.*\.(h|cpp)$' | sort -u
}

lint() {
    local inputs stamp report
    mapfile -t inputs < <(inputs_of "$1")
    stamp=$stamps/$({ echo "$settings" && sha256sum "${inputs[@]}"; } | sha256sum | cut -d' ' -f1)
    [[ -e $stamp ]] && return
    if ! report=$(clang-tidy-22 -p "$build" --quiet "$1" 2>&1); then
        echo "$report"
        return 1
    fi
    touch "$stamp"
}

mapfile -t units < <(sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$build/compile_commands.json" |
    grep -E "/Unity/|^$PWD/(app|core|ui|tests)/" | sort -u)
missed=$(comm -23 <(find app core ui tests -name '*.cpp' | sort) \
    <(for unit in "${units[@]}"; do inputs_of "$unit"; done | sort -u))
if [[ -n $missed ]]; then
    printf 'No target compiles these, so they cannot be linted:\n%s\n' "$missed" >&2
    exit 1
fi

export build stamps settings
export -f inputs_of lint
# shellcheck disable=SC2016 # The inner shell expands $1.
printf '%s\n' "${units[@]}" | xargs -d '\n' -P "$(nproc)" -n 1 bash -c 'lint "$1"' lint
echo "clang-tidy: every source is clean"
