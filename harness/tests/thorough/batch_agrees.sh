#!/usr/bin/env bash
# A batch finds what --isolate finds, and nothing else. slow/batch_agrees.sh tries more programs.
. harness/tests/support/e2e.sh
. harness/tests/support/behaviours.sh

a_batch_agrees_with_isolation_on_the_program_of_seed() {
    random_program "$1" 2 >main.c
    batch_agrees 2 0
}
for_each a_batch_agrees_with_isolation_on_the_program_of_seed 10 47

run_tests
