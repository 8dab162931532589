#!/usr/bin/env bash
# Under Wine: installs, does the main job and compares it with Linux's, upgrades, uninstalls, and runs the tests.
# It needs a display. usage: try.sh BUILD_FOLDER CACHE_FOLDER [CTEST OPTION...]
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$1 cache=$2
# Without its debugger, a program that crashes ends, and is not waited for.
export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' LANG=C.UTF-8
work=$build/windows/trial
rm -rf "$work"
trap 'wineserver -k' EXIT

if [[ ! -e $WINEPREFIX/ready ]]; then
    wine winecfg -v win10
    wineserver -w
    touch "$WINEPREFIX/ready"
fi
wineserver -p
# Wine's services and its desktop would inherit the pipes of a program that starts them, and so keep those open.
wine wineboot >/dev/null 2>&1
wine notepad >/dev/null 2>&1 &

refute() {
    echo "Under Wine, $1" >&2
    exit 1
}

try_installer() {
    local home=$WINEPREFIX/drive_c/users/${USER:-$(id -un)} setup
    local installed=$home/AppData/Local/Programs/Rackwright job="$work/Größe 机房" file
    local shortcut="$home/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Rackwright.lnk"
    setup=$(find "$build" -maxdepth 1 -name '*-windows-setup.exe' | sort -V | tail -n 1)
    wine "$setup" /S
    [[ -e $shortcut ]] || refute "there is no Start menu entry"
    wine reg query 'HKCU\Software\Classes\.rackplan' >/dev/null || refute "plans are not associated"

    "$here/../bundle/main-job.sh" "$job" wine "$installed/rackwright-cli.exe"
    "$here/../bundle/main-job.sh" "$work/linux" "$build/bin/rackwright-cli"
    for file in "$job"/*.json; do
        cmp "$file" "$work/linux/${file##*/}" || refute "the results differ from Linux's"
    done
    for file in "$job"/*.pdf; do
        diff <(pdftotext -raw "$file" -) <(pdftotext -raw "$work/linux/${file##*/}" -) || refute "${file##*/} differs from Linux's"
    done
    for file in "$job"/*.rackplan; do
        file=${file##*/}
        cmp <(RACKWRIGHT_DATA=$work/none "$build/bin/rackwright-cli" check "$job/$file" --json) \
            <(wine "$installed/rackwright-cli.exe" check "Z:$work/linux/$file" --json) ||
            refute "the other system's $file gives another result"
    done

    cp "$job/retrofit.rackplan" "$installed/mine.rackplan"
    wine "$setup" /S
    wine "$installed/rackwright-cli.exe" --version >/dev/null || refute "the upgrade does not run"
    # With _?= it works in place, so that it can be waited for, and then cannot delete itself.
    wine "$installed/uninstall.exe" /S "_?=$(winepath -w "$installed")"
    rm "$installed/uninstall.exe"
    [[ $(ls "$installed") == mine.rackplan && ! -e $shortcut ]] || refute "the uninstaller leaves the wrong files"
    rm -r "$installed"
    echo "The installer works, and its results and documents are the same as Linux's."
}

# The tests read PDFs with poppler, which they can start only as a Windows program.
run_tests() {
    [[ -e $cache/poppler/Library/bin/pdftotext.exe ]] ||
        micromamba create -qy --platform win-64 -p "$cache/poppler" --override-channels -c conda-forge poppler
    WINEPATH="Z:$cache/prefix/bin;Z:$build/windows/package/Rackwright;Z:$cache/poppler/Library/bin;Z:$cache/poppler" \
        ctest --test-dir "$build/windows" --output-on-failure --no-tests=error --timeout 900 -j "$(getconf _NPROCESSORS_ONLN)" "$@"
}

try_installer
run_tests "${@:3}"
