#!/usr/bin/env bash
# Gradescope runs this once, to build the image. A failure here shows in the build's log, before
# any student submits.
set -euo pipefail
cd "$(dirname "$0")"

sh grader/install-tools.sh
chmod +x grader/cgrade
grader/cgrade doctor --assignment grader/assignment
