#!/bin/bash
. harness/tests/support/examples.sh

mapfile -t names < <(examples right)
for_each gets_the_same_verdict_when_isolated "${names[@]}" \
    wrong/{rare-directions-too-short,heap-block-too-small,reads-past-row,uninitialised-flag} \
    wrong/{leaks-rows,use-after-free,scanf-without-ampersand,merged-tile-slides-on}
run_tests
