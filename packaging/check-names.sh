#!/usr/bin/env bash
# Fails on the clashes of names that the compiler and the linter can miss.
set -euo pipefail
cd "$(dirname "$0")/.."

refuse_any() {
    if [[ -n $2 ]]; then
        printf '%s:\n%s\n' "$1" "$2" >&2
        exit 1
    fi
}

# Two types of one name link without complaint, and then corrupt memory.
refuse_any 'These types are defined in two headers' "$(
    grep -rhoE --include='*.h' '^(struct|class|enum class) [A-Za-z]+( :[^{]*)? \{|^namespace [a-z:]+' core ui app |
        awk '$1 == "namespace" { space = $2; next } { print space "::" ($1 == "enum" ? $3 : $2) }' | sort | uniq -d
)"

# A folder is compiled as one file, where its files' own functions would overload each other without a word.
refuse_any 'These file-local functions share a name within their folder' "$(
    find app core ui tests -name '*.cpp' -not -path 'tests/fuzz/*' -exec awk '
        /^namespace \{/ { local = 1 }
        /^\} \/\/ namespace$/ { local = 0 }
        local && /^[A-Za-z][^=(]* [a-z][A-Za-z0-9]*\(/ {
            sub(/\(.*/, "")
            folder = FILENAME
            sub(/[^\/]*$/, "", folder)
            if (!seen[FILENAME, $NF]++) print folder, $NF
        }' {} + | sort | uniq -d
)"

# Clang-tidy looks for these only in the file that it is given, which here merely includes the sources.
refuse_any 'These using-declarations are not used' "$(
    grep -rE --include='*.cpp' '^using [A-Za-z:]+::[A-Za-z_]+;' app core ui tests | while IFS=: read -r file line; do
        name=${line##*::}
        (($(grep -cw "${name%;}" "$file") > 1)) || echo "$file: $line"
    done
)"
echo "names: none clashes"
