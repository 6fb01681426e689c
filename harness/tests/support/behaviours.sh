# shellcheck shell=bash
# Programs made at random from ways of holding, losing and misusing memory, to compare a batch with
# --isolate. Source it after e2e.sh.
. harness/tests/support/hosts.sh

BEHAVIOURS=(
    'free(malloc(8));'
    'fclose(fopen("data", "w"));'
    'fopen("data", "w");'
    'FILE *file = fopen("data", "w+"); setvbuf(file, malloc(64), _IOFBF, 64);'
    'fputs("x", tmpfile());'
    'fdopen(dup(0), "r");'
    'fmemopen(word, sizeof word, "r");'
    'fclose(fopen("data", "w")); freopen("data", "r", stdin); getchar();'
    'opendir(".");'
    'held = opendir(".");'
    'strdup(word);'
    'held = strdup(word);'
    'char *text; sscanf("a", "%ms", &text);'
    'char *line = NULL; size_t size; getline(&line, &size, stdin);'
    'static char *line; static size_t size; getline(&line, &size, stdin);'
    'held = realloc(held, 40);'
    'char *block = malloc(4); block = realloc(block, 4000); *block = 0;'
    'held = (char *)malloc(16) + 4;'
    'static __thread void *own; own = calloc(2, 8);'
    'void **first = malloc(8); *first = strdup(word); held = first;'
    'void **first = malloc(8), **second = malloc(8); *first = second; *second = first;'
    'for (int i = 0; i < 200; i++) { void **next = malloc(8); *next = held; held = next; }'
    'strtok(strdup("a b"), " ");'
    'setlocale(LC_ALL, ""); time_t now = 0; localtime(&now);'
    'void *block = malloc(8); leave(3, block);'
    'FILE *file = fopen("data", "w"); leave(2, file);'
    'malloc(8); puts("held"); fflush(stdout); _exit(0);'
    'held = malloc(8); atexit(forget);'
    'int unset; if (unset == 77) fflush(stdout);'
    'int row[2] = {0}; peek(row + 2);'
    'int *block = calloc(1, 4); free(block); peek(block);'
    'int most = 2147483647; most += strlen(word);'
)

# draw LIMIT: sets DRAWN. Bash's own generator differs between its versions.
draw() {
    SEED=$(((SEED * 1103515245 + 12345) % 2147483648))
    DRAWN=$((SEED / 65536 % $1))
}

# write_program CASE:BEHAVIOUR...: each happens on the input of that number, or for 0 on all.
write_program() {
    local step number=0
    printf '#include <%s.h>\n' dirent locale stdio stdlib string time unistd
    echo 'static void *held; static char word[] = "word";
static void forget(void) { held = NULL; }
static void peek(int *cell) { if (*cell == 77) fflush(stdout); }
static void leave(int depth, void *kept) { if (depth) leave(depth - 1, kept); puts("held"); exit(0); }'
    for step in "$@"; do
        echo "static void step$((++number))(void) { ${BEHAVIOURS[${step#*:}]} }"
    done
    echo 'int main(void) { int input; scanf("%d", &input);'
    number=0
    for step in "$@"; do
        echo "if (${step%:*} == 0 || input == ${step%:*}) step$((++number))();"
    done
    echo 'puts("held"); }'
}

# random_program SEED CASES
random_program() {
    local SEED=$1 DRAWN steps=() when left
    draw 3
    for ((left = DRAWN + 2; left > 0; left--)); do
        draw $(($2 + 1))
        when=$DRAWN
        draw ${#BEHAVIOURS[@]}
        steps+=("$when:$DRAWN")
    done
    write_program "${steps[@]}"
}

verdict() {
    cgrade check main.c --assignment "$@" --format json |
        jq -ec '[.score // error, ([.findings[].kind] - ["note"] | unique)]'
}

# batch_agrees CASES MORE: about ./main.c, under each `leaks`. The batch has the first input MORE
# more times, before the rest.
batch_agrees() {
    local leaks number batched isolated
    # shellcheck disable=SC2046 # a word for each number
    lab $(seq "$1") </dev/null
    cp -r lab large
    for ((number = 0; number < $2; number++)); do
        echo 1 >"large/again$number.in"
        echo held >"large/again$number.out"
    done
    for leaks in lost unfreed ignore; do
        printf '[assignment]\nsource = main.c\nleaks = %s\n' $leaks |
            tee lab/assignment.ini >large/assignment.ini
        batched=$(verdict large)
        isolated=$(verdict lab --isolate)
        [ "$batched" = "$isolated" ] ||
            fail "with leaks = $leaks a batch gives $batched, and --isolate $isolated: $(tail -n +12 main.c)"
    done
}
