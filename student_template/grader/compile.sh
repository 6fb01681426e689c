#!/bin/sh
# Usage: compile.sh PROGRAM [FLAG...]
# Compiles the student's file with this computer's own compiler.
cd "$(dirname "$0")/.." || exit 3
# shellcheck source=student_template/grader/settings.sh
. grader/settings.sh
program=$1
shift

# The grader takes these four for warnings, where new compilers stop.
lenient='-Wno-error=implicit-function-declaration -Wno-error=implicit-int
    -Wno-error=int-conversion -Wno-error=incompatible-pointer-types'
set -f
# shellcheck disable=SC2086 # lists of words
exec ${CC:-cc} -std=gnu17 -O0 -g -Wall $lenient "$@" -o "$program" "./$source_name" $flags -lm
