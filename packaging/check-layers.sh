#!/usr/bin/env bash
# Fails if a folder includes one that it must not depend on.
# docs/architecture.md gives the reasons.
set -euo pipefail
cd "$(dirname "$0")/.."

cluster='core/(model|sizing|facility|cluster)'
declare -A allowed=(
    [core/model]='core/model'
    [core/sizing]='core/(model|sizing)'
    [core/facility]='core/(model|facility)'
    [core/airflow]='core/(model|facility|airflow)'
    [core/cluster]="$cluster"
    [core/cost]="$cluster|core/cost"
    [core/planner]="$cluster|core/(cost|planner)"
    [core/document]="$cluster|core/(airflow|cost|planner|document)"
    [core/io]="$cluster|core/(airflow|cost|planner|document|io)"
    [core/api]='core'
    [ui/render]='core|ui/render'
    [ui/workspace]='core|ui/(render|workspace)'
    [ui/widgets]='core|ui/(render|workspace|widgets)'
    [ui/shell]='core|ui'
)
for page in ui/pages/*/; do
    allowed[${page%/}]="core|ui/(render|workspace|widgets)|${page%/}"
done

violations=$(
    for folder in "${!allowed[@]}"; do
        grep -rnE '^#include "' "$folder" | grep -vE "#include \"(${allowed[$folder]})/" || true
    done
    grep -rnE '^#include <Q' core --exclude-dir=io --exclude-dir=api || true
)
if [[ -n $violations ]]; then
    printf 'These includes point the wrong way:\n%s\n' "$violations" >&2
    exit 1
fi
echo "layers: every include points the right way"
