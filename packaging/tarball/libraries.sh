#!/usr/bin/env bash
# Puts conda-forge's compiler, Qt and other libraries into FOLDER/prefix, and builds those that it lacks.
# usage: libraries.sh FOLDER
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$1/work
prefix=$1/prefix
tools=$prefix/bin/x86_64-conda-linux-gnu
CC=$tools-gcc CXX=$tools-g++ AR=$tools-ar
export RACKWRIGHT_PREFIX=$prefix PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
cmake_options=(--toolchain "$here/toolchain.cmake")
# shellcheck source=packaging/bundle/debian-sources.sh
source "$here/../bundle/debian-sources.sh"

if [[ ! -e $prefix/built/conda-forge ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba, which fetches conda-forge's packages. Install it, then try again." >&2
        exit 1
    fi
    rm -rf "$prefix"
    micromamba create -qy -p "$prefix" --override-channels -c conda-forge \
        qt6-main=6.11 qt6-charts gxx_linux-64=16 sysroot_linux-64=2.28 patchelf \
        yaml-cpp nlohmann_json cli11 cpp-expected qpdf libzip uchardet muparser zlib gtest gmock
    take_headers libvalijson-dev libeigen3-dev
    install -D /dev/null "$prefix/built/conda-forge"
fi
# conda-forge's spdlog has an older fmt inside it than its fmt.
library fmtlib with_cmake -DFMT_{DOC,TEST}=OFF
library spdlog with_cmake -DSPDLOG_FMT_EXTERNAL=ON -DSPDLOG_BUILD_EXAMPLE=OFF
small_libraries
