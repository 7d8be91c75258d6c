/* fixed.c: fixed registers as RyuJIT has them before allocation. An argument is a copy to a
 * temporary that is fixed to its register, and a result is a fixed temporary that is copied on. */
#include <string.h>

#include "interop/dotnet/lift/lifter.h"

Access lift_fixed_access(Register reg, bool is_definition)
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
    ARRAY_PUSH(lifter->arena, &copy.accesses, lift_fixed_access(reg, false));
    ARRAY_PUSH(lifter->arena, &copy.accesses, lift_fixed_access(reg, true));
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

/* The copy follows what computed its argument. An argument that was in the register already, or is
 * read again, is copied last, lest the copy's place betray that register. */
static size_t place_of_copy(const Operations *operations, Register reg)
{
    for (size_t end = operations->count; end > 0 && operations->items[end - 1].kills == 0; end--) {
        const Access *access = last_access(&operations->items[end - 1], reg);
        if (access != NULL)
            return access->is_definition ? end : operations->count;
    }
    return operations->count;
}

static void copy_arguments(const Lifter *lifter, Operations *operations, RegSet arguments)
{
    while (arguments != 0) {
        Register reg = regset_pop(&arguments);
        size_t place = place_of_copy(operations, reg);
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
    for (RegSet rest = call->arguments; rest != 0;) {
        Register reg = regset_pop(&rest);
        Access argument = lift_fixed_access(reg, false);
        argument.width = regset_has(call->pairs, reg) ? PAIR_WIDTH : 0;
        ARRAY_PUSH(lifter->arena, &call->accesses, argument);
    }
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
        if (!access->is_definition)
            continue;
        RegSet fixed = regset_is_single(access->permitted) ? access->permitted : 0;
        if (!access->is_unread) {
            results |= fixed;
        } else if (fixed != 0 || operation->constant != 0) {
            /* Nothing is in a register to be clobbered where a funclet starts. */
            operation->kills |= operation->line != NULL ? fixed : 0;
            lift_remove_access(operation, i);
        }
    }
    return results;
}

static void fix_node(const Lifter *lifter, FlowNode *node)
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
