/* methods.c: targets, finished methods, and .lir files. */
#include <stdlib.h>

#include "base/files.h"
#include "base/memory.h"
#include "ir/corpus.h"
#include "library/call.h"
#include "library/handles.h"

struct LsratuneCorpus {
    Arena arena;
    LsratuneTarget target;
    LsratuneMethod *methods;
    size_t count;
};

LsratuneTarget *lsratune_target_load(const char *name, LsratuneError *error)
{
    PublicCall call;
    call_begin(&call);
    LsratuneTarget *handle = MEMORY_NEW(LsratuneTarget, 1);
    if (argument_require(name, "the target's name", &call.diag)) {
        Arena *arena = &handle->arena;
        handle->target = target_load(arena, arena_string(arena, name), NO_POSITION, &call.diag);
    }
    if (call_end(&call, handle->target != NULL, error))
        return handle;
    lsratune_target_free(handle);
    return NULL;
}

void lsratune_target_free(LsratuneTarget *target)
{
    if (target != NULL)
        arena_free(&target->arena);
    free(target);
}

const char *lsratune_register_name(const LsratuneTarget *target, LsratuneRegister number)
{
    if (target == NULL || number >= target->target->register_count)
        return NULL;
    return target->target->register_names[number];
}

LsratuneMethod method_handle_open(Arena *arena, const LsratuneTarget *target, const Method *method)
{
    LazyPlan *lazy = ARENA_NEW(arena, LazyPlan, 1);
    pthread_mutex_init(&lazy->lock, NULL);
    return (LsratuneMethod){.target = target, .method = *method, .lazy = lazy};
}

const Plan *method_handle_plan(const LsratuneMethod *handle, Diag *diag)
{
    LazyPlan *lazy = handle->lazy;
    pthread_mutex_lock(&lazy->lock);
    if (lazy->plan == NULL) {
        arena_reset(&lazy->arena);
        lazy->plan = plan_build(&lazy->arena, &handle->method, diag);
    }
    const Plan *plan = lazy->plan;
    pthread_mutex_unlock(&lazy->lock);
    return plan;
}

static void close_method(LsratuneMethod *handle)
{
    pthread_mutex_destroy(&handle->lazy->lock);
    arena_free(&handle->lazy->arena);
    arena_free(&handle->arena);
}

void lsratune_method_free(LsratuneMethod *method)
{
    if (method != NULL)
        close_method(method);
    free(method);
}

const char *lsratune_method_name(const LsratuneMethod *method)
{
    return method != NULL ? method->method.name : NULL;
}

const LsratuneTarget *lsratune_method_target(const LsratuneMethod *method)
{
    return method != NULL ? method->target : NULL;
}

double lsratune_method_weight(const LsratuneMethod *method)
{
    return method != NULL ? method->method.weight : 0;
}

size_t lsratune_method_block_count(const LsratuneMethod *method)
{
    return method != NULL ? method->method.blocks.count : 0;
}

static bool read_corpus(LsratuneCorpus *handle, const char *path, Diag *diag)
{
    Arena *arena = &handle->arena;
    Corpus corpus = {0};
    if (!argument_require(path, "the corpus's path", diag) ||
        !corpus_read(arena, path, &corpus, diag))
        return false;
    handle->target.target = corpus.target;
    handle->count = corpus.methods.count;
    handle->methods = ARENA_NEW(arena, LsratuneMethod, handle->count);
    for (size_t i = 0; i < handle->count; i++)
        handle->methods[i] = method_handle_open(arena, &handle->target, &corpus.methods.items[i]);
    return true;
}

LsratuneCorpus *lsratune_corpus_read(const char *path, LsratuneError *error)
{
    PublicCall call;
    call_begin(&call);
    LsratuneCorpus *corpus = MEMORY_NEW(LsratuneCorpus, 1);
    if (call_end(&call, read_corpus(corpus, path, &call.diag), error))
        return corpus;
    lsratune_corpus_free(corpus);
    return NULL;
}

void lsratune_corpus_free(LsratuneCorpus *corpus)
{
    if (corpus == NULL)
        return;
    for (size_t i = 0; i < corpus->count; i++)
        close_method(&corpus->methods[i]);
    arena_free(&corpus->arena);
    free(corpus);
}

size_t lsratune_corpus_size(const LsratuneCorpus *corpus)
{
    return corpus != NULL ? corpus->count : 0;
}

const LsratuneMethod *lsratune_corpus_method(const LsratuneCorpus *corpus, size_t index)
{
    return index < lsratune_corpus_size(corpus) ? &corpus->methods[index] : NULL;
}

static bool gather(Arena *arena, const LsratuneMethod *const *methods, size_t count, Corpus *corpus,
                   Diag *diag)
{
    if (count == 0 || methods == NULL) {
        diag_error(diag, NO_POSITION, "there is no method to write");
        diag_help(diag, "give at least one, since a file names its methods' target");
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!argument_require(methods[i], "a method to write", diag))
            return false;
        corpus->target = methods[0]->target->target;
        if (methods[i]->target->target->hash != corpus->target->hash) {
            diag_error(diag, NO_POSITION, "methods 0 and %zu are for different targets", i);
            diag_help(diag, "keep each target's methods in a file of their own");
            return false;
        }
        ARRAY_PUSH(arena, &corpus->methods, methods[i]->method);
    }
    return true;
}

static bool write_file(Arena *arena, const char *path, const Corpus *corpus, Diag *diag)
{
    OutputFile output;
    if (!argument_require(path, "the path to write", diag) ||
        !output_file_open(&output, arena, path, diag))
        return false;
    corpus_write(corpus, output.stream);
    return output_file_commit(&output, diag);
}

bool lsratune_write_lir(const char *path, const LsratuneMethod *const *methods, size_t count,
                        LsratuneError *error)
{
    PublicCall call;
    call_begin(&call);
    Arena arena = {0};
    Corpus corpus = {0};
    bool is_written = gather(&arena, methods, count, &corpus, &call.diag) &&
                      write_file(&arena, path, &corpus, &call.diag);
    arena_free(&arena);
    return call_end(&call, is_written, error);
}
