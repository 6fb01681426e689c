#include "assignment/compare/prompts.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

enum { MOST_REMEMBERED = 64, MOST_SITES = 256 };

struct earlier {
    struct bytes text;
    bool has_counted;
};

struct site {
    uint32_t id;
    size_t most_lines; /* of a prompt there: the fewest that have followed an answer */
};

struct finder {
    const struct prompt_search *search;
    struct answers at_start, with_input; /* the search's, and copies of what it has been given */
    struct earlier earlier[MOST_REMEMBERED];
    struct site sites[MOST_SITES];
    size_t earlier_count, site_count;
    struct spans found;
};

static struct bytes from(struct bytes text, const char *start)
{
    return bytes_slice(text, (size_t)(start - text.data), SIZE_MAX);
}

static struct bytes before(struct bytes text, struct bytes part)
{
    return bytes_slice(text, 0, (size_t)(part.data - text.data));
}

static struct bytes none_of(struct bytes text)
{
    return bytes_slice(text, text.len, 0);
}

static bool ends_with(struct bytes text, int (*is_kind)(int))
{
    return text.len && is_kind((unsigned char)text.data[text.len - 1]);
}

struct bytes prompts_text_before(const struct output *output, size_t read)
{
    size_t start = read ? output->reads[read - 1].printed : 0;

    return bytes_slice(buf_bytes(&output->text), start, output->reads[read].printed - start);
}

struct bytes prompts_take_last_line(struct bytes *rest)
{
    struct bytes trimmed = bytes_trim_end(*rest);
    const char *start = memrchr(trimmed.data, '\n', trimmed.len);
    const char *end = memchr(trimmed.data + trimmed.len, '\n', rest->len - trimmed.len);
    struct bytes line = bytes_slice(*rest, 0, end ? (size_t)(end + 1 - rest->data) : SIZE_MAX);

    line = !trimmed.len ? trimmed : start ? from(line, start + 1) : line;
    *rest = before(*rest, line);
    return line;
}

/* The end of the line that is the prompt again, with any numbers in place of its own. */
static struct bytes repeat_in(struct bytes line, struct bytes prompt)
{
    struct bytes rest = bytes_trim_end(line);

    for (prompt = bytes_trim(prompt); prompt.len; prompt.len--, rest.len--) {
        bool in_numbers = ends_with(prompt, isdigit) && ends_with(rest, isdigit);

        if (!in_numbers && (!rest.len || rest.data[rest.len - 1] != prompt.data[prompt.len - 1]))
            return none_of(line);
        while (in_numbers && ends_with(bytes_slice(prompt, 0, prompt.len - 1), isdigit))
            prompt.len--;
        while (in_numbers && ends_with(bytes_slice(rest, 0, rest.len - 1), isdigit))
            rest.len--;
    }
    return bytes_trim(rest).len ? bytes_slice(line, rest.len, SIZE_MAX) : line;
}

static const struct answers *answers_at(const struct finder *finder, size_t read)
{
    return read ? &finder->with_input : &finder->at_start;
}

/* The longest earlier prompt that the line ends in, or NULL. At a new site, other words before it
 * make a new prompt: "Name: ", then "Last Name: ". */
static struct earlier *find_repeat(struct finder *finder, const struct prompt_line *line,
                                   struct bytes *prompt)
{
    const struct answers *answers = answers_at(finder, line->read);
    struct earlier *found = NULL;

    for (size_t i = 0; i < finder->earlier_count; i++) {
        struct bytes repeat = repeat_in(line->text, finder->earlier[i].text);
        struct bytes rest = before(line->text, repeat);

        if (repeat.len > prompt->len && ((line->comes_round && ends_with(rest, isspace)) ||
                                         answers_first_foreign(answers, rest).kind == PIECE_NONE)) {
            *prompt = repeat;
            found = &finder->earlier[i];
        }
    }
    return found;
}

static bool ends_like_earlier(const struct finder *finder, struct bytes line)
{
    struct text_piece last = piece_last(line);

    for (size_t i = 0; last.kind != PIECE_NUMBER && i < finder->earlier_count; i++)
        if (piece_key(piece_last(finder->earlier[i].text)) == piece_key(last))
            return true;
    return false;
}

/* Before any input, a title may use the answers' words, and a border their symbols. */
static bool is_banner(const struct finder *finder, struct bytes line)
{
    const struct answers *answers = finder->search->answers;
    struct bytes all = prompts_text_before(finder->search->output, 0), rest = line;
    bool has_word = false;

    if (finder->search->is_wary || finder->search->narrow ||
        finder->sites[0].most_lines != SIZE_MAX)
        return false;
    for (struct text_piece piece = {0}; piece_next(&rest, &piece);) {
        if (piece.kind == PIECE_NUMBER)
            return false;
        has_word |= piece.kind == PIECE_WORD;
    }
    return has_word ? !answers_are_within(answers, line) && !answers_leading(answers, line)
                    : answers_first_foreign(answers, all).kind != PIECE_NONE;
}

