#include "examine/parts.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "judge/score.h"

static bool is_missing(const struct version *version)
{
    return !version || version->record->status == STATUS_MISSING;
}

/* A version that cannot be judged might have been the best, so its failure is the result. */
static bool beats(const struct version *version, const struct version *best)
{
    if (is_missing(best) || version->record->status == STATUS_GRADER_ERROR)
        return true;
    if (best->record->status == STATUS_GRADER_ERROR)
        return false;
    return version->record->score > best->record->score ||
           (!best->record->score && version_seems_meant(version->files, best->files));
}

static bool has_text(const struct files *files, const struct file *file)
{
    for (size_t i = 0; i < files->count; i++)
        if (bytes_equal(buf_bytes(&files->items[i].contents), buf_bytes(&file->contents)))
            return true;
    return false;
}

/* Whether all its files are in one version that counts already, under whatever names. */
static bool is_spent(const struct files *files, const struct version **chosen, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t found = 0;

        while (chosen[i] && found < files->count &&
               has_text(&chosen[i]->submission->files, &files->items[found]))
            found++;
        if (found == files->count)
            return true;
    }
    return false;
}

static bool passes_more(const struct record *one, const struct record *other)
{
    return one->cases.passed * other->cases.total > other->cases.passed * one->cases.total;
}

static bool is_sure(const struct version *version)
{
    return version->submission->claim != CLAIM_IF_MOSTLY_RIGHT ||
           version->record->status == STATUS_GRADER_ERROR;
}

/* Whether its file's name starts like one that its part asks for, as main-1.c does like main.c. */
static bool has_asked_name(const struct assignment *sheet, const struct version *version)
{
    const struct submission *submission = version->submission;
    const struct assignment *part =
        assignment_part(sheet, assignment_find_part(sheet, submission->part));

    for (size_t i = 0; part && submission->path && i < part->sources.count; i++) {
        const char *source = part->sources.items[i];

        if (strncmp(path_base(submission->path), source, strcspn(source, ".")) == 0)
            return true;
    }
    return false;
}

static bool is_likelier(const struct assignment *sheet, const struct version *one,
                        const struct version *other)
{
    return passes_more(one->record, other->record) ||
           (sheet->part_count && !passes_more(other->record, one->record) &&
            has_asked_name(sheet, one) && !has_asked_name(sheet, other));
}

/* Of the versions whose names leave their part in doubt, the one to count next; or NULL. */
static const struct version *next_unsure(const struct assignment *sheet,
                                         const struct version *versions, size_t count,
                                         const struct version **chosen)
{
    size_t parts = assignment_part_count(sheet);
    const struct version *next = NULL;

    for (const struct version *it = versions; it < versions + count; it++) {
        const struct version *best =
            chosen[assignment_find_part(sheet, it->submission->part) % parts];

        if (!it->record || is_sure(it) || !beats(it, best) ||
            !(is_missing(best) || record_meets_claim(it->record, CLAIM_IF_MOSTLY_RIGHT)))
            continue;
        if ((record_exit_status(it->record) != EXIT_MARKS_LOST || !sheet->part_count ||
             !is_spent(&it->submission->files, chosen, parts)) &&
            (!next || is_likelier(sheet, it, next)))
            next = it;
    }
    return next;
}

const struct version **parts_choose(const struct assignment *sheet, const struct version *versions,
                                    size_t count)
{
    size_t parts = assignment_part_count(sheet);
    const struct version **chosen = xcalloc(parts, sizeof(const struct version *));
    const struct version *it;

    for (it = versions; it < versions + count; it++) {
        size_t part = assignment_find_part(sheet, it->submission->part) % parts;

        if (it->record && is_sure(it) && beats(it, chosen[part]))
            chosen[part] = it;
    }
    while ((it = next_unsure(sheet, versions, count, chosen)))
        chosen[assignment_find_part(sheet, it->submission->part) % parts] = it;
    return chosen;
}

/* A file keeps its bare name where that is all that the student called it, and no other part has
 * it. */
static const char *folder_of(const struct assignment *sheet, size_t index,
                             const struct version *version)
{
    const char *name = sheet->parts[index].part, *path = version ? version->submission->path : NULL;
    char *inside = xasprintf("/%s/", name);
    bool is_bare = path && !strstr(path, inside) && !bytes_start_with(bytes_of(path), inside + 1);

    for (size_t i = 0; is_bare && i < version->files->count; i++)
        for (size_t part = 0; part < sheet->part_count; part++)
            is_bare &= strlist_has(&sheet->parts[part].sources, version->files->items[i].path) ==
                       (part == index);
    free(inside);
    return is_bare ? "" : name;
}

