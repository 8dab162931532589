#!/usr/bin/env bash
# Does the main job with a packaged command line, in a folder of its own: designs, checks and prints.
# usage: main-job.sh FOLDER COMMAND...
set -euo pipefail
examples=$(cd "$(dirname "$0")/../../resources/examples" && pwd)
mkdir -p "$1"
cd "$1"
cli=("${@:2}")
export RACKWRIGHT_DATA=data
cp "$examples"/* .
for brief in clinic-assistant retrofit liquid-hall training-cluster; do
    # A verdict of "not ready" is status 1, and is no failure of the program.
    "${cli[@]}" design "$brief.yaml" -o "$brief.rackplan" >/dev/null
    "${cli[@]}" check "$brief.rackplan" --json >"$brief.check.json" || (($? == 1))
    "${cli[@]}" cost "$brief.rackplan" --json >"$brief.cost.json"
    for report in audit proposal; do
        "${cli[@]}" report "$report" "$brief.rackplan" --paper a4 -o "$brief.$report.pdf" >/dev/null || (($? == 1))
        test -s "$brief.$report.pdf"
    done
done
