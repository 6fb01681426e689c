#!/usr/bin/env bash
# Padding, and the rest of a string's array, may go to a file. Using an unset value is still a fault.
. harness/tests/support/e2e.sh
. harness/tests/support/hosts.sh

# program LINE...: they start at line 10, where `kept` has its name and pages set.
program() {
    [ -d lab ] || lab emma persuasion </dev/null
    printf '#include <%s.h>\n' fcntl stdio string unistd >main.c
    printf '%s\n' 'struct book { char name[13]; int pages; char shelf; double price; };' \
        'int main(void) {' 'struct book kept, back; FILE *file = fopen("books", "w+b");' \
        'scanf("%12s", kept.name);' 'kept.pages = 3;' "$@" 'fclose(file); puts("held"); }' >>main.c
}

ROUND_TRIP='fwrite(&kept, sizeof kept, 1, file); rewind(file); fread(&back, sizeof back, 1, file);'

test_storing_copying_and_reading_back_cost_nothing() {
    program "$ROUND_TRIP" 'int copy = open("copy", O_RDWR | O_CREAT, 0600); char byte; rewind(file);' \
        'while (fread(&byte, 1, 1, file)) write(copy, &byte, 1);' \
        'lseek(copy, 0, SEEK_SET); read(copy, &back, sizeof back); close(copy);' \
        'if (strcmp(back.name, kept.name) || back.pages != 3) return 1;' \
        'back.shelf = 0; rewind(file); fwrite(&back, sizeof back, 1, file);' \
        'rewind(file); fread(&kept, sizeof kept, 1, file); if (kept.shelf) return 1;'
    check 0 main.c
    expect_json stdout '.score == 100 and .cases.batched == 2'
}

a_use_is_still_charged() {
    local -A uses=([after_a_round_trip]='if (back.shelf == 7) fflush(stdout);'
        [as_text]='fputc(kept.shelf, file); fflush(file);'
        [as_a_lone_number]='fwrite(&kept.price, sizeof kept.price, 1, file); fflush(file);'
        [when_printed]='fwrite(kept.name, 1, sizeof kept.name, stderr);')
    program "$ROUND_TRIP" "${uses[$1]}"
    check 1 main.c
    expect_json stdout '.score == 90 and .findings[0].kind == "uninitialised" and .findings[0].line == 11'
}
for_each a_use_is_still_charged after_a_round_trip as_text as_a_lone_number when_printed

test_an_expected_file_may_hold_padding_but_no_result_of_an_unset_value() {
    lab emma </dev/null
    mkdir lab/case101-emma.expect
    perl -e 'print pack("a16 l x12", "emma", 3)' >lab/case101-emma.expect/books
    program 'fwrite(&kept, sizeof kept, 1, file);'
    check 0 main.c
    sed -i 's/pages = 3/pages += 3/' main.c
    check 1 main.c
    expect_json stdout '.score == 90 and .findings[0].kind == "uninitialised" and .findings[0].line == 10'
}

run_tests
