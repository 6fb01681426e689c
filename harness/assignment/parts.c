#include "assignment/parts.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "assignment/cases/groups.h"
#include "assignment/settings/value.h"
#include "base/file.h"

static struct group *find_group(struct group *groups, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(groups[i].name, name) == 0)
            return &groups[i];
    return NULL;
}

static int check_name(const struct assignment *sheet, const char *name, struct error *err)
{
    if (value_group_name(name, err) < 0)
        return fail_input(err, "%s. A part is a folder right below the sheet's", err->message);
    if (strcasecmp(name, "grader") == 0 || strcasecmp(name, "starter") == 0)
        return fail_input(err, "is a name that packages need; rename the folder");
    if (find_group(sheet->groups, sheet->group_count, name))
        return fail_input(err, "is listed twice");
    if (find_group(sheet->hand_groups, sheet->hand_group_count, name))
        return fail_input(err, "is also marked by hand; give that group another name");

    char *path = assignment_path(sheet, name);
    append_printf(&path, "/" SETTINGS_FILE);
    int result = path_exists(path) ? 0 : fail_input(err, "has no '%s'", path);
    free(path);
    return result;
}

int parts_form_groups(const struct suite_plan *plan, struct assignment *sheet, struct error *err)
{
    const struct strlist *names = &plan->parts.words;

    if (names->count == 0)
        return fail_input(err, "%s: 'parts' needs the names of folders", plan->parts.place);
    for (size_t i = 0; i < names->count; i++) {
        struct bytes typed = bytes_of(names->items[i]);
        char *name = xstrndup(typed.data, typed.len - bytes_end_with(typed, "/"));
        int result = check_name(sheet, name, err);

        *APPEND(sheet->groups, sheet->group_count) = (struct group){name, .points = POINTS_UNSET};
        if (result < 0)
            return fail_input(err, "%s: the part '%s' %s", plan->parts.place, name, err->message);
    }
    for (size_t i = 0; i < plan->rule_count; i++) {
        const struct group_rule *rule = &plan->rules[i];
        struct group *group = find_group(sheet->groups, sheet->group_count, rule->name);

        if (!group)
            return fail_input(err,
                              "%s: '%s' is none of the `parts`; a group of cases gets its points "
                              "in its part's " SETTINGS_FILE,
                              rule->place, rule->name);
        group->points = rule->points;
        group->is_bonus = rule->is_bonus;
    }
    sheet->memory_points = 0;

    const struct group *lacking = groups_share_points(sheet);
    if (lacking)
        return fail_input(err,
                          "%s: none of the 100 points is left for the part '%s'; add `%s = POINTS` "
                          "under [points]",
                          plan->path, lacking->name, lacking->name);
    if (assignment_case_points(sheet) == 0)
        return fail_input(err, "%s: no part has any points that are no bonus", plan->path);
    return 0;
}

static int refuse_name(const struct assignment *sheet, const char *name, struct error *err)
{
    struct buf known = {0};

    if (!sheet->part_count)
        return fail_input(err, "there is no part '%s': this assignment has no parts", name);
    for (size_t i = 0; i < sheet->part_count; i++)
        buf_printf(&known, "%s%s", i ? ", " : "", sheet->parts[i].part);
    (void)fail_input(err, "there is no part '%s'; the parts are %s", name, known.data);
    buf_release(&known);
    return -1;
}

int parts_keep_one(struct assignment *sheet, const char *name, struct error *err)
{
    size_t index = assignment_find_part(sheet, name);

    if (index >= sheet->part_count)
        return refuse_name(sheet, name, err);
    for (size_t i = 0; i < sheet->part_count; i++) {
        if (i != index) {
            assignment_release(&sheet->parts[i]);
            free(sheet->groups[i].name);
        }
    }
    sheet->parts[0] = sheet->parts[index];
    sheet->groups[0] = sheet->groups[index];
    sheet->groups[0].is_bonus = false;
    sheet->part_count = sheet->group_count = 1;
    groups_release(sheet->hand_groups, sheet->hand_group_count);
    sheet->hand_groups = NULL;
    sheet->hand_group_count = 0;
    append_printf(&sheet->title, ", only %s", sheet->parts[0].part);
    return 0;
}

struct assignment *parts_split_name(const struct assignment *sheet, const char *name,
                                    const char **rest)
{
    const char *slash = sheet->part_count ? strchr(name, '/') : NULL;
    char *start = slash ? xstrndup(name, (size_t)(slash - name)) : NULL;
    struct assignment *part = assignment_part(sheet, assignment_find_part(sheet, start));

    *rest = part && slash ? slash + 1 : name;
    free(start);
    return part;
}

int parts_blame(const struct assignment *part, struct error *err)
{
    if (part->part)
        error_set(err, err->status, 0, "in the part '%s': %s", part->part, err->message);
    return -1;
}
