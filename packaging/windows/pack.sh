#!/usr/bin/env bash
# Gathers the programs with what they load, and makes the installer and the portable zip.
# usage: pack.sh BUILD_FOLDER PREFIX OUTPUT_FOLDER
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$1 prefix=$2 output=$3
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
files=$build/package/Rackwright
sources=("$prefix/bin" "$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")" /usr/x86_64-w64-mingw32/lib)

# Any DLL that is in none of the sources is part of Windows.
take_imports() {
    local name source
    for name in $(x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/.*DLL Name: //p'); do
        for source in "${sources[@]}"; do
            if [[ -e $source/$name && ! -e $files/$name ]]; then
                cp "$source/$name" "$files"
                take_imports "$files/$name"
            fi
        done
    done
}

rm -rf "$build/package"
cmake --install "$build" --prefix "$files" >/dev/null
for plugin in platforms/qwindows sqldrivers/qsqlite imageformats/qjpeg imageformats/qgif; do
    install -D "$prefix/plugins/$plugin.dll" "$files/$plugin.dll"
done
for program in "$files"/*.exe "$files"/*/*.dll; do
    take_imports "$program"
done
x86_64-w64-mingw32-strip "$files"/*.{exe,dll} "$files"/*/*.dll
# Without this, Qt also looks for plug-ins where it was built.
printf '[Paths]\nPlugins = .\n' >"$files/qt.conf"

cp "$prefix"/licences/* "$files/licences"
rm "$files"/licences/googletest-*
for package in libz-mingw-w64 nlohmann-json3-dev libexpected-dev libcli11-dev gcc-mingw-w64-base mingw-w64-common nsis; do
    cp "/usr/share/doc/$package/copyright" "$files/licences/$package-$(dpkg-query -W -f '${source:Upstream-Version}' $package).txt"
done

# shellcheck disable=SC2016 # NSIS fills this in.
find "$files" -mindepth 1 -depth \( -type d -printf 'RMDir' -o -printf 'Delete' \) -printf ' "$INSTDIR/%P"\n' |
    sed 's|/|\\|g' >"$build/package/removals.nsh"
name=$output/rackwright-$version-windows
makensis -V2 -WX -DVERSION="$version" -DFILES="$files" -DREMOVALS="$build/package/removals.nsh" \
    -DOUTPUT="$name-setup.exe" "$here/installer.nsi"
rm -f "$name.zip"
(cd "$build/package" && zip -qr "$name.zip" Rackwright)
ls "$name-setup.exe" "$name.zip"
