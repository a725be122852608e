#!/bin/sh
# Puts Fourfall into your applications menu. The game and its saves stay in this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/fourfall.desktop
icon=$share/icons/hicolor/256x256/apps/fourfall.png

mkdir -p "$(dirname "$entry")" "$(dirname "$icon")"
cp "$here/fourfall.png" "$icon"
# A desktop entry escapes twice: once inside the quotes, and once more for the whole value.
# shellcheck disable=SC2016
program=$(printf '%s' "$here/fourfall" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
    grep -v '^Exec=' "$here/fourfall.desktop"
    printf 'Exec="%s"\n' "$program"
} >"$entry"
printf 'Fourfall is in the menu. To take it out, delete\n  %s\n  %s\n' "$entry" "$icon"
