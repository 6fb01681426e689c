# shellcheck shell=sh disable=SC2034
# What the scripts in this folder know of the assignment.
sources=2048.c
provided=''
driver=''
tests=''
test_helpers=''
check_tests=''
unity_tests=''
test_flags=''
test_names=''
has_program=yes
compiler=gcc
dialects='-std=gnu17
-std=c17
-std=gnu2x -include stdbool.h -Dnullptr=((void*)0) -Dstatic_assert=_Static_assert
-std=c2x -include stdbool.h -Dnullptr=((void*)0) -Dstatic_assert=_Static_assert'
language_flags='-O0 -fno-common -fsigned-char -U_FORTIFY_SOURCE -Wall'
optional_flags='-Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=incompatible-pointer-types -Wno-error=incompatible-function-pointer-types -Wno-error=return-type -Wno-error=return-mismatch -Wno-error=declaration-missing-parameter-type'
flags=''
checker=''
usual_compare=tokens
has_tolerance=''
layout_counts=''
every_space_counts=''
ignore_punctuation=''
ignore_case=''
expects_prompts=''
ignore_prompts=''
text_is_free=''
own_comparisons=''
bonus_cases=''
memory_is_marked=yes
cpu_ms=1000
output_kb=1024
parts=''
