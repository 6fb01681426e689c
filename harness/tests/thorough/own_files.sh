#!/usr/bin/env bash
# No command replaces or deletes a file that it did not write.
# shellcheck disable=SC2119 # write_lab needs no further settings here
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh

report_to() { cgrade check right.c --assignment lab --output "$@"; }
snapshot() { find "$1" -type f -exec sha256sum {} + | sort; }

# expect_refusal FOLDER NAME COMMAND...: it names that file, and changes nothing in the folder.
expect_refusal() {
    local before
    before=$(snapshot "$1")
    expect_exit 2 "${@:3}"
    expect_text stderr "$2"
    expect_equal "$(snapshot "$1")" "$before"
}

test_a_report_replaces_no_source_case_or_notes() {
    write_lab
    cp right.c lab/mine.c
    ln -s mine.c lab/link
    echo 'Ana: 90 / 100 - good' >lab/notes.txt
    for name in mine.c link cases/odd.out notes.txt cases; do
        expect_refusal lab "lab/$name" report_to "lab/$name"
    done
}

a_report_replaces_an_earlier_one_from_anywhere_in() {
    write_lab
    export CLASSROOM=c ASSIGNMENT=a SUBMISSION_TAG=s COMMIT_URL=u RELEASE_URL=r
    expect_exit 0 report_to report --format "$1"
    sed 's/$/\r/' report >copy
    expect_exit 0 report_to report --format json
    expect_exit 0 report_to copy --format json
    expect_json copy '.score == 100'
}
for_each a_report_replaces_an_earlier_one_from_anywhere_in json junit tap gradescope classroom50

test_an_edited_report_is_kept() {
    write_lab
    mkdir out
    expect_exit 0 report_to out/report.txt
    python3 -c 'import os; os.setxattr("right.c", "user.test", b"")' || skip 'no extended attributes'
    expect_exit 0 report_to out/report.txt --verbose
    sed '1a Well done.' out/report.txt >out/copy.txt
    echo 'See me about this.' >>out/report.txt
    expect_refusal out report.txt report_to out/report.txt
    expect_refusal out copy.txt report_to out/copy.txt
}

test_a_report_goes_through_a_link_a_pipe_or_standard_output() {
    write_lab
    ln -s target link
    expect_exit 0 report_to link --format json
    expect_exit 0 report_to link --format json
    [ -L link ]
    expect_json target '.score == 100'
    expect_exit 0 report_to >(cat >piped) --format json
    eventually test -s piped
    ln -s /proc/self/fd/1 out
    echo before >log
    report_to out --format tap >>log
    expect_equal "$(head -n 2 log)" $'before\nTAP version 13'
}

test_a_zip_replaces_only_an_unchanged_package() {
    write_lab
    make_package gradescope out/a.zip --assignment lab
    make_package student out/a.zip --assignment lab
    cat out/a.zip >out/copy.zip
    TZ=Asia/Tokyo make_package gradescope out/copy.zip --assignment lab
    cat out/copy.zip >out/edited.zip
    echo 'apt-get install ruby' >setup.sh
    zip -q out/edited.zip setup.sh
    zip -q out/class.zip right.c
    for name in edited.zip class.zip; do
        expect_refusal out $name cgrade package gradescope --assignment lab --out out/$name
    done
}

test_generate_replaces_only_its_own_suite() {
    write_lab
    echo 0 >lab/cases/odd.exit
    expect_exit 0 cgrade generate --assignment lab --out suite
    echo mine >suite/mine.in
    rm lab/cases/odd.exit
    echo 7 >lab/cases/odd.in
    expect_exit 0 cgrade generate --assignment lab --out suite
    expect_equal "$(cat suite/odd.in suite/mine.in)" $'7\nmine'
    [ ! -e suite/odd.exit ]
    echo 9 >lab/cases/odd.in
    echo edited >suite/secret.out
    expect_refusal suite secret.out cgrade generate --assignment lab --out suite
    mkdir other
    : >other/secret.in
    expect_refusal other secret.in cgrade generate --assignment lab --out other
}

package_with_a_case_to_hide() {
    write_lab
    echo 8642 >lab/cases/later.in
    echo 'Half: 4321' >lab/cases/later.out
    mkdir lab/starter
    echo first >lab/starter/README.md
    make_package student repo --assignment lab
    sed -i 's/^hidden = secret/& later/' lab/assignment.ini
}

update() { cgrade package student --assignment lab --out "${1:-repo}" --update; }

an_update_keeps_and_names_what_was_added_or_edited() {
    local mine=(Makefile .gitignore grader/test.sh samples/odd.in samples/mine.in grader/mine.sh)
    package_with_a_case_to_hide
    if [ "$1" = with_no_list ]; then
        rm repo/grader/written.sha256
        mine=(Makefile samples/odd.in samples/mine.in grader/mine.sh)
    fi
    (cd repo && echo '# mine' | tee -a "${mine[@]}")
    expect_exit 0 update
    for name in "${mine[@]}"; do
        expect_text "repo/$name" '# mine'
        expect_text stdout "$name"
    done
    expect_no_text repo/samples 8642
    expect_no_text repo/grader/assignment 8642
    expect_no_text repo/grader/written.sha256 later
}
for_each an_update_keeps_and_names_what_was_added_or_edited with_its_list with_no_list

test_a_clone_with_other_line_ends_is_updated() {
    package_with_a_case_to_hide
    git -C repo init -q
    git -C repo add -A
    git -C repo -c user.name=a -c user.email=a@example.com commit -qm start
    git clone -q -c core.autocrlf=true repo clone
    echo second >lab/starter/README.md
    expect_exit 0 update clone
    expect_no_text stdout Kept
    expect_equal "$(cat clone/README.md)" second
    expect_no_text clone/samples 8642
}

test_an_update_is_refused_where_keeping_would_leave_an_old_case_or_cgrade() {
    package_with_a_case_to_hide
    for name in samples/later.out grader/assignment/bundle.json; do
        cp "repo/$name" saved
        echo >>"repo/$name"
        expect_refusal repo "$name" update
        cp saved "repo/$name"
    done
    name=grader/$(uname -m)/cgrade
    echo older >"repo/$name"
    sed -i "\|  $name\$|d" repo/grader/written.sha256
    expect_refusal repo "$name" update
}

test_an_update_deletes_nothing_outside_the_package() {
    package_with_a_case_to_hide
    sha256sum lab/cases/later.in | sed 's|  |  ../|' >>repo/grader/written.sha256
    expect_exit 0 update
    [ -e lab/cases/later.in ]
    rm -r repo/samples
    ln -s ../lab/cases repo/samples
    sed -i 's/^hidden = .*/hidden = odd secret/' lab/assignment.ini
    expect_refusal lab samples/ update
}

test_a_students_commands_keep_their_files() {
    write_lab
    make_repo
    cp right.c repo/half.c
    mkdir repo/unit-tests
    echo mine | tee repo/{my.in,program,report.xml,unit-tests/mine.c} >mine
    expect_exit 2 as_student sh repo/grader/test.sh --save-case my
    expect_exit 2 on_mac sh repo/grader/test.sh --save-case my
    on_mac sh repo/grader/test.sh --save-case half >basic 2>&1 || true
    expect_exit 2 as_student make -C repo program
    expect_exit 0 as_student make -C repo clean
    cmp right.c repo/half.c
    for file in repo/{my.in,program,report.xml,unit-tests/mine.c}; do cmp mine "$file"; done
    rm repo/program
    expect_exit 0 as_student make -C repo program program clean
    [ ! -e repo/program ]
}

run_tests
