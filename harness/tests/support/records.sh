# shellcheck shell=bash
# For tests of the reports, after e2e.sh.

# records FILTER: what a jq filter makes of the sample record. It may use variants.jq and class.jq.
records() {
    jq -c -L "$FIXTURES/records" "include \"variants\"; include \"class\"; $1" "$FIXTURES/records/failed.json"
}

# render FORMAT FILTER: the report on those records.
render() {
    records "$2" >records.json
    "$BUILD/tests/render" "$1" <records.json
}
