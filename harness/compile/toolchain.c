#include "compile/toolchain.h"

#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/cache.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"
#include "sandbox/tool.h"

enum { PROBE_SECONDS = 10, LONGEST_VERSION = 120, LARGEST_CACHE_ENTRY = 1 << 20 };

static const struct {
    enum flag_use use;
    const char *flag;
} optional_flags[] = {
    /* gcc 14 and clang 16 made errors of these, and a mark must not hang on the version. */
    {FLAGS_LENIENT, "-Wno-error=implicit-function-declaration"},
    {FLAGS_LENIENT, "-Wno-error=implicit-int"},
    {FLAGS_LENIENT, "-Wno-error=int-conversion"},
    {FLAGS_LENIENT, "-Wno-error=incompatible-pointer-types"},
    {FLAGS_LENIENT, "-Wno-error=incompatible-function-pointer-types"},
    {FLAGS_LENIENT, "-Wno-error=return-type"},
    {FLAGS_LENIENT, "-Wno-error=return-mismatch"},
    {FLAGS_LENIENT, "-Wno-error=declaration-missing-parameter-type"},
    {FLAGS_ALWAYS, "-fno-diagnostics-show-caret"},
    {FLAGS_ALWAYS, "-fno-caret-diagnostics"},
    {FLAGS_FEW_ERRORS, "-fmax-errors=20"},
    {FLAGS_ALL_ERRORS, "-ferror-limit=0"},
    /* clang warns of the flags that a step does not need. */
    {FLAGS_ALWAYS, "-Qunused-arguments"},
    {FLAGS_TRACED, "-fsanitize-coverage=trace-pc -fstack-reuse=none"},
    {FLAGS_TRACED, "-fsanitize-coverage=trace-pc,no-prune -fno-sanitize-link-runtime"},
    {FLAGS_SANITIZED, "-fsanitize=bounds-strict"},
    {FLAGS_PATTERNED, "-ftrivial-auto-var-init=pattern"},
    {FLAGS_ZEROED, "-ftrivial-auto-var-init=zero"},
    {FLAGS_ZEROED, "-ftrivial-auto-var-init=zero "
                   "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang"},
};

static bool is_program(const char *path)
{
    return access(path, X_OK) == 0 && !dir_exists(path);
}

static char *find_program(const char *name)
{
    const char *path = getenv("PATH");
    char *folders = xstrdup(path ? path : "/usr/bin:/bin"), *rest = folders, *found = NULL;

    if (strchr(name, '/') && is_program(name))
        found = name[0] == '/' ? xstrdup(name) : realpath(name, NULL);
    /* A relative entry would find a student's file named gcc. */
    for (const char *dir; !found && !strchr(name, '/') && (dir = strsep(&rest, ":"));) {
        found = path_join(dir, name);
        if (dir[0] != '/' || !is_program(found))
            replace_string(&found, NULL);
    }
    free(folders);
    return found;
}

static void describe_file(struct buf *out, const char *path)
{
    struct stat info = {0};

    stat(path, &info);
    buf_printf(out, "%lld %lld.%ld\n", (long long)info.st_size, (long long)info.st_mtim.tv_sec,
               info.st_mtim.tv_nsec);
}

static char *fingerprint_of(const struct strlist *tools, const struct host *host)
{
    struct buf facts = {0};
    struct utsname system = {0};

    uname(&system);
    buf_printf(&facts, CGRADE_VERSION " %s %s %d %d %d %d\n", system.release, system.machine,
               host->landlock_abi, host->seccomp, host->fixed_addresses, (int)host->user);
    /* In a package /proc/self/exe is the loader, and only the second is cgrade. */
    describe_file(&facts, "/proc/self/exe");
    describe_file(&facts, (const char *)getauxval(AT_EXECFN));
    for (size_t i = 0; i < tools->count; i++) {
        buf_add_string(&facts, tools->items[i]);
        describe_file(&facts, tools->items[i]);
    }
    char *hash = hash_hex(buf_bytes(&facts));
    buf_release(&facts);
    return hash;
}

int toolchain_find(struct toolchain *toolchain, const char *compiler, struct error *err)
{
    *toolchain = (struct toolchain){.compiler = find_program(compiler),
                                    .is_any_gcc = strcmp(compiler, "gcc") == 0,
                                    .objcopy = find_program("objcopy"),
                                    .valgrind = find_program("valgrind")};
    if (!toolchain->compiler)
        return fail_grader(err,
                           "the compiler '%s' is not installed; install it with `sudo apt-get "
                           "install %s libc6-dev` or `sudo dnf install %s`",
                           compiler, path_base(compiler), path_base(compiler));
    if (!toolchain->objcopy)
        return fail_grader(err, "objcopy is not installed; install it with `sudo apt-get install "
                                "binutils` or `sudo dnf install binutils`");

    struct strlist tools = {0};
    strlist_add(&tools, toolchain->compiler);
    strlist_add(&tools, toolchain->objcopy);
    if (toolchain->valgrind)
        strlist_add(&tools, toolchain->valgrind);
    int result = sandbox_prepare(&toolchain->sandbox, &tools, err);
    toolchain->fingerprint = fingerprint_of(&tools, &toolchain->sandbox.host);
    strlist_release(&tools);
    return result;
}

static int ask(const struct workspace *workspace, const char *tool, const char *words,
               struct tool_result *answer, struct error *err)
{
    struct strlist argv = {0};

    strlist_add(&argv, tool);
    strlist_add_words(&argv, words);
    int result = tool_run(workspace, &argv, PROBE_SECONDS, answer, err);
    strlist_release(&argv);
    return result;
}

