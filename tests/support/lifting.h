/* lifting.h: importing .NET listings, and looking into the methods that come of them. */
#ifndef TESTS_SUPPORT_LIFTING_H
#define TESTS_SUPPORT_LIFTING_H
#include "base/ordering.h"
#include "ir/corpus.h"
#include "tests/support/testing.h"

#define LINUX_LISTING "tests/data/dotnet/linux.asm"
#define WINDOWS_LISTING "tests/data/dotnet/windows.asm"

bool try_lifting(Test *test, const char *path, Corpus *corpus);
Corpus lift_file(Test *test, const char *path);

/* One method, as a JIT for the processor would print it. " | " parts the lines of its code. */
Corpus lift_code_or_skip(Test *test, const char *processor, const char *signature,
                         const char *prolog, const char *body);
const Method *lift_code(Test *test, const char *processor, const char *signature,
                        const char *prolog, const char *body);

/* The one whose source name is "TYPE:NAME". */
const Method *lifted_method(const Corpus *corpus, const char *name);

/* The first with the opcode, the block that it is in, and how many there are. */
const Instruction *lifted_instruction(const Method *method, const char *opcode);
const Block *lifted_block(const Method *method, const char *opcode);
size_t lifted_count(const Method *method, const char *opcode);

/* The registers that an instruction's uses or definitions are fixed to, as in "rsi rdi". */
const char *fixed_uses(Test *test, const Method *method, const char *opcode);
const char *fixed_definitions(Test *test, const Method *method, const char *opcode);
const char *parameter_registers(Test *test, const Method *method);
const char *register_names(Test *test, const Method *method, RegSet registers);

/* Fails unless the checker passes the allocation. */
double checked_score(Test *test, const Method *method, Ordering ordering);
double default_score(Test *test, const Method *method);
#endif
