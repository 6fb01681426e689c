#!/usr/bin/env bash
# A batch finds what --isolate finds, and nothing else. SEEDS="1 2" picks the programs.
. harness/tests/support/e2e.sh
. harness/tests/support/behaviours.sh

# Every other suite is large enough for the plain pass to be batched too.
a_batch_agrees_with_isolation_on_the_program_of_seed() {
    random_program "$1" 3 >main.c
    batch_agrees 3 $(($1 % 2 * 130))
}
# shellcheck disable=SC2086 # a word for each seed
for_each a_batch_agrees_with_isolation_on_the_program_of_seed ${SEEDS:-$(seq 12)}

run_tests
