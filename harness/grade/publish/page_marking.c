#include "grade/publish/page_marking.h"

#include "grade/hand_score.h"

json_t *page_marking_of_class(const struct class_run *run)
{
    const struct ledger *ledger = &run->results->ledger;
    json_t *rubric = json_array(), *notes = json_array();

    for (const struct rubric_item *it = ledger->rubric.items;
         it < ledger->rubric.items + ledger->rubric.count; it++) {
        const struct rubric_item *own = rubric_find(&run->assignment->rubric, it->name);

        json_array_append_new(
            rubric,
            fields_write(rubric_item_fields, it,
                         json_pack("{so*}", "replaces", own ? tenths_to_json(own->points) : NULL)));
    }
    for (size_t i = 0; i < ledger->note_count; i++) {
        json_array_append_new(notes, fields_write(note_fields, &ledger->notes[i], json_object()));
        json_object_del(json_array_get(notes, i), "programs");
    }
    return json_pack("{ss so so}", "folder", ledger->folder_id, "rubric", rubric, "notes", notes);
}

/* In the form in which the page keeps what is typed. */
static json_t *mark_to_json(const struct hand_mark *mark)
{
    json_t *all = fields_write(hand_fields, mark, json_object());
    json_t *json = json_pack(
        "{ss ss ss ss ss ss ss sO*}", "group", mark->group, "marker", mark->marker, "source",
        mark->tag ? mark->tag : source_tag(mark->text).text, "points",
        mark->lacks_points ? ""
        : mark->is_full    ? "full"
                           : tenths_text(mark->points).text,
        "comment", mark->comment ? mark->comment : "", "typed_at",
        mark->typed_at ? mark->typed_at : "", "replaces", mark->replaces ? mark->replaces : "",
        "comments", json_object_get(all, "comments"));

    json_set_flag(json, "is_written", !mark->tag);
    json_decref(all);
    return json;
}

json_t *page_marking_of_student(const struct graded *graded)
{
    const struct student *student = graded->student;
    json_t *marks = json_array(), *ways = json_array(), *tags = json_array();

    for (size_t i = 0; i < student->hand_mark_count; i++)
        json_array_append_new(marks, mark_to_json(&student->hand_marks[i]));
    for (const struct way *it = graded->ways; it < graded->ways + graded->way_count; it++)
        json_array_append_new(ways, json_pack("{ss ss ss*}", "failure", it->failure.hex, "program",
                                              it->program.hex, "part", it->part));
    for (size_t i = 0; i < student->submission_count; i++)
        json_array_append_new(tags, json_string(source_tag(student->submissions[i].text).text));
    return json_pack("{ss so so so}", "source_tag",
                     source_tag(student_text(student, graded->judged)).text, "all_tags", tags,
                     "marks", marks, "ways", ways);
}
