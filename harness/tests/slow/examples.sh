#!/bin/bash
. harness/tests/support/examples.sh

mapfile -t names < <(other_examples right && other_examples wrong)
for_each gets_its_declared_verdict "${names[@]}"
run_tests
