#!/bin/sh
# What the container runs. Under Docker it starts as the host's root, and results are closed to all
# but their owner. So it becomes the owner of the folder that it works in.
if [ "$(id -u)" = 0 ] && [ "$(stat -c %u .)" != 0 ]; then
    HOME=/tmp exec setpriv --reuid="$(stat -c %u .)" --regid="$(stat -c %g .)" --clear-groups cgrade "$@"
fi
exec cgrade "$@"
