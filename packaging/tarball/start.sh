#!/bin/sh
# Starts the program of this name. The libraries beside it would look for these where they were built.
script=$(readlink -f "$0")
export FONTCONFIG_FILE="${FONTCONFIG_FILE:-/etc/fonts/fonts.conf}"
export FONTCONFIG_PATH="${FONTCONFIG_PATH:-/etc/fonts}"
export XKB_CONFIG_ROOT="${XKB_CONFIG_ROOT:-/usr/share/X11/xkb}"
export XLOCALEDIR="${XLOCALEDIR:-/usr/share/X11/locale}"
exec "${script%/*}/bin/${script##*/}" "$@"
