#!/bin/bash
# The instructor's own model proposes a repair, and runs decide.
. harness/tests/support/e2e.sh

# The program needs two changes, so no small edit of ours mends it.
lab() {
    export XDG_CACHE_HOME=$PWD/cache
    mkdir -p lab/starter
    printf '%s\n' '[assignment]' 'source = p.c' 'solution = right.c' 'hidden = secret' \
        "suggester = ${1:-python3 fake.py $PWD}" >lab/assignment.ini
    echo 'Print the cube, and the half.' >lab/starter/README.md
    echo 2 >lab/two.in && echo 5 >lab/five.in && echo 30 >lab/thirty.in && echo 777 >lab/secret.in
    cat >p.c <<'C'
#include <stdio.h>
int main(void) {
    int n = 0;
    scanf("%d", &n);
    printf("%d\n", n + 70);
    printf("%d\n", 99);
}
C
    sed 's/n + 70/n * n * n/; s|99|n / 2|' p.c >answer.c
    sed '1i /* The solution. */' answer.c >lab/right.c
    # It logs each question, and answers with the next of answer1.c and answer2.c.
    cat >lab/fake.py <<'PY'
import json, sys
question = sys.stdin.read()
open(sys.argv[1] + "/asked", "a").write(question + "\n")
text = open(f"{sys.argv[1]}/answer{len(json.loads(question)['tried']) + 1}.c").read()
print(json.dumps({"files": [{"name": "p.c", "text": text}], "why": "Cube it.\x1b[31m"}))
PY
}

hint() {
    expect_exit 1 cgrade check p.c --assignment lab --hint "$@"
}

test_a_proved_repair_gives_its_lines_and_the_models_sentence() {
    lab
    cp answer.c answer1.c
    hint --format json
    expect_json stdout '.score == 0 and .hint.lines == [5, 6] and .hint.replacement == null'
    expect_text stderr 'will be sent'
    hint
    expect_text stdout 'language model'
    expect_no_text stdout $'\e[31m'
    expect_no_text stdout 'n * n'
    expect_equal "$(grep -c . asked)" 1
    expect_json asked '(.statement | contains("cube")) and .case.input == "5\n" and
        .case.expected == "125\n2\n" and .case.actual == "75\n99\n" and .files[0].name == "p.c"'
    expect_no_text asked 777
    expect_no_text asked 'The solution'
}

test_a_sentence_that_quotes_the_edit_is_withheld() {
    lab
    cp answer.c answer1.c
    sed -i 's|Cube it.|Write printf(\\"%d\\\\n\\", n / 2).|' lab/fake.py
    hint
    expect_text stdout 'language model'
    expect_no_text stdout 'Write'
}

test_nothing_is_sent_without_hint_and_the_student_is_told_that_it_would_be() {
    lab
    expect_exit 1 cgrade check p.c --assignment lab
    [ ! -e asked ] || fail "it was asked"
    tr '\n' ' ' <stdout >report
    expect_text report 'may send your code'
}

test_a_repair_that_fails_a_hidden_case_gets_a_second_try() {
    lab
    sed 's|n / 2|n % 100 / 2|' answer.c >answer1.c
    cp answer.c answer2.c
    hint --format json
    expect_json stdout '.hint.line == 5'
    expect_equal "$(jq '.tried | length' asked | xargs)" '0 1'
    expect_no_text asked 777
}

test_a_table_of_the_answers_and_a_rewrite_are_refused() {
    lab
    sed 's|n / 2|n == 2 ? 1 : n == 5 ? 2 : n == 30 ? 15 : 388|' answer.c >answer1.c
    { cat answer.c && seq -f 'int spare%g;' 9; } >answer2.c
    hint --format json
    expect_json stdout '.hint == null'
    expect_equal "$(grep -c . asked)" 2
}

test_a_program_that_fails_only_a_hidden_case_is_not_sent() {
    lab
    sed 's|n \* n \* n|n > 99 ? n % 7 - 55 : &|; s|n / 2|n > 99 ? n % 3 + 44 : &|' answer.c >p.c
    hint --format json
    [ ! -e asked ] || fail "it was asked"
}

test_a_regrade_asks_the_suggester_of_a_part_again() {
    lab
    mkdir -p sheet class/ann
    mv lab sheet/cube
    cp p.c class/ann
    printf '%s\n' '[assignment]' 'parts = cube' >sheet/assignment.ini
    expect_exit 0 cgrade grade class --assignment sheet --hint --out results
    cp answer.c answer1.c
    expect_exit 0 cgrade grade class --assignment sheet --hint --out results
    expect_json results/results.json '.submissions[0].hint.lines == [5, 6]'
}

test_a_broken_one_costs_only_the_hint_and_a_regrade_asks_until_it_has_an_answer() {
    lab
    expect_exit 0 cgrade grade p.c --assignment lab --hint --out results
    expect_text stderr 'suggester'
    jq '.. | objects | select(has("findings"))' results/results.json >record
    expect_json record '.status == "failed" and .hint == null'
    cp answer.c answer1.c
    expect_exit 0 cgrade grade p.c --assignment lab --hint --out results
    rm -r cache/cgrade/suggestions asked
    expect_exit 0 cgrade grade p.c --assignment lab --hint --out results
    [ ! -e asked ] || fail "it was asked again"
    jq '.. | objects | select(has("findings"))' results/results.json >record
    expect_json record '.score == 0 and .hint.lines == [5, 6]'
}

test_a_key_in_the_command_or_its_file_is_refused() {
    lab 'python3 fake.py --key sk-0123456789abcdefghij0123'
    expect_exit 2 cgrade package student --assignment lab --out starter
    expect_text stderr 'seems to hold a key'
    expect_no_text stderr 0123456789abcdefghij
    lab 'python3 fake.py'
    echo 'KEY = "0123456789abcdefghij0123"' >>lab/fake.py
    expect_exit 2 cgrade grade p.c --assignment lab --out results
}

test_the_example_asks_a_chat_server_from_the_students_package() {
    cat >server.py <<'PY'
import http.server, json, os
class Chat(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        json.dump({"path": self.path, "key": self.headers["Authorization"], **body}, open("seen", "w"))
        answer = json.dumps({"files": [{"name": "p.c", "text": open("answer.c").read()}], "why": "Cube it."})
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": f"```json\n{answer}\n```"}}]}).encode())
server = http.server.HTTPServer(("127.0.0.1", 0), Chat)
server.timeout = 120
print(server.server_port, file=open("port.new", "w"), flush=True)
os.rename("port.new", "port")
server.handle_request()
PY
    python3 server.py &
    eventually test -e port
    lab "python3 ask.py http://127.0.0.1:$(cat port)/v1 small"
    cp "$ROOT/docs/suggester/ask.py" lab
    export SUGGESTER_KEY=open-sesame
    expect_exit 0 cgrade package student --assignment lab --out starter
    expect_exit 1 cgrade check p.c --assignment starter/grader/assignment --hint --format json
    wait
    expect_json stdout '.hint.why == "Cube it."'
    expect_json seen '.path == "/v1/chat/completions" and .key == "Bearer open-sesame" and .model == "small"'
    expect_no_text starter open-sesame
    expect_no_text cache open-sesame
}

run_tests
