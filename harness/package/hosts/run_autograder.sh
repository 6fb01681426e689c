#!/usr/bin/env bash
# Gradescope runs this as root for each submission. cgrade runs the student's code as another user.
set -uo pipefail
umask 077

# Gradescope runs a copy that lies beside source/.
cd "$(dirname "$0")" || exit 1
[ -d source ] || cd .. || exit 1
results=$PWD/results

# write_result MESSAGE [SCORE]. With no score, Gradescope counts the run as its own failure.
write_result() {
    local message=${1//\\/\\\\}
    printf '{%s"output_format": "text", "output": "%s"}\n' "${2:+\"score\": $2, }" \
        "${message//\"/\\\"}" >"$results/next.json" && mv "$results/next.json" "$results/results.json"
}

mkdir -p "$results"
write_result "The grader was stopped before it finished, so this is not your mark. Submit again, and tell your instructor if it happens again." 0
chmod go= source results

# source/ is laid out like the student's repository, so the report's commands will work there.
cd source && chmod +x grader/cgrade &&
    CGRADE_STARTER=1 grader/cgrade check ../submission --assignment grader/assignment \
        --format gradescope --output "$results/next.json"
status=$?
if [ -s "$results/next.json" ]; then
    mv "$results/next.json" "$results/results.json"
else
    write_result "The grader failed (exit status $status), so there is no mark yet. Please tell your instructor."
fi
