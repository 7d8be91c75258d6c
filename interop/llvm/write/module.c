#include "interop/llvm/write/module.h"

#include "base/files.h"
#include "interop/llvm/write/write.h"
#include "lsra/checker.h"

static bool allocate_function(Arena *scratch, const MirModule *module, size_t index,
                              const Candidate *candidate, bool tidies, const char **problem,
                              FILE *stream, Diag *diag)
{
    const MirFunction *function = &module->functions.items[index];
    const Machine *machine = module->machine;
    if (function->problem == NULL && mir_is_frameless(machine, function))
        machine = machine_without_frame(scratch, machine);
    Lowering lowering;
    *problem = lower_function(scratch, machine, function, &lowering);
    if (*problem != NULL)
        return true;
    Allocation allocation = allocate(scratch, lowering.plan, candidate, NULL);
    if (!allocation_check(&lowering.method, &allocation, diag))
        return false;
    *problem = write_allocated(scratch, &lowering, &allocation, tidies, stream);
    return true;
}

bool write_allocated_module(Arena *arena, const MirModule *module, const Candidate *candidate,
                            bool tidies, const char **problems, const char *path, Diag *diag)
{
    OutputFile output;
    if (!output_file_open(&output, arena, path, diag))
        return false;
    write_preamble(arena, module, output.stream);
    Arena scratch = {0};
    bool is_sound = true;
    for (size_t i = 0; i < module->functions.count && is_sound; i++) {
        const char *problem = problems[i];
        if (problem == NULL)
            is_sound = allocate_function(&scratch, module, i, candidate, tidies, &problem,
                                         output.stream, diag);
        if (problem != NULL) {
            problems[i] = arena_string(arena, problem);
            write_stub(&module->functions.items[i], output.stream);
        }
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    if (!is_sound)
        output_file_discard(&output);
    return is_sound && output_file_commit(&output, diag);
}

bool write_unallocated_module(Arena *arena, const MirModule *module, const char *const *problems,
                              const char *path, Diag *diag)
{
    OutputFile output;
    if (!output_file_open(&output, arena, path, diag))
        return false;
    write_preamble(arena, module, output.stream);
    Arena scratch = {0};
    for (size_t i = 0; i < module->functions.count; i++) {
        if (problems[i] != NULL)
            write_stub(&module->functions.items[i], output.stream);
        else
            write_unallocated(&scratch, &module->functions.items[i], output.stream);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return output_file_commit(&output, diag);
}
