#!/bin/bash
. harness/tests/support/examples.sh

for_each gets_its_declared_verdict "${QUICK_RIGHT[@]}"
for_each gets_the_same_verdict_when_isolated right/globals
run_tests