void parts_gather_files(const struct assignment *sheet, const struct version *const *chosen,
                        bool as_judged, struct files *files)
{
    for (size_t i = 0; i < sheet->part_count; i++) {
        if (!chosen[i])
            continue;

        const struct files *own = as_judged ? chosen[i]->files : &chosen[i]->submission->files;
        for (size_t k = 0; k < own->count; k++) {
            char *path = path_join(folder_of(sheet, i, chosen[i]), own->items[k].path);

            files_put(files, path, buf_bytes(&own->items[k].contents));
            free(path);
        }
    }
}

/* To the nearest tenth, but never up to the part's full points, which mean that it lost nothing. */
static tenths scaled(const struct group_result *group, tenths points)
{
    int64_t most = group->part->max_score;
    tenths nearest = (tenths)((2 * (int64_t)points * group->max_score + most) / (2 * most));

    return nearest - (nearest && points < most && nearest == group->max_score);
}

static void move_place(struct place *place, const char *folder)
{
    char *path = path_join(folder, place->file);

    if (*place->file)
        *place = place_at(path, place->line, place->column);
    free(path);
}

static void move_finding(struct finding *finding, const struct group_result *group,
                         const char *folder)
{
    const char *source = group->part->source_name;

    finding->part = xstrdup(group->name);
    if (!*finding->place.file && group->part->source_sha256 && !strpbrk(source, "*?["))
        finding->place = place_at(source, finding->place.line, finding->place.column);
    move_place(&finding->place, folder);
    for (size_t i = 0; i < finding->call_count; i++)
        move_place(&finding->calls[i].place, folder);
    for (size_t i = 0; i < finding->steps.count; i++)
        move_place(&finding->steps.items[i].place, folder);
    if (finding->case_name)
        replace_printf(&finding->case_name, "%s/%s", group->name, finding->case_name);
    if (finding->public_form)
        move_finding(finding->public_form, group, folder);
}

/* Each is charged by how far it takes the part's scaled score down, so the costs add up. */
static void add_findings(struct findings *faults, struct findings *notes,
                         const struct group_result *group, const char *folder)
{
    const struct record *own = group->part;
    tenths left = own->max_score;

    for (size_t i = 0; i < own->findings.count; i++) {
        bool can_wait =
            own->findings.items[i].kind == FINDING_NOTE && own->status != STATUS_MISSING;
        struct findings *list = can_wait ? notes : faults;
        struct finding *finding = APPEND(list->items, list->count);
        tenths before = left;

        *finding = finding_copy(&own->findings.items[i]);
        left -= own->status == STATUS_MISSING ? left : finding_cost(finding);
        while (finding->charge_count)
            free(finding->charges[--finding->charge_count].group);
        if (!group->is_bonus && scaled(group, before) > scaled(group, left))
            *APPEND(finding->charges, finding->charge_count) =
                (struct charge){xstrdup(group->name), scaled(group, before) - scaled(group, left)};
        move_finding(finding, group, folder);
    }
}

/* An edit that makes a part compile wins back most, so it comes before any other. */
static void take_hint(struct record *record, const struct group_result *group, const char *folder)
{
    const struct hint *hint = &group->part->hint;

    if (!hint->sought ||
        (record->hint.place.line && (record->hint.makes_it_compile || !hint->makes_it_compile)))
        return;
    hint_release(&record->hint);
    record->hint = hint_copy(hint);
    record->hinted_part = (size_t)(group - record->groups);
    record->hint.score = record->score - group->score + scaled(group, hint->score);
    move_place(&record->hint.place, folder);
}

static void make_missing(const struct assignment *part, struct record *record)
{
    struct judgement judgement = {.end = JUDGEMENT_MISSING, .reading_count = 1};
    char *sources = strlist_join(&part->sources, ", ");

    findings_add(&judgement.readings[0].findings, FINDING_NOTE, xstrdup(PART_IS_MISSING))->hint =
        xasprintf("Hand in %s.", sources);
    score_judgement(part, &(struct submission){.state = SUBMISSION_MISSING}, &judgement, record);
    judgement_release(&judgement);
    free(sources);
}