static int add_version(struct toolchain *toolchain, const struct workspace *workspace,
                       const char *tool, struct error *err)
{
    struct tool_result answer = {0};
    int result = ask(workspace, tool, "--version", &answer, err);
    struct bytes line = bytes_line(buf_bytes(&answer.messages), 1);

    if (result == 0 && !answer.succeeded) {
        (void)fail_grader(err, "`%s --version` failed; reinstall %s", tool, path_base(tool));
        result = fail_quoting_tool(buf_bytes(&answer.messages), err);
    }
    strlist_take(&toolchain->versions, text_printable_line(line, LONGEST_VERSION));
    buf_release(&answer.messages);
    return result;
}

static int probe_flags(struct toolchain *toolchain, const struct workspace *workspace,
                       struct error *err)
{
    struct tool_result answer = {0};
    int result = 0;

    for (size_t i = 0; result == 0 && i < COUNT_OF(optional_flags); i++) {
        char *words = xasprintf("-Werror %s -fsyntax-only -x c /dev/null", optional_flags[i].flag);

        result = ask(workspace, toolchain->compiler, words, &answer, err);
        if (result == 0 && answer.succeeded)
            strlist_add_words(&toolchain->flags[optional_flags[i].use], optional_flags[i].flag);
        free(words);
    }
    buf_release(&answer.messages);
    return result;
}

int toolchain_probe(struct toolchain *toolchain, struct error *err)
{
    struct workspace workspace;
    bool failed =
        workspace_open(&workspace, &toolchain->sandbox, err) < 0 ||
        add_version(toolchain, &workspace, toolchain->compiler, err) < 0 ||
        (toolchain->valgrind && add_version(toolchain, &workspace, toolchain->valgrind, err) < 0) ||
        probe_flags(toolchain, &workspace, err) < 0;

    workspace_close(&workspace);
    return failed ? -1 : 0;
}

void toolchain_release(struct toolchain *toolchain)
{
    free(toolchain->compiler);
    free(toolchain->objcopy);
    free(toolchain->valgrind);
    free(toolchain->fingerprint);
    sandbox_release(&toolchain->sandbox);
    strlist_release(&toolchain->versions);
    for (int use = 0; use < FLAG_USE_COUNT; use++)
        strlist_release(&toolchain->flags[use]);
}

void toolchain_flags_to_try(enum flag_use use, struct strlist *flags)
{
    for (size_t i = 0; i < COUNT_OF(optional_flags); i++)
        if (optional_flags[i].use == use)
            strlist_add(flags, optional_flags[i].flag);
}

bool toolchain_can_fill(const struct toolchain *toolchain)
{
    return toolchain->flags[FLAGS_ZEROED].count && toolchain->flags[FLAGS_PATTERNED].count;
}

char *toolchain_find_better(const struct toolchain *toolchain)
{
    enum { FIRST_THAT_FILLS = 12, LAST_TRIED = 30 };
    char *found = NULL;

    if (!toolchain->is_any_gcc || toolchain_can_fill(toolchain))
        return NULL;
    for (int version = FIRST_THAT_FILLS; !found && version <= LAST_TRIED; version++) {
        char *name = xasprintf("gcc-%d", version);

        found = find_program(name);
        free(name);
    }
    return found;
}

static char *entry_path(const struct toolchain *toolchain, const char *suffix)
{
    char *name = xasprintf("%s%s", toolchain->fingerprint, suffix), *path = cache_path(name);

    free(name);
    return path;
}

bool toolchain_recall_entry(const struct toolchain *toolchain, const char *key, struct buf *entry)
{
    char *path = entry_path(toolchain, key);
    struct error unreadable;
    bool found = path && file_read_regular(path, LARGEST_CACHE_ENTRY, entry, &unreadable) == 0;

    if (!found)
        buf_release(entry);
    free(path);
    return found;
}

void toolchain_remember_entry(const struct toolchain *toolchain, const char *key,
                              struct bytes entry)
{
    char *path = entry_path(toolchain, key);
    struct error unwritable;

    if (path)
        file_write(path, entry, 0600, &unwritable);
    free(path);
}

/* Its own entry is a line of flags for each use, then a line for each version. */
bool toolchain_recall(struct toolchain *toolchain)
{
    struct buf entry = {0};

    if (toolchain_recall_entry(toolchain, "", &entry)) {
        struct bytes rest = buf_bytes(&entry), line;

        for (size_t number = 0; bytes_next_line(&rest, &line); number++) {
            char *text = text_printable(line);

            if (number < FLAG_USE_COUNT)
                strlist_add_words(&toolchain->flags[number], text);
            else
                strlist_add(&toolchain->versions, text);
            free(text);
        }
    }
    for (int use = 0; toolchain->versions.count == 0 && use < FLAG_USE_COUNT; use++)
        strlist_release(&toolchain->flags[use]);
    buf_release(&entry);
    return toolchain->versions.count > 0;
}

void toolchain_remember(const struct toolchain *toolchain)
{
    struct buf entry = {0};

    for (int use = 0; use < FLAG_USE_COUNT; use++) {
        char *line = strlist_join(&toolchain->flags[use], " ");

        buf_printf(&entry, "%s\n", line);
        free(line);
    }
    for (size_t i = 0; i < toolchain->versions.count; i++)
        buf_printf(&entry, "%s\n", toolchain->versions.items[i]);
    toolchain_remember_entry(toolchain, "", buf_bytes(&entry));
    buf_release(&entry);
}
