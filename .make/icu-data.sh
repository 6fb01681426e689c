#!/bin/sh
# Usage: icu-data.sh OUT.o    with CC set
# ICU's static data is 30 MB. This makes an object to link in its place, with only the converters'
# names and the Windows-1252 table; UTF-8 and UTF-16 need no table.
set -eu
PATH=$PATH:/usr/sbin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
archive=$($CC -print-file-name=libicudata.a)
member=$(ar t "$archive")
package=${member%_dat.o}.dat
symbol=$(nm --defined-only "$archive" | sed -n 's/.* \(icudt.*_dat\)$/\1/p')

(
    cd "$work"
    ar x "$archive"
    objcopy -O binary -j .rodata "$member" "$package"
    icupkg --list "$package" | grep -vE '^(cnvalias\.icu|ibm-5348_P100-1997\.cnv)$' >unwanted.lst
    icupkg --remove unwanted.lst "$package"
)
$CC -c -x assembler -Wa,--noexecstack -o "$1" - <<ASSEMBLY
    .section .rodata
    .balign 16
    .globl $symbol
$symbol:
    .incbin "$work/$package"
ASSEMBLY