static void add_part(struct record *record, const struct assignment *sheet, size_t index,
                     const struct version *version)
{
    struct group_result *group = APPEND(record->groups, record->group_count);
    struct record *own = xcalloc(1, sizeof *own);

    if (version)
        fields_copy(record_fields, version->record, own);
    else
        make_missing(&sheet->parts[index], own);
    *group = (struct group_result){.name = xstrdup(sheet->groups[index].name),
                                   .max_score = sheet->groups[index].points,
                                   .total = own->cases.total,
                                   .passed = own->cases.passed,
                                   .is_bonus = sheet->groups[index].is_bonus,
                                   .part = own};
    record->score += group->score = scaled(group, own->score);
    record->cases.total += own->cases.total;
    record->cases.passed += own->cases.passed;
    record->cases.under_valgrind += own->cases.under_valgrind;
    record->cases.batched += own->cases.batched;
    for (int reason = 0; reason < ATTENTION_COUNT; reason++)
        record->attention[reason] |= own->attention[reason];
    for (size_t i = 0; i < own->tools.count; i++)
        if (!strlist_has(&record->tools, own->tools.items[i]))
            strlist_add(&record->tools, own->tools.items[i]);
    if (!record->containment.count)
        strlist_add_all(&record->containment, &own->containment);
    if (!record->error)
        record->error = xstrdup(own->error);
}

static enum status status_of(const struct record *record)
{
    size_t have[STATUS_COUNT] = {0};
    bool is_full = true;

    for (size_t i = 0; i < record->group_count; i++) {
        have[record->groups[i].part->status]++;
        is_full &= record->groups[i].is_bonus || group_is_full(&record->groups[i]);
    }
    if (have[STATUS_GRADER_ERROR])
        return STATUS_GRADER_ERROR;
    if (have[STATUS_INCOMPLETE])
        return STATUS_INCOMPLETE;
    if (have[STATUS_MISSING] == record->group_count)
        return STATUS_MISSING;
    return is_full ? STATUS_PASSED : STATUS_FAILED;
}

static void list_failed_cases(struct record *record)
{
    strlist_release(&record->failed_cases);
    for (size_t i = 0; i < record->group_count && record->groups[i].part; i++) {
        const struct group_result *group = &record->groups[i];

        for (size_t k = 0; k < group->part->failed_cases.count; k++)
            strlist_take(&record->failed_cases,
                         xasprintf("%s/%s", group->name, group->part->failed_cases.items[k]));
    }
}

enum urgency { URGENCY_FAILS, URGENCY_BONUS_FAILS, URGENCY_PASSES, URGENCY_NONE };

/* A bonus that was not tried needs no advice. */
static enum urgency urgency_of(const struct group_result *group)
{
    if (record_exit_status(group->part) != EXIT_MARKS_LOST)
        return URGENCY_PASSES;
    if (!group->is_bonus)
        return URGENCY_FAILS;
    return group->part->status == STATUS_MISSING ? URGENCY_NONE : URGENCY_BONUS_FAILS;
}

void parts_join(const struct assignment *sheet, const struct version *const *chosen,
                const struct submission *whose, struct record *record)
{
    struct files files = {0};
    struct findings notes = {0};

    record_init(record, whose);
    findings_release(&record->findings);
    parts_gather_files(sheet, chosen, false, &files);
    replace_string(&record->source_sha256, files.count ? files_hash(&files) : NULL);
    files_release(&files);
    record->assignment = text_printable(bytes_of(sheet->title));
    record->max_score = assignment_max_score(sheet);
    record->seed_withheld = true; /* each part has its own */
    for (size_t i = 0; i < sheet->part_count; i++)
        add_part(record, sheet, i, chosen[i]);
    record->status = status_of(record);
    for (enum urgency urgency = URGENCY_FAILS; urgency < URGENCY_NONE; urgency++) {
        for (size_t i = 0; i < sheet->part_count; i++) {
            if (urgency_of(&record->groups[i]) == urgency) {
                add_findings(&record->findings, &notes, &record->groups[i],
                             folder_of(sheet, i, chosen[i]));
                take_hint(record, &record->groups[i], folder_of(sheet, i, chosen[i]));
            }
        }
    }
    findings_take_all(&record->findings, &notes);
    if (record->status != STATUS_MISSING)
        score_add_hand_groups(sheet, record);
    list_failed_cases(record);
    record_choose_next_step(record);
}

void parts_withhold(const struct assignment *sheet, bool knows_seed, enum audience audience,
                    struct record *record)
{
    record_withhold(record, &sheet->suite, sheet->private_seed && !knows_seed, audience);
    if (!record_is_of_sheet(record))
        return;
    for (size_t i = 0; i < sheet->part_count; i++)
        parts_withhold(&sheet->parts[i], knows_seed, audience, record->groups[i].part);
    /* A student's next step is for the first part that fails. */
    if (audience == AUDIENCE_STUDENT && record->hinted_part != record_lead_index(record))
        hint_release(&record->hint);
    record->seed_withheld = true;
    list_failed_cases(record);
}
