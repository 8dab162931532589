#!/usr/bin/env bash
# Fails if a folder includes one that it must not depend on, or two headers define one name.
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

# Two types of one name link without complaint, and then corrupt memory.
twins=$(grep -rhoE --include='*.h' '^(struct|class|enum class) [A-Za-z]+( :[^{]*)? \{|^namespace [a-z:]+' core ui app |
    awk '$1 == "namespace" { space = $2; next } { print space "::" ($1 == "enum" ? $3 : $2) }' | sort | uniq -d)
if [[ -n $twins ]]; then
    printf 'These types are defined in two headers:\n%s\n' "$twins" >&2
    exit 1
fi
echo "layers: every include points the right way"