/* The end of the line that does not look like an answer. */
static struct bytes unlike_answers(const struct finder *finder, const struct prompt_line *line)
{
    const struct answers *answers = answers_at(finder, line->read);
    struct bytes text = line->text;

    if (answers_could_be(answers, text))
        return !line->has_input && is_banner(finder, text) ? text : none_of(text);
    if (line->has_input && answers_are_within(answers, text))
        return none_of(text);
    if (!finder->search->is_wary)
        return bytes_slice(text, line->has_input ? answers_leading(answers, text) : 0, SIZE_MAX);

    struct text_piece foreign = answers_first_foreign(answers, text);
    if (foreign.kind == PIECE_NONE || (line->has_input && bytes_end_with(text, "\n")))
        return none_of(text);

    struct bytes kept = before(text, line->has_input ? foreign.text : text);
    while (kept.len && !ends_with(kept, isspace))
        kept.len--;
    return bytes_slice(text, kept.len, SIZE_MAX);
}

static struct bytes new_prompt(const struct finder *finder, const struct prompt_line *line)
{
    if (finder->search->narrow)
        return unlike_answers(finder, line);

    enum line_verdict verdict = answers_verdict(finder->search->answers, line->text);
    bool is_like_earlier = line->ends_alike && line->depth == 0;

    if (verdict == LINE_IS_PROMPT && !finder->search->is_wary)
        return line->text;
    if ((line->comes_round && !is_like_earlier) || verdict == LINE_IS_ANSWER)
        return none_of(line->text);
    return unlike_answers(finder, line);
}

static struct bytes prompt_in(struct finder *finder, struct prompt_line line)
{
    const struct prompt_search *search = finder->search;
    struct bytes prompt = none_of(line.text);
    struct earlier *repeated = find_repeat(finder, &line, &prompt);

    line.ends_alike = repeated || ends_like_earlier(finder, line.text);
    if (repeated) {
        line.repeats = repeated->text;
        line.has_counted = repeated->has_counted;
    } else {
        prompt = new_prompt(finder, &line);
    }
    if (prompt.len && search->narrow)
        prompt = search->narrow(search->data, &line, prompt);
    if (prompt.len && repeated)
        *repeated = (struct earlier){prompt, line.has_counted ||
                                                 !bytes_equal_but_for_space(prompt, line.repeats)};
    else if (prompt.len && finder->earlier_count < MOST_REMEMBERED)
        finder->earlier[finder->earlier_count++] = (struct earlier){.text = prompt};
    return prompt;
}

static struct site *site_of(struct finder *finder, size_t read)
{
    uint32_t id = finder->search->output->reads[read].site;

    for (size_t i = 0; i < finder->site_count; i++)
        if (finder->sites[i].id == id)
            return &finder->sites[i];
    finder->site_count += finder->site_count < MOST_SITES;
    finder->sites[finder->site_count - 1] = (struct site){id, SIZE_MAX};
    return &finder->sites[finder->site_count - 1];
}

/* It works back from the read to the last answer. Before any input, it goes on past one. */
static void search_before(struct finder *finder, size_t read)
{
    const struct output *output = finder->search->output;
    const struct input *input = finder->search->input;
    struct site *site = site_of(finder, read);
    struct bytes rest = prompts_text_before(output, read);
    struct prompt_line line = {.read = read,
                               .has_input = read || input->arguments.count || input->files.count,
                               .comes_round = output->reads[read].turn > 0};
    struct spans *found = &finder->found;
    size_t first = found->count;

    for (; (line.text = prompts_take_last_line(&rest)).len; line.depth++) {
        if (line.comes_round && line.depth >= site->most_lines)
            break;

        struct bytes prompt = prompt_in(finder, line);
        size_t start = (size_t)(prompt.data - output->text.data);
        if (prompt.len)
            *APPEND(found->items, found->count) = (struct span){start, start + prompt.len};
        if (prompt.len < line.text.len && line.has_input) {
            site->most_lines = found->count - first;
            break;
        }
    }
    for (size_t last = found->count; first + 1 < last; first++) {
        struct span swapped = found->items[--last];

        found->items[last] = found->items[first];
        found->items[first] = swapped;
    }
}

