#!/usr/bin/env bash
# Fuzzes the readers one after another. What each has learned, and any input that fails, stays in the corpus folder.
# usage: fuzz.sh FOLDER_OF_PROGRAMS CORPUS_FOLDER [SECONDS [READER...]]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
bin=$1
corpora=$2
seconds=${3:-600}
readers=("${@:4}")
((${#readers[@]} > 0)) || readers=(brief config inventory xlsx quantities prices results items plan)

# Short inputs are tried many times faster than long ones, and reach the same code.
declare -A longest=([brief]=3000 [config]=4000 [inventory]=1500 [xlsx]=16000 [quantities]=64 [prices]=1000 [results]=1500
    [items]=5000 [plan]=500000)

failed=()
for reader in "${readers[@]}"; do
    corpus=$corpora/$reader
    mkdir -p "$corpus"
    seeds=("$root/tests/fuzz/seeds/$reader")
    case $reader in
    brief) seeds+=("$root/resources/examples") ;;
    items) seeds+=("$root/catalog" "$root/tests/data/safety") ;;
    config) seeds+=("$root/../shared/samples/model-configs") ;;
    inventory | xlsx) seeds+=("$root/../shared/samples/inventories") ;;
    esac
    find "${seeds[@]}" -type f -size -64k -exec cp {} "$corpus" \; 2>/dev/null || true
    [[ $reader != plan ]] || cp "$root"/tests/formats/*.rackplan "$corpus"

    # The words that a reader looks for are the short quoted strings of its sources and its vocabulary.
    grep -rhoE '"[a-z][a-zA-Z0-9_./:-]{0,30}"' "$root"/core/{base,workload,plan,cost,sheets,store,import} "$root/catalog/import" |
        sort -u >"$corpora/words"
    "$bin/fuzz_$reader" "$corpus" -dict="$corpora/words" -max_total_time="$seconds" -timeout=120 -rss_limit_mb=4096 \
        -max_len="${longest[$reader]}" -artifact_prefix="$corpora/$reader-" >"$corpora/$reader.log" 2>&1 || failed+=("$reader")
    echo "$reader: $(grep -E '^(Done|SUMMARY)' "$corpora/$reader.log")"
done
if ((${#failed[@]} > 0)); then
    echo "These failed: ${failed[*]}. Their logs and inputs are in $corpora" >&2
    exit 1
fi
