/* stack.c: a function's stack objects.
 *
 * On Arm and AArch64, LLVM lays out the locals before allocation, and may then reach one from
 * another's address. MIR keeps their offsets but not that they are binding, and LLVM lays them out
 * afresh. It arrives at the same layout if it meets them in order, from an aligned start, and with
 * no hole among the saved registers to move one into. */
#include <stdlib.h>
#include <string.h>

#include "interop/llvm/write/writer.h"

enum {
    SAVE_AREA_HOLE = 8, /* left by an odd number of saved registers */
};

typedef struct {
    size_t first_line;
    size_t line_count;
    unsigned long number;
    unsigned long depth; /* below the start of the locals; 0 if it has no place yet */
} StackObject;

typedef ARRAY(StackObject) StackObjects;

static int shallowest_first(const void *left, const void *right)
{
    const StackObject *first = left;
    const StackObject *second = right;
    if (first->depth != second->depth)
        return first->depth < second->depth ? -1 : 1;
    return first->first_line < second->first_line ? -1 : 1;
}

static StackObjects find_objects(Arena *arena, const TextList *lines)
{
    StackObjects objects = {0};
    for (size_t i = 0; i < lines->count; i++) {
        const char *id = strstr(lines->items[i], "- { id:");
        if (id != NULL)
            ARRAY_PUSH(arena, &objects,
                       (StackObject){.first_line = i,
                                     .number = strtoul(id + strlen("- { id:"), NULL, 10)});
        if (objects.count == 0)
            continue;
        StackObject *object = &objects.items[objects.count - 1];
        object->line_count++;
        const char *offset = strstr(lines->items[i], "local-offset:");
        if (offset != NULL)
            object->depth = strtoul(offset + strcspn(offset, "0123456789"), NULL, 10);
    }
    if (objects.count > 0)
        qsort(objects.items, objects.count, sizeof(StackObject), shallowest_first);
    return objects;
}

static void write_object(size_t number, const char *type, unsigned size, unsigned alignment,
                         FILE *stream)
{
    fprintf(stream, "  - { id: %zu, type: %s, size: %u, alignment: %u }\n", number, type, size,
            alignment);
}

/* LLVM puts the stack protector's guard first of all, so another object must fill its old place. */
static bool is_guard(Arena *arena, const MirFunction *function, const StackObject *object)
{
    const char *key = arena_format(arena, "stackProtector:  '%%stack.%lu", object->number);
    return mir_section_contains(function, "frameInfo", arena_format(arena, "%s.", key)) ||
           mir_section_contains(function, "frameInfo", arena_format(arena, "%s'", key));
}

void writer_write_stack(const MirWriter *writer, FILE *stream)
{
    const MirFunction *function = writer->lowering->function;
    const MirSection *section = mir_section(function, "stack");
    TextList lines = section != NULL ? section->lines : (TextList){0};
    StackObjects objects = find_objects(writer->arena, &lines);
    if (objects.count + writer->spilled.count > 0)
        fputs("stack:\n", stream);

    size_t spare_number = function->slots.count + writer->spilled.count;
    for (size_t i = 0; i < objects.count; i++) {
        const StackObject *object = &objects.items[i];
        bool starts_locals = object->depth != 0 && (i == 0 || object[-1].depth == 0);
        if (starts_locals && i + 1 < objects.count) {
            write_object(spare_number, "default", SAVE_AREA_HOLE, SAVE_AREA_HOLE, stream);
            write_object(spare_number + 1, "default", 1, function->frame_alignment, stream);
            if (is_guard(writer->arena, function, object))
                write_object(spare_number + 2, "default", (unsigned)object->depth, 1, stream);
        }
        for (size_t j = 0; j < object->line_count; j++)
            fprintf(stream, "%s\n", lines.items[object->first_line + j]);
    }
    for (size_t i = 0; i < writer->spilled.count; i++) {
        unsigned size = writer_slot_size(writer, writer->spilled.items[i]);
        write_object(function->slots.count + i, "spill-slot", size,
                     writer_slot_alignment(writer, size), stream);
    }
}
