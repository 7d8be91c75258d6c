/* fixed.c: fixed registers as RyuJIT has them before allocation. An argument is a copy to a
 * temporary that is fixed to its register, and a result is a fixed temporary that is copied on. */
#include <string.h>

#include "interop/dotnet/lifter.h"

static Access fixed_access(Register reg, bool is_definition)
{
    return (Access){
        .location = reg,
        .permitted = regset_of(reg),
        .tied = NOT_TIED,
        .is_definition = is_definition,
    };
}

static Operation copy_within(const Lifter *lifter, OperationKind kind, Register reg)
{
    Operation copy = {.kind = kind};
    ARRAY_PUSH(lifter->arena, &copy.accesses, fixed_access(reg, false));
    ARRAY_PUSH(lifter->arena, &copy.accesses, fixed_access(reg, true));
    if (kind == OPERATION_RESULT) {
        copy.accesses.items[0].permitted = 0;
        copy.accesses.items[1].permitted = 0;
    }
    return copy;
}

static const Access *last_access(const Operation *operation, Register reg)
{
    for (size_t i = operation->accesses.count; i-- > 0;) {
        if (operation->accesses.items[i].location == reg)
            return &operation->accesses.items[i];
    }
    return NULL;
}

/* The index just after the last operation to touch the register, or 0. */
static size_t end_of_accesses(const Operations *operations, Register reg)
{
    size_t end = operations->count;
    while (end > 0 && last_access(&operations->items[end - 1], reg) == NULL &&
           operations->items[end - 1].kills == 0)
        end--;
    return end;
}

static bool is_written_at(const Operations *operations, size_t end, Register reg)
{
    const Access *access = end > 0 ? last_access(&operations->items[end - 1], reg) : NULL;
    return access != NULL && access->is_definition;
}

/* Each copy follows what computed its argument. An argument that happened to be in its register
 * already is copied no sooner than the others, lest its place betray that register. */
static void copy_arguments(const Lifter *lifter, Operations *operations, RegSet arguments)
{
    size_t earliest = operations->count;
    for (RegSet rest = arguments; rest != 0;) {
        Register reg = regset_pop(&rest);
        size_t end = end_of_accesses(operations, reg);
        if (end < earliest && is_written_at(operations, end, reg))
            earliest = end;
    }
    while (arguments != 0) {
        Register reg = regset_pop(&arguments);
        size_t end = end_of_accesses(operations, reg);
        size_t place = end > earliest ? end : earliest;
        Operation copy = copy_within(lifter, OPERATION_ARGUMENT, reg);
        ARRAY_PUSH(lifter->arena, operations, copy);
        memmove(&operations->items[place + 1], &operations->items[place],
                (operations->count - 1 - place) * sizeof copy);
        operations->items[place] = copy;
    }
}

static void use_arguments(const Lifter *lifter, Operation *call)
{
    Operation before = *call;
    memset(&call->accesses, 0, sizeof call->accesses);
    for (RegSet rest = call->arguments; rest != 0;)
        ARRAY_PUSH(lifter->arena, &call->accesses, fixed_access(regset_pop(&rest), false));
    for (size_t i = 0; i < before.accesses.count; i++) {
        Access access = before.accesses.items[i];
        if (access.is_definition || access.location >= FIRST_SLOT ||
            !regset_has(call->arguments, (Register)access.location))
            ARRAY_PUSH(lifter->arena, &call->accesses, access);
    }
    call->arguments = 0;
}

/* A fixed result that nothing reads only clobbers its register. An unread constant is no value
 * either: it zeroes the frame, or breaks a dependency. Returns the fixed results that remain. */
static RegSet drop_unread(Operation *operation)
{
    RegSet results = 0;
    for (size_t i = operation->accesses.count; i-- > 0;) {
        const Access *access = &operation->accesses.items[i];
        if (!access->is_definition || access->location >= FIRST_SLOT)
            continue;
        if (!regset_has(operation->unread, (Register)access->location)) {
            results |= access->permitted;
        } else if (access->permitted != 0 || operation->constant != 0) {
            operation->kills |= access->permitted;
            lift_remove_access(operation, i);
        }
    }
    return results;
}

static void fix_node(const Lifter *lifter, Node *node)
{
    Operations fixed = {0};
    for (size_t i = 0; i < node->operations.count; i++) {
        Operation operation = node->operations.items[i];
        if (operation.copies_arguments)
            copy_arguments(lifter, &fixed, operation.arguments);
        if (operation.arguments != 0)
            use_arguments(lifter, &operation);
        RegSet results = drop_unread(&operation);
        ARRAY_PUSH(lifter->arena, &fixed, operation);
        while (results != 0)
            ARRAY_PUSH(lifter->arena, &fixed,
                       copy_within(lifter, OPERATION_RESULT, regset_pop(&results)));
    }
    node->operations = fixed;
}

void lift_fix_registers(Lifter *lifter)
{
    for (size_t i = 0; i < lifter->nodes.count; i++)
        fix_node(lifter, &lifter->nodes.items[i]);
}
