#!/usr/bin/env bash
# Fails if a folder includes one that it must not depend on. The USES in CMakeLists.txt say what it may.
set -euo pipefail
cd "$(dirname "$0")/.."

declare -A allowed
violations=$(
    for top in core ui; do
        while read -r name uses; do
            allowed[$name]=$top/$name
            for used in $uses; do
                allowed[$name]+="|${allowed[$used]}"
            done
            grep -rnE '^#include "' "$top/$name" | grep -vE "#include \"(${allowed[$name]})/" || true
        done < <(sed -nE 's/^rackwright_library\(([a-z]+)( QT)?( USES(( [a-z]+)+))?.*/\1\4/p' "$top/CMakeLists.txt")
    done
    for page in ui/pages/*/; do
        grep -rn '^#include "ui/pages/' "$page" | grep -v "#include \"$page" || true
    done
)
if [[ -n $violations ]]; then
    printf 'These includes point the wrong way:\n%s\n' "$violations" >&2
    exit 1
fi
echo "layers: every include points the right way"
