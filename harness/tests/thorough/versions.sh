#!/usr/bin/env bash
# Where several files or commits could be a student's work, they are tried.
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh

DUE=2026-03-02T17:00:00Z

add_penalty() {
    printf '[late]\ndeadline = %s\npenalty = %s\n' $DUE "$1" >>lab/assignment.ini
}

# expect_several 'ann bob': just these are flagged for having several files.
expect_several() {
    expect_equal "$(jq -r '[.submissions[] | select(.attention | index("several-files")) | .id] |
        join(" ")' out/results.json)" "$1"
}

test_the_best_file_counts_whatever_it_is_called() {
    make_assignment
    hand_in in/ann/old/sum.c right
    hand_in in/ann/final/sum.c half
    hand_in in/bob/sum.c broken
    hand_in 'in/bob/lab/sum (1).c' half
    hand_in in/cy/sum.c half
    hand_in in/cy/copy/sum.c half
    grade 0 in --student-depth 1
    expect_marks 'ann=100 bob=50 cy=50'
    expect_several 'ann bob'
    expect_json out/results.json '.submissions[0].source_path == "in/ann/old/sum.c"'
    expect_no_text out/feedback/ann.txt 'more than once'
    cmp in/ann/old/sum.c out/similarity/subs/ann/sum.c
    expect_exit 0 cgrade replay out ann
    expect_exit 1 cgrade check in/bob --assignment lab --format json
    expect_json stdout '.score == 50 and .attention == ["several-files"]'

    rm -r in/ann/old
    regrade 0
    expect_marks 'ann=50 bob=50 cy=50'
    expect_several bob
}

test_a_program_of_another_name_counts_only_if_it_passes_most_cases() {
    make_assignment
    hand_in in/ann/sum.c broken
    hand_in in/ann/mine.c right
    hand_in in/bob/sum.c broken
    hand_in in/bob/other.c half
    grade 0 in --student-depth 1
    expect_marks 'ann=100 bob=0'
    expect_several ann
    expect_exit 0 cgrade check in/ann --assignment lab
    expect_exit 1 cgrade check in/bob --assignment lab --format json
    expect_json stdout '.status == "compile-error"'
}

test_each_version_of_one_file_of_several_is_tried() {
    local student
    make_assignment
    hand_in main.c right
    for student in copy final later; do
        mkdir -p in/$student/v2
        sed 's/a + b/add(a, b)/; 1i int add(int a, int b);' main.c >in/$student/main.c
        echo 'int add(int a, int b) { return a & b & 0; }' >in/$student/add.c
    done
    echo 'int add(int a, int b) { return a + b; }' |
        tee 'in/copy/add (1).c' in/final/add_final.c >in/later/v2/add.c
    sed -i 's/^source = .*/sources = main.c add.c/' lab/assignment.ini
    grade 0 in
    expect_marks 'copy=100 final=100 later=100'
    expect_several 'copy final later'
    sed -i 's/^sources = .*/sources = *.c/' lab/assignment.ini
    grade 0 in/copy --drop-absent --student-depth 0
    expect_marks copy=100
}

test_a_repair_is_of_the_version_that_was_mended() {
    make_assignment
    add_penalty '10 a day'
    echo 'int main(void) { return 0; }' >skeleton.c
    install -D skeleton.c in/ann/sum.c
    commit in/ann 2026-03-01T12:00:00Z
    hand_in in/bob/sum.c half
    echo '/* a first try */' >>in/bob/sum.c
    commit in/bob 2026-03-01T12:00:00Z
    for student in ann bob; do
        hand_in in/$student/sum.c broken
        commit in/$student 2026-03-03T12:00:00Z
    done
    grade 0 in
    expect_json out/results.json '[.submissions[].status] == ["compile-error", "failed"]'
    hand_in out/repairs/ann/sum.c right
    hand_in out/repairs/bob/sum.c right
    regrade 0
    expect_marks 'ann=90 bob=90'
}

test_late_work_keeps_its_date_when_moved_and_is_held_when_rewritten() {
    make_assignment
    add_penalty '10 a day'
    hand_in in/ann/draft.c right
    commit in/ann 2026-03-02T18:00:00Z
    mv in/ann/draft.c in/ann/sum.c
    commit in/ann 2026-03-08T12:00:00Z
    hand_in in/bob/sum.c right
    GIT_AUTHOR_DATE=2026-03-01T12:00:00Z commit in/bob 2026-03-08T12:00:00Z
    grade 0 in
    expect_marks 'ann=90 bob=40'
    expect_held bob
}

test_more_versions_than_can_be_tried_hold_the_mark() {
    local number
    make_assignment
    for number in {1..13}; do
        hand_in "in/ann/$number/sum.c" broken
        echo "/* $number */" >>"in/ann/$number/sum.c"
    done
    grade 0 in --student-depth 1
    expect_held ann
}

