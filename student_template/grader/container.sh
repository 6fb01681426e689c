# shellcheck shell=sh disable=SC2154 # common.sh comes first
# Sourced. Linux in Docker or Podman, for a computer where cgrade cannot run by itself.

# Sets $engine to one that is running, or fails. `docker` may be another name for Podman.
find_engine() {
    stopped=
    for engine in podman docker; do
        command -v $engine >/dev/null || continue
        $engine info >/dev/null 2>&1 </dev/null && return
        stopped=$engine
    done
    case $stopped in
    docker) echo "Docker is installed, but does not answer. Start it to get the full check." ;;
    podman) echo "Podman is installed, but does not answer. Run 'podman machine start' to get the full check." ;;
    esac >&2
    return 1
}

# Sets $image. It is named after what it holds, so that exercises with the same tools share one.
find_image() {
    tools=$(cat grader/Containerfile grader/install-tools.sh && echo "$compiler ${tests:+check} ${checker%% *}")
    image=localhost/cgrade-tools:$(printf '%s' "$tools" | cksum | cut -d ' ' -f 1)
    # Valgrind does not work under the imitation of another processor.
    unset DOCKER_DEFAULT_PLATFORM
    $engine image inspect "$image" >/dev/null 2>&1 </dev/null && return
    echo "Fetching the tools of the full check into $engine. This takes a few minutes, once." >&2
    $engine build -t "$image" -f grader/Containerfile grader >&2 </dev/null && return
    echo "That failed. It needs the network: run 'make setup' to try again." >&2
    return 1
}

# Runs full.sh in the container, which sees only this folder.
run_in_container() {
    mkdir -p .cgrade
    previous='' terminal=
    [ ! -t 0 ] || [ ! -t 1 ] || terminal=-t
    for word; do
        shift
        if [ "$previous" = --input ]; then
            [ ! -L "$word" ] || word=$PWD/$word
            case $word in /* | *../*) copy_case "$word" .cgrade/input && word=.cgrade/input.in ;; esac
        fi
        set -- "$@" "$word"
        previous=$word
    done
    # What it writes must be the student's. Podman's root is the student already.
    user=
    [ "$engine" = podman ] || user=--user=$(id -u):$(id -g)
    # An engine that may not share this folder can show an empty one in its place.
    start="[ ! -f grader/full.sh ] || exec sh grader/full.sh --here \"\$@\"
        echo '$engine cannot see this folder. Keep it below your home folder.' >&2; exit $UNAVAILABLE"
    $engine run --rm -i $terminal ${user:+"$user"} --init --pull=never --network=none \
        --security-opt=label=disable -v "$PWD:/work" -w /work -e XDG_CACHE_HOME=/work/.cgrade/cache \
        -e NO_COLOR "$image" sh -c "$start" sh "$@"
    status=$?
    case $status in 126 | 127) return "$UNAVAILABLE" ;; esac
    return $status
}
