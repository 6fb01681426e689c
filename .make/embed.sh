#!/bin/sh
# Usage: embed.sh SYMBOL FOLDER FILE...
# Prints C that defines `const struct embedded_file SYMBOL[]` (see harness/base/embedded.h).
set -eu
symbol=$1
folder=$2
shift 2

echo '#include "base/embedded.h"'
index=0
for file in "$@"; do
    index=$((index + 1))
    label=${symbol}_$index
    printf '__asm__(".pushsection .rodata\\n.balign 16\\n%s: .incbin \\"%s\\"\\n.byte 0\\n.popsection");\n' \
        "$label" "$file"
    printf 'extern const char %s[] __attribute__((visibility("hidden")));\n' "$label"
done

echo "const struct embedded_file ${symbol}[] = {"
index=0
for file in "$@"; do
    index=$((index + 1))
    printf '    {"%s", {%s, %s}},\n' "${file#"$folder"/}" "${symbol}_$index" "$(wc -c <"$file")"
done
echo '    {0}};'