/* How much of the text's start is the prompt, with any numbers in place of its own; else 0. */
static size_t length_as(struct bytes prompt, struct bytes text)
{
    size_t at = 0;

    for (size_t i = 0; i < prompt.len; i++) {
        bool in_number = isdigit((unsigned char)prompt.data[i]);

        if (in_number && i && isdigit((unsigned char)prompt.data[i - 1]))
            continue;
        if (at == text.len ||
            (in_number ? !isdigit((unsigned char)text.data[at]) : text.data[at] != prompt.data[i]))
            return 0;
        for (at++; in_number && at < text.len && isdigit((unsigned char)text.data[at]);)
            at++;
    }
    return at && at < text.len && text_is_letter(text.data[at - 1]) &&
                   isalpha((unsigned char)text.data[at])
               ? 0
               : at;
}

/* From `at` to the end of the text. One with no letter, such as "> ", must start a line. */
static void add_listed(const struct strlist *listed, struct bytes text, size_t at,
                       struct spans *spans)
{
    for (size_t last_end = at; listed->count && at < text.len;) {
        bool starts_line = at == last_end || text.data[at - 1] == '\n';
        bool starts_word = starts_line || !isalpha((unsigned char)text.data[at - 1]);
        size_t longest = 0;

        for (size_t i = 0; starts_word && i < listed->count; i++) {
            struct bytes prompt = bytes_of(listed->items[i]);
            size_t len = length_as(prompt, bytes_slice(text, at, SIZE_MAX));

            if (len > longest && (starts_line || text_has_letter(prompt)))
                longest = len;
        }
        if (longest)
            *APPEND(spans->items, spans->count) = (struct span){at, last_end = at + longest};
        at += longest ? longest : 1;
    }
}

/* A loop that was prompting at the last read that was watched goes on doing so. */
static void add_unwatched(struct finder *finder)
{
    const struct output *output = finder->search->output;
    size_t end = output->reads[output->read_count - 1].printed;
    struct strlist prompts = {0};

    if (!finder->found.count || finder->found.items[finder->found.count - 1].to != end)
        return;
    for (size_t i = 0; i < finder->earlier_count; i++)
        strlist_take(&prompts, xstrndup(finder->earlier[i].text.data, finder->earlier[i].text.len));
    add_listed(&prompts, buf_bytes(&output->text), end, &finder->found);
    strlist_release(&prompts);
}

struct spans prompts_find(const struct prompt_search *search)
{
    const struct output *output = search->output;
    struct finder finder = {.search = search, .at_start.more = search->answers};

    if (!output->read_count || !output->reads[output->read_count - 1].printed)
        return finder.found;
    answers_add_given_at_start(&finder.at_start, search->input);
    answers_sort(&finder.at_start);
    finder.with_input.more = &finder.at_start;
    answers_add_copies(&finder.with_input, buf_bytes(&search->input->text));
    answers_sort(&finder.with_input);
    /* The first time through shows how much of a prompt follows an answer at each site. */
    for (int time = 0; time < 2; time++) {
        finder.found.count = finder.earlier_count = 0;
        for (size_t read = 0; read < output->read_count; read++)
            search_before(&finder, read);
    }
    if (output->has_more_reads)
        add_unwatched(&finder);
    answers_release(&finder.with_input);
    answers_release(&finder.at_start);
    return finder.found;
}

struct spans prompts_expected(const struct output *expected, const struct strlist *listed)
{
    struct bytes text = buf_bytes(&expected->text);
    struct spans all = {0};
    size_t at = 0;

    for (size_t i = 0; i < expected->prompts.count; i++) {
        struct span known = expected->prompts.items[i];

        add_listed(listed, bytes_slice(text, 0, known.from), at, &all);
        *APPEND(all.items, all.count) = known;
        at = known.to;
    }
    add_listed(listed, text, at, &all);
    return all;
}

/* How much of the text's start is blank lines. */
static size_t blank_lines_in(struct bytes text)
{
    size_t len = 0;

    for (size_t at = 0; at < text.len && isspace((unsigned char)text.data[at]); at++)
        len = text.data[at] == '\n' ? at + 1 : len;
    return len;
}

void prompts_remove(struct bytes text, struct spans prompts, bool tidy, struct buf *out)
{
    size_t at = 0;

    for (const struct span *prompt = prompts.items; prompts.count--; prompt++) {
        buf_add(out, bytes_slice(text, at, prompt->from > at ? prompt->from - at : 0));
        at = prompt->to;
        if (!tidy || (out->len && out->data[out->len - 1] != '\n'))
            continue;
        while (out->len == 1 || bytes_end_with(buf_bytes(out), "\n\n"))
            buf_set_len(out, out->len - 1);
        at += blank_lines_in(bytes_slice(text, at, SIZE_MAX));
    }
    buf_add(out, bytes_slice(text, at, SIZE_MAX));
}
