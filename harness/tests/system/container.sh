#!/usr/bin/env bash
# The Containerfile, built by buildah on a base made here, so that no registry is needed.
. harness/tests/support/e2e.sh
. harness/tests/support/debian.sh

buildah() {
    BUILDAH_ISOLATION=chroot apart buildah --root "$PWD/store" --runroot "$PWD/run" --storage-driver vfs "$@"
}

# in_image FOLDER ARGUMENT...: as `docker run -v FOLDER:/work`. `buildah run` skips the entry point.
in_image() {
    local entry
    mapfile -t entry < <(buildah inspect grader | jq -r '.OCIv1.config.Entrypoint[]')
    buildah run --volume "$PWD/$1:/work" grader -- "${entry[@]}" "${@:2}"
}

test_the_image_grades_and_packages_for_whoever_owns_the_folder() {
    new_debian trixie
    buildah from --name base scratch
    buildah add base root /
    buildah commit --rm base debian:13
    copy_checkout source
    expect_exit 0 buildah build --pull-never --tag cgrade source
    buildah from --pull-never --name grader cgrade

    # Docker shows the user's folder under their own id, and rootless Podman under root's.
    local owner
    for owner in 1234 0; do
        install -d -m 700 -o $owner -g $owner "work-$owner"
        install -D -o $owner -t "work-$owner/class" "$ROOT"/testcases/programs/{right/globals,wrong/leaks-rows}.c
        expect_exit 0 in_image "work-$owner" grade class --out marks
        expect_json "work-$owner/marks/results.json" '[.submissions[].score] == [100, 95]'
        expect_exit 0 in_image "work-$owner" package student --out starter
        expect_equal "$(find "work-$owner"/{marks,starter} ! -uid $owner)" ''
        ls "work-$owner"/starter/grader/{x86_64,aarch64}/cgrade
    done
}

run_tests
