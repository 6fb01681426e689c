#!/usr/bin/env bash
# `make test` holds the advice against gcc's messages only.
. harness/tests/support/e2e.sh

test_clangs_messages_lead_to_the_same_advice() {
    local log=$PWD/stdout
    command -v clang >/dev/null || skip 'there is no clang'
    (cd "$ROOT" && ADVICE_COMPILERS=clang "$BUILD/tests/harness/tests/unit/test_compiler_advice" >"$log") ||
        fail "$(cat stdout)"
    expect_text stdout other_compilers
    expect_no_text stdout 'not ok'
}

run_tests
