# shellcheck shell=bash
# Builds libraries from Debian 12's patched sources, for the packages that carry their own.
# The caller sets: work (a scratch folder), prefix, CC, CXX, AR and the array cmake_options.
: "${work:?}" "${prefix:?}" "${cmake_options[*]:?}"

# Apt with lists of its own, so that the system's settings stay as they are.
apt_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$work/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$work/apt/lists" -o Dir::Cache="$work/apt/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}

# unpack PACKAGE leaves the patched source in $work/PACKAGE, and its licence in the prefix.
unpack() {
    if [[ ! -d $work/$1 ]]; then
        mkdir -p "$work"/apt/{lists/partial,cache/archives/partial,downloads}
        # shellcheck disable=SC2016 # Apt fills these in.
        apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' |
            grep -E ' bookworm(-updates|-security)? ' | sort -u >"$work/apt/sources.list"
        apt_sources update
        rm -rf "$work/apt/downloads/"* "$work/$1.partial"
        (cd "$work/apt/downloads" && apt_sources source --download-only "$1" >/dev/null)
        dpkg-source -q --no-check -x "$work"/apt/downloads/*.dsc "$work/$1.partial"
        mv "$work/$1.partial" "$work/$1"
    fi
    install -D -m 644 "$work/$1/debian/copyright" \
        "$prefix/licences/$1-$(dpkg-parsechangelog -l "$work/$1/debian/changelog" -S Version | sed 's/.*://').txt"
}

# library PACKAGE RECIPE [ARGUMENT...] runs the recipe in the package's source, unless that has been done.
# A build that was interrupted goes on from where it stopped.
library() {
    local package=$1 log=$work/$1.log
    [[ ! -e $prefix/built/$package ]] || return 0
    echo "Building $package. Its log is $log" >&2
    mkdir -p "$work" "$prefix"/{bin,built,include,lib/pkgconfig}
    unpack "$package"
    (cd "$work/$package" && "${@:2}") >"$log" 2>&1
    touch "$prefix/built/$package"
    rm -rf "${work:?}/$package"
}

configure_library() {
    cmake -S . -B out -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR:PATH=lib \
        -DBUILD_SHARED_LIBS=OFF -DCMAKE_POSITION_INDEPENDENT_CODE=ON "${cmake_options[@]}" "$@"
}

with_cmake() {
    configure_library "$@"
    cmake --build out
    cmake --install out
}

# describe NAME [LIBRARY...] writes what pkg-config needs.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: 0\nCflags: -I%s/include\nLibs: -L%s/lib %s\n' \
        "$1" "$1" "$prefix" "$prefix" "-l$1 ${*:2}" >"$prefix/lib/pkgconfig/$1.pc"
}

# archive NAME makes a static library of the objects here.
archive() {
    "$AR" rcs "$prefix/lib/lib$1.a" ./*.o
    describe "$@"
}

make_minizip() {
    local sources=(ioapi.c unzip.c zip.c)
    if [[ $CC == *mingw* ]]; then sources+=(iowin32.c); fi
    "$CC" -O2 -fPIC -DNOCRYPT -DNOUNCRYPT -I"$prefix/include" -c "${sources[@]}"
    install -D -m 644 -t "$prefix/include/minizip" ./*.h
    archive minizip -lz
}

make_libcsv() {
    "$CC" -O2 -fPIC -c libcsv.c
    cp csv.h "$prefix/include"
    archive csv
}

make_dxflib() {
    "$CXX" -O1 -fPIC -w -c src/*.cpp
    cp src/*.h "$prefix/include"
    archive dxflib
}

make_xlsxwriter() {
    with_cmake -DUSE_SYSTEM_MINIZIP=ON -DUSE_STANDARD_TMPFILE=OFF "$@"
    describe xlsxwriter -lminizip -lz
}

# These are in neither conda-forge nor MinGW.
small_libraries() {
    library minizip make_minizip
    library libcsv make_libcsv
    library dxflib make_dxflib
    library libxlsxwriter make_xlsxwriter
}

# take_headers PACKAGE... copies libraries of headers alone, which suit any system, from Debian's installed packages.
take_headers() {
    dpkg -L "$@" | grep -E '^/usr/(include/|.*/cmake/)' | sed 's|^/usr/||' | tar -C /usr --no-recursion -cf - -T - |
        tar -C "$prefix" -xf - --transform 's|^lib/[^/]*-linux-gnu/|lib/|'
}
