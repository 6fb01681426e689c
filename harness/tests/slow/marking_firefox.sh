#!/bin/bash
. harness/tests/support/e2e.sh
. harness/tests/support/marking_page.sh

if [ -d "$CONDA_TOOLS/geckodriver" ] || [ -n "${NO_SKIPS:-}" ]; then
    use_tool geckodriver
    browser_start firefox
    (run_tests)
else
    echo "1..0 # SKIP there is no geckodriver: run 'make conda-tools'"
fi
