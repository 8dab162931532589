#!/usr/bin/env bash
# Gathers the programs with what they load into a folder that runs from anywhere, and packs it.
# usage: pack.sh BUILD_FOLDER PREFIX OUTPUT_FOLDER
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$1 prefix=$2 output=$3
name=rackwright-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
files=$build/package/$name
plugins=(platforms/libq{xcb,offscreen} sqldrivers/libqsqlite imageformats/libq{jpeg,gif} printsupport/libcupsprintersupport
    platforminputcontexts/lib{compose,ibus}platforminputcontextplugin)

# take_licence RECORD takes that of a package, given conda's record of it.
take_licence() {
    local folder download
    folder=$files/licences/$(basename "$1" .json)
    download=$(sed -n 's/^ *"extracted_package_dir": "\(.*\)",$/\1/p' "$1")
    mkdir -p "$folder"
    sed -n 's/^ *"license": "\(.*\)",$/\1/p' "$1" >"$folder/SPDX.txt"
    if [[ ! -d $download ]]; then
        echo "$download had a licence, and is gone. Delete $prefix, then try again." >&2
        exit 1
    fi
    if [[ -d $download/info/licenses ]]; then cp -rT "$download/info/licenses" "$folder"; fi
}

rm -rf "$build/package"
cmake --install "$build" --prefix "$files" --strip >/dev/null
for plugin in "${plugins[@]}"; do
    install -D "$prefix/lib/qt6/plugins/$plugin.so" "$files/plugins/$plugin.so"
done
# Whatever is not in the prefix is glibc, which every system has.
mkdir "$files/lib"
LD_LIBRARY_PATH=$prefix/lib ldd "$files"/bin/* "$files"/plugins/*/* | grep -o "$prefix/[^ ]*" | xargs -d '\n' realpath -s | sort -u |
    xargs -d '\n' cp -Lt "$files/lib"
# shellcheck disable=SC2016 # The loader fills this in.
{
    "$prefix/bin/patchelf" --force-rpath --set-rpath '$ORIGIN/../lib' "$files"/{bin,lib}/*
    "$prefix/bin/patchelf" --force-rpath --set-rpath '$ORIGIN/../../lib' "$files"/plugins/*/*
}
printf '[Paths]\nPrefix = ..\nPlugins = plugins\n' >"$files/bin/qt.conf"
install "$here/start.sh" "$files/rackwright"
install "$here/start.sh" "$files/rackwright-cli"

cp "$prefix"/licences/* "$files/licences"
{
    grep -lFf <(find "$files/lib" -type f -printf '"lib/%f"\n') "$prefix"/conda-meta/*.json
    ls "$prefix"/conda-meta/{nlohmann_json,cli11,cpp-expected}-*.json
} | while read -r record; do take_licence "$record"; done

tar -C "$build/package" --owner=0 --group=0 -czf "$output/$name-linux-x86_64.tar.gz" "$name"
ls "$output/$name-linux-x86_64.tar.gz"
