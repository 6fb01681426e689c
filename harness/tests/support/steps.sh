# shellcheck shell=bash
# For tests of the student's page.
. harness/tests/support/e2e.sh

# data_of PAGE: leaves what it embeds in ./data.
data_of() {
    sed -n 's|^<script type="application/json" id="steps-data">\(.*\)</script>$|\1|p' "$1" >data
}

# page_of INPUT EXPECTED: writes ./steps.html and ./data for the program on stdin, on one case.
page_of() {
    mkdir -p lab
    printf '%s\n' '[assignment]' 'source = p.c' "${SETTING:-}" '[limits]' 'cpu_ms = 200' >lab/assignment.ini
    printf '%b' "$1" >lab/one.in
    printf '%b' "$2" >lab/one.out
    cat >p.c
    expect_exit "${STATUS:-1}" cgrade check p.c --assignment lab --format html --output steps.html
    data_of steps.html
}
