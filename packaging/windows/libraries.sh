#!/usr/bin/env bash
# Cross-builds Qt and the other libraries into FOLDER/prefix. What is there already is kept.
# usage: libraries.sh FOLDER
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$1/work
prefix=$1/prefix
CC=x86_64-w64-mingw32-gcc-posix CXX=x86_64-w64-mingw32-g++-posix AR=x86_64-w64-mingw32-ar
export RACKWRIGHT_PREFIX=$prefix PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
cmake_options=(--toolchain "$here/toolchain.cmake" -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG'
    -DCMAKE_CXX_FLAGS_RELEASE='-O1 -DNDEBUG')
# shellcheck source=packaging/bundle/debian-sources.sh
source "$here/../bundle/debian-sources.sh"

# Debian builds zlib for MinGW itself.
take_installed() {
    mkdir -p "$prefix"/{bin,include,lib/pkgconfig,licences}
    cp -p /usr/x86_64-w64-mingw32/include/{zlib,zconf}.h "$prefix/include"
    cp -p /usr/x86_64-w64-mingw32/lib/libz.dll.a "$prefix/lib"
    cp -p /usr/x86_64-w64-mingw32/lib/zlib1.dll "$prefix/bin"
    printf 'Name: zlib\nDescription: zlib\nVersion: 1.2\nLibs: -lz\n' >"$prefix/lib/pkgconfig/zlib.pc"
    take_headers nlohmann-json3-dev libexpected-dev libcli11-dev libvalijson-dev libeigen3-dev
}

# Rackwright and Qt's driver must call the same copy, so it is a DLL.
make_sqlite() {
    ./configure --disable-tcl
    make sqlite3.c
    "$CC" -O2 -shared -DSQLITE_ENABLE_{COLUMN_METADATA,RTREE} '-DSQLITE_API=__declspec(dllexport)' sqlite3.c \
        -o "$prefix/bin/sqlite3.dll" -Wl,--out-implib,"$prefix/lib/libsqlite3.dll.a"
    cp sqlite3.h "$prefix/include"
}

make_muparser() {
    with_cmake -DENABLE_{SAMPLES,OPENMP}=OFF -DBUILD_TESTING=OFF
    sed -i '/^Cflags:/s/$/ -DMUPARSER_STATIC/' "$prefix/lib/pkgconfig/muparser.pc"
}

make_qpdf() {
    # MinGW's libraries have lower-case names.
    sed -i s/Advapi32/advapi32/ CMakeLists.txt libqpdf/CMakeLists.txt
    configure_library -DUSE_IMPLICIT_CRYPTO=OFF -DREQUIRE_CRYPTO_NATIVE=ON
    cmake --build out --target libqpdf
    cp out/libqpdf/libqpdf.a "$prefix/lib"
    cp -r include/qpdf "$prefix/include"
    describe qpdf -ljpeg -lz -ladvapi32
    mv "$prefix"/lib/pkgconfig/{,lib}qpdf.pc
}

make_qt() {
    # Debian's source lacks Wacom's headers, so a pen acts as a mouse.
    grep -rl tabletevent src/plugins/platforms/windows |
        xargs -r sed -i 's/QT_CONFIG(tabletevent)/0/; s/QT_FEATURE_tabletevent/FALSE/' || true
    # Qt 6.4 forgets here that it has no DirectWrite without Direct2D. FreeType draws the text.
    sed -i -E 's/QT_CONFIG\(directwrite3?\)/0/' src/printsupport/platform/windows/qprintengine_win.cpp \
        src/plugins/platforms/windows/qwindowsintegration.cpp
    with_cmake -DBUILD_SHARED_LIBS=ON -DQT_QMAKE_TARGET_MKSPEC=win32-g++ -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON \
        -DQT_BUILD_{EXAMPLES,TESTS}=OFF -DINPUT_opengl=no \
        -DFEATURE_{dbus,network,xml,concurrent,pkg_config,sql_odbc,vulkan,direct2d}=OFF \
        -DFEATURE_{sql_sqlite,system_sqlite,system_zlib,system_png,system_jpeg,system_freetype}=ON
}

take_installed
library sqlite3 make_sqlite
library libpng1.6 with_cmake -DPNG_{SHARED,TESTS,EXECUTABLES}=OFF
library libjpeg-turbo with_cmake -D{ENABLE_SHARED,WITH_SIMD,WITH_TURBOJPEG}=OFF
library freetype with_cmake -DFT_DISABLE_{BROTLI,BZIP2,HARFBUZZ,PNG}=ON
library qt6-base make_qt
library fmtlib with_cmake -DFMT_{DOC,TEST}=OFF
library spdlog with_cmake -DSPDLOG_FMT_EXTERNAL=ON -DSPDLOG_BUILD_EXAMPLE=OFF
library yaml-cpp with_cmake -DYAML_CPP_BUILD_{TESTS,TOOLS}=OFF
library libzip with_cmake -DENABLE_{BZIP2,LZMA,OPENSSL,GNUTLS,MBEDTLS,WINDOWS_CRYPTO}=OFF \
    -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF
library uchardet with_cmake -DBUILD_BINARY=OFF
library muparser make_muparser
library qpdf make_qpdf
small_libraries
library googletest with_cmake
