#!/bin/sh
# Gets this computer ready for the full check, or says how to.
cd "$(dirname "$0")/.." || exit 3
# shellcheck source=student_template/grader/common.sh
. grader/common.sh
# shellcheck source=student_template/grader/container.sh
. grader/container.sh

[ "$(uname)" != Linux ] || exec sh grader/install-tools.sh gdb
(need_compiler) 2>/dev/null ||
    echo "'make debug' and the basic check need a C compiler. On macOS, run 'xcode-select --install'."
if find_engine; then
    find_image || exit 1
    exec sh grader/doctor.sh
fi
[ -z "$stopped" ] || exit 1
cat <<'END'
The full check needs Linux, which Docker or Podman provides. Install either one:

    Docker Desktop    https://docs.docker.com/desktop/
    Podman            https://podman.io/ or 'brew install podman',
                      then 'podman machine init' and 'podman machine start'

Start it, and run 'make setup' again. Until then, 'make test' runs a basic check.
END