test_work_is_dated_by_the_commit_that_last_changed_it() {
    make_assignment
    add_penalty '10 a day'
    hand_in in/ann/sum.c broken
    commit in/ann 2026-03-01T12:00:00Z
    git clone -q in/ann in/bob
    hand_in in/ann/sum.c right
    commit in/ann 2026-03-02T18:00:00Z
    git clone -q in/ann in/cy
    hand_in in/bob/sum.c right
    commit in/bob 2026-03-01T13:00:00Z
    echo notes >in/bob/README.md
    commit in/bob 2026-03-02T12:00:00Z
    echo notes >in/ann/README.md
    commit in/ann 2026-03-09T12:00:00Z
    echo '/* tidied */' >>in/cy/sum.c
    commit in/cy 2026-03-09T12:00:00Z
    grade 0 in
    expect_marks 'ann=90 bob=100 cy=90'
    expect_json out/results.json '[.submissions[].submitted_at[:13]] ==
        ["2026-03-02T18", "2026-03-01T13", "2026-03-02T18"]'
    expect_held ''

    echo cy,2026-03-05,illness >>out/extensions.csv
    regrade 0
    expect_marks 'ann=90 bob=100 cy=100'
}

test_work_on_any_branch_or_side_of_a_merge_counts() {
    make_assignment
    hand_in ann/sum.c broken
    commit ann 2026-02-20T12:00:00Z
    git -C ann checkout -q -b work
    hand_in ann/sum.c right
    commit ann 2026-03-01T12:00:00Z
    git -C ann checkout -q main
    echo notes >ann/README.md
    commit ann 2026-02-25T12:00:00Z
    git clone -q ann in/unmerged
    git -C ann -c user.name=x -c user.email=x@example.edu merge -q --no-commit --no-ff work
    commit ann 2026-03-05T12:00:00Z
    git -C ann branch -q -D work
    git clone -q ann in/merged
    grade 0 in --deadline $DUE
    expect_marks 'merged=100 unmerged=100'
    expect_held ''

    regrade 0 --forget deadline
    expect_marks 'merged=100 unmerged=0'
    expect_held unmerged
}

test_better_work_that_cannot_count_holds_the_mark() {
    make_assignment
    hand_in in/ann/sum.c half
    commit in/ann 2026-03-01T12:00:00Z
    git clone -q in/ann in/bob
    git clone -q in/ann in/cy
    hand_in in/ann/sum.c right
    commit in/ann 2026-03-02T17:05:00Z
    hand_in in/ann/sum.c broken
    commit in/ann 2026-03-04T12:00:00Z
    hand_in in/bob/sum.c broken
    commit in/bob 2026-03-02T17:05:00Z
    hand_in in/cy/sum.c right
    grade 0 in --deadline $DUE
    expect_marks 'ann=50 bob=50 cy=50'
    expect_held 'ann cy'
    expect_words stdout "commit $(git -C in/ann rev-parse --short=10 HEAD~)"
    expect_words stdout 'would get 100'
    expect_exit 0 cgrade release out ann
    echo notes >in/ann/README.md
    commit in/ann 2026-03-09T12:00:00Z
    regrade 0
    expect_held cy
}

test_a_shallow_clone_that_starts_after_the_deadline_is_held() {
    make_assignment
    add_penalty '10 a day'
    hand_in ann/sum.c right
    commit ann 2026-03-01T12:00:00Z
    echo notes >ann/README.md
    commit ann 2026-03-04T12:00:00Z
    git clone -q --depth 1 "file://$PWD/ann" in/ann
    grade 0 in
    expect_held ann
    expect_words stdout shallow
}

test_clones_are_graded_as_of_the_deadline() {
    make_assignment
    hand_in in/ann/src/sum.c right
    commit in/ann 2026-03-02T16:59:59+01:00
    hand_in in/ann/src/sum.c broken
    commit in/ann 2026-03-02T16:00:01+00:00
    git clone -q --no-local in/ann in/packed
    git -C in/packed gc -q
    git clone -q --depth 1 "file://$PWD/in/ann" in/shallow
    mkdir in/link
    ln -s ../packed/src/sum.c in/link/sum.c
    commit in/link 2026-03-01T00:00:00Z
    git clone -q --shared in/ann in/borrower
    git init -q in/empty

    grade 0 in --deadline 2026-03-02T17:00:00+01:00
    expect_marks 'ann=100 borrower=missing empty=missing link=0 packed=100 shallow=missing'
    expect_json out/results.json '.submissions[0] | .submitted_at == "2026-03-02T16:59:59+01:00"
        and (.late | not)'
    expect_json out/results.json '.submissions[5].late'
    expect_text out/feedback/ann.txt "$(git -C in/ann rev-parse --short=10 HEAD~)"
    expect_words out/feedback/shallow.txt 'no commit from before the deadline'
}

test_a_clones_own_config_runs_nothing() {
    make_assignment
    mkdir -p in/ann
    echo '%PDF-' >in/ann/sum.c
    commit in/ann 2026-03-01T00:00:00Z
    # Git fetches an object that a partial clone lacks, with a command from the config.
    local blob
    blob=$(git -C in/ann rev-parse HEAD:sum.c)
    rm -f "in/ann/.git/objects/${blob:0:2}/${blob:2}"
    git -C in/ann config remote.origin.url "$PWD/nowhere"
    git -C in/ann config remote.origin.promisor true
    git -C in/ann config remote.origin.uploadpack "touch $PWD/canary; false"

    grade 0 in --deadline 2026-03-02
    expect_marks 'ann=missing'
    [ ! -e canary ]
    GIT_NO_LAZY_FETCH=0 git -C in/ann cat-file blob "$blob" || true
    [ -e canary ] || fail 'the trap does not work even on plain git'
}

run_tests
