#include "inspect/variables.h"

#include <dwarf.h>
#include <stdlib.h>

enum { DEEPEST_BLOCK = 64, MOST_VARIABLES = 4096, DEEPEST_STACK = 8 };

const char *variable_name(Dwarf_Die *variable)
{
    const char *name = dwarf_diename(variable);

    return name ? name : "";
}

bool type_of(Dwarf_Die *die, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;

    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type) &&
           dwarf_peel_type(type, type) == 0;
}

bool variable_is_on_stack(Dwarf_Die *variable)
{
    Dwarf_Attribute location;
    Dwarf_Op *operations;
    size_t len;

    /* One whose place changes has a list of them. */
    return dwarf_getlocation(dwarf_attr(variable, DW_AT_location, &location), &operations, &len) ||
           (len && (operations->atom == DW_OP_fbreg ||
                    (operations->atom >= DW_OP_breg0 && operations->atom <= DW_OP_breg31)));
}

bool variable_has_fixed_size(Dwarf_Die *variable)
{
    Dwarf_Word size;
    Dwarf_Die type;

    return type_of(variable, &type) && dwarf_aggregate_size(&type, &size) == 0;
}

static bool is_students(Dwarf_Die *variable)
{
    const char *name = variable_name(variable);

    return *name && !bytes_start_with(bytes_of(name), "cgrade_") &&
           dwarf_hasattr(variable, DW_AT_location) && !dwarf_hasattr(variable, DW_AT_artificial);
}

/* With a `pc`, only those of the blocks around it. An inner block's come after an outer one's. */
static void collect(Dwarf_Die *scope, int tag, uint64_t pc, int depth, struct variables *variables)
{
    Dwarf_Die die;

    for (int end = dwarf_child(scope, &die); !end && variables->count < MOST_VARIABLES;
         end = dwarf_siblingof(&die, &die))
        if (dwarf_tag(&die) == tag && is_students(&die))
            *APPEND(variables->items, variables->count) = die;
    for (int end = dwarf_child(scope, &die); !end && depth < DEEPEST_BLOCK;
         end = dwarf_siblingof(&die, &die))
        if (dwarf_tag(&die) == DW_TAG_lexical_block && (!pc || dwarf_haspc(&die, pc) > 0))
            collect(&die, tag, pc, depth + 1, variables);
}

struct variables variables_of(const struct function *function, bool parameters)
{
    struct variables variables = {0};
    Dwarf_Die die = function->die;

    collect(&die, parameters ? DW_TAG_formal_parameter : DW_TAG_variable, 0, 0, &variables);
    return variables;
}

struct variables variables_around(const struct frame *frame, bool global)
{
    struct variables variables = {0};
    Dwarf_Die scope = global ? frame->function->unit : frame->function->die;

    collect(&scope, DW_TAG_variable, frame->pc, 0, &variables);
    return variables;
}

static bool find_in(Dwarf_Die scope, int tag, const struct frame *frame, struct bytes name,
                    Dwarf_Die *variable)
{
    struct variables variables = {0};
    bool found = false, is_local = dwarf_tag(&scope) == DW_TAG_subprogram;

    collect(&scope, tag, frame->pc, 0, &variables);
    for (size_t i = variables.count; !found && i--;) {
        int line = 0;

        *variable = variables.items[i];
        dwarf_decl_line(variable, &line);
        found = bytes_equal(bytes_of(variable_name(variable)), name) &&
                (!is_local || (size_t)line <= frame->place.line);
    }
    free(variables.items);
    return found;
}

bool variable_find(const struct debug_info *info, const struct frame *frame, struct bytes name,
                   Dwarf_Die *variable)
{
    const struct function *function = frame->function;

    if (find_in(function->die, DW_TAG_variable, frame, name, variable) ||
        find_in(function->die, DW_TAG_formal_parameter, frame, name, variable) ||
        find_in(function->unit, DW_TAG_variable, frame, name, variable))
        return true;
    for (size_t i = 0; i < info->function_count; i++) {
        const struct function *other = &info->functions[i];
        Dwarf_Attribute external;

        if ((i == 0 || other->unit.addr != other[-1].unit.addr) &&
            find_in(other->unit, DW_TAG_variable, frame, name, variable) &&
            dwarf_attr_integrate(variable, DW_AT_external, &external))
            return true;
    }
    return false;
}

/* An address, as a register and an offset. FRAME_TOP stands for the canonical frame address. */
struct base {
    unsigned number;
    int64_t offset;
};
enum { FRAME_TOP = PROBE_REGISTER_COUNT };

static bool base_of(const struct function *function, const Dwarf_Op *operation, struct base *base)
{
    Dwarf_Die die = function->die;
    Dwarf_Attribute attribute;
    Dwarf_Op *frame_base;
    size_t len;

    base->offset = (int64_t)operation->number;
    base->number = (unsigned)operation->atom - DW_OP_breg0;
    if (operation->atom != DW_OP_fbreg)
        return base->number < PROBE_REGISTER_COUNT;
    if (dwarf_getlocation(dwarf_attr(&die, DW_AT_frame_base, &attribute), &frame_base, &len) != 0 ||
        len != 1)
        return false;
    base->number = (unsigned)frame_base->atom - DW_OP_reg0;
    if (frame_base->atom != DW_OP_call_frame_cfa)
        return base->number < PROBE_REGISTER_COUNT;
    base->number = FRAME_TOP;
    return true;
}

