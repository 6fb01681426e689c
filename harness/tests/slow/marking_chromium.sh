#!/bin/bash
. harness/tests/support/e2e.sh
. harness/tests/support/marking_page.sh

browser_start chromium
(run_tests)