static bool read_word(const struct pause *pause, uint64_t address, size_t size, uint64_t *word)
{
    struct memory memory;

    if (size > sizeof *word)
        return false;
    pause_read(pause, address, size, &memory);
    *word = 0;
    memcpy(word, memory.bytes, size);
    return !memchr(memory.states, BYTE_FOREIGN, size);
}

static bool operand_of(const struct frame *frame, const Dwarf_Op *operation, uint64_t *value)
{
    unsigned atom = operation->atom;
    struct base base;

    *value = atom >= DW_OP_lit0 && atom <= DW_OP_lit31 ? atom - DW_OP_lit0 : operation->number;
    if (atom == DW_OP_addr || (atom >= DW_OP_const1u && atom <= DW_OP_consts) ||
        (atom >= DW_OP_lit0 && atom <= DW_OP_lit31))
        return true;
    if (!base_of(frame->function, operation, &base))
        return false;
    *value = (base.number == FRAME_TOP ? frame->top : frame->registers[base.number]) +
             (uint64_t)base.offset;
    return base.number == FRAME_TOP || base.number == PROBE_SP ||
           ((unsigned)PROBE_REGISTERS >> base.number & 1);
}

/* It knows what compilers write when they do not optimise, with the sanitizers or without. */
bool frame_evaluate(const struct pause *pause, const struct frame *frame,
                    Dwarf_Attribute *expression, uint64_t *result)
{
    uint64_t stack[DEEPEST_STACK] = {0};
    size_t len, depth = 0;
    Dwarf_Op *operations;
    bool known = dwarf_getlocation_addr(expression, frame->pc, &operations, &len, 1) == 1;

    for (size_t i = 0; known && i < len; i++) {
        const Dwarf_Op *operation = &operations[i];
        unsigned atom = operation->atom;

        if (depth && (atom == DW_OP_deref || atom == DW_OP_deref_size)) {
            known = read_word(pause, stack[depth - 1],
                              atom == DW_OP_deref ? sizeof *stack : operation->number,
                              &stack[depth - 1]);
        } else if (depth && atom == DW_OP_plus_uconst) {
            stack[depth - 1] += operation->number;
        } else if (depth > 1 && (atom == DW_OP_plus || atom == DW_OP_minus)) {
            depth--;
            stack[depth - 1] += atom == DW_OP_plus ? stack[depth] : -stack[depth];
        } else {
            known = depth < DEEPEST_STACK && operand_of(frame, operation, &stack[depth++]);
        }
    }
    *result = stack[0];
    return known && depth == 1;
}

/* The tracer has no unwinder at hand, so the top of the frame must be put in terms of a register.
 */
static bool frame_top_of(Dwarf_CFI *rules, const struct function *function, struct base *top)
{
    Dwarf_Frame *rule = NULL;
    Dwarf_Op *operations;
    size_t len;
    uint64_t middle = function->start + (function->end - function->start) / 2;
    bool known = dwarf_cfi_addrframe(rules, middle, &rule) == 0 &&
                 dwarf_frame_cfa(rule, &operations, &len) == 0 && len == 1 &&
                 operations->atom == DW_OP_bregx;

    if (known)
        *top = (struct base){(unsigned)operations->number, (int64_t)operations->number2};
    free(rule);
    return known;
}

static bool slot_of(Dwarf_CFI *rules, const struct function *function, Dwarf_Die *variable,
                    struct probe_slot *slot)
{
    Dwarf_Attribute location;
    Dwarf_Op *operations;
    Dwarf_Word size;
    Dwarf_Die type;
    struct base base, top;
    size_t len;

    if (dwarf_getlocation(dwarf_attr(variable, DW_AT_location, &location), &operations, &len) ||
        len != 1 || !base_of(function, operations, &base) || !type_of(variable, &type) ||
        dwarf_aggregate_size(&type, &size) != 0 || size == 0 || size > INT32_MAX)
        return false;
    if (base.number == FRAME_TOP && frame_top_of(rules, function, &top))
        base = (struct base){top.number, (int64_t)((uint64_t)base.offset + (uint64_t)top.offset)};
    *slot = (struct probe_slot){function->start,      function->end,  (int32_t)base.number,
                                (int32_t)base.offset, (uint32_t)size, 0};
    return base.number == PROBE_FP || base.number == PROBE_SP;
}

void variables_plan(const struct debug_info *info, struct probe_plan *plan,
                    struct variables *variables)
{
    Dwarf_CFI *rules = info->dwarf ? dwarf_getcfi_elf(info->elf) : NULL;

    for (size_t i = 0; i < info->function_count; i++) {
        const struct function *function = &info->functions[i];

        if (!debug_place_at(info, function->start).line)
            continue;
        if (strcmp(function->name, "main") == 0)
            plan->main = function->start;

        struct variables locals = variables_of(function, false);
        for (size_t k = 0; k < locals.count && plan->slot_count < PROBE_MOST_SLOTS; k++) {
            if (slot_of(rules, function, &locals.items[k], &plan->slots[plan->slot_count])) {
                *APPEND(variables->items, variables->count) = locals.items[k];
                plan->slot_count++;
            }
        }
        free(locals.items);
    }
    dwarf_cfi_end(rules);
}
