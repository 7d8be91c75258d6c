#include "lsra/candidate_text.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

#include "base/text.h"
#include "lsra/alphabet.h"
#include "lsra/scan/features.h"

__attribute__((format(printf, 2, 3))) static void append(CandidateText *out, const char *format,
                                                         ...)
{
    size_t used = strlen(out->text);
    if (used > 0)
        out->text[used++] = ',';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->text + used, sizeof out->text - used, format, arguments);
    va_end(arguments);
}

static void append_genes(CandidateText *out, const Candidate *candidate)
{
    for (Option option = 0; option < OPTION_COUNT; option++) {
        if ((candidate->toggles >> option & 1) != 0)
            append(out, "%s=%s", option_name(option),
                   option_is_on(candidate, option) ? "on" : "off");
    }
    for (Threshold threshold = 0; threshold < THRESHOLD_COUNT; threshold++) {
        if (candidate->numbers[threshold] != 0)
            append(out, "%s=%.7g", threshold_name(threshold),
                   number_decimal(candidate->numbers[threshold]));
    }
    /* Another evaluator's orderings may be longer than the allocator's. */
    uint8_t end = candidate->ordering.length <= MAX_LETTERS ? candidate->ordering.length : 0;
    for (uint8_t letter = HEURISTIC_COUNT; letter < end; letter++) {
        for (size_t feature = 0; feature < feature_count(); feature++) {
            Number weight = candidate->numbers[weight_index(letter, feature)];
            if (weight != 0)
                append(out, "%c.%s=%.7g", 'A' + letter, feature_name(feature).text,
                       number_decimal(weight));
        }
    }
}

CandidateText candidate_text(const Candidate *candidate)
{
    CandidateText out;
    snprintf(out.text, sizeof out.text, "%s", ordering_text(&candidate->ordering).letters);
    append_genes(&out, candidate);
    return out;
}

CandidateText candidate_options_text(const Candidate *candidate)
{
    CandidateText out;
    out.text[0] = '\0';
    append_genes(&out, candidate);
    return out;
}

/* The node's key is a letter, a dot and a feature. */
static bool read_weight(Setting node, Candidate *candidate, Diag *diag)
{
    int letter = toupper((unsigned char)node.key[0]) - 'A';
    if (letter < HEURISTIC_COUNT || letter >= candidate->ordering.length ||
        candidate->ordering.length > MAX_LETTERS) {
        diag_error(diag, node.position, "'%s' is not a weight of a letter after Q in the ordering",
                   node.key);
        diag_help(diag, "write the ordering first, as in RABCDEFGHIJKLMNOPQ,R.eviction=1");
        return false;
    }
    node.key += strlen("R.");
    size_t feature = 0;
    return feature_find(&node, &feature, diag) &&
           weight_read(&node, &candidate->numbers[weight_index((uint8_t)letter, feature)], diag);
}

/* `named` has the names that have been set so far. */
static bool parse_setting(Arena *arena, const char *text, SourcePosition position, TextList *named,
                          Candidate *candidate, Diag *diag)
{
    char *value = arena_string(arena, text);
    const char *name = strsep(&value, "=");
    for (size_t i = 0; i < named->count; i++) {
        if (strcasecmp(named->items[i], name) == 0) {
            diag_error(diag, position, "the option %s is repeated", name);
            diag_help(diag, "keep one of the two");
            return false;
        }
    }
    ARRAY_PUSH(arena, named, name);
    Setting node = {
        .key = name, .key_position = position, .position = position, .text = value ? value : ""};
    bool is_weight = name[0] != '\0' && name[1] == '.';
    if (is_weight ? read_weight(node, candidate, diag) : option_read(&node, candidate, diag))
        return true;
    if (value == NULL && !is_weight && option_find(name, position, &(Option){0}, &(Diag){0}))
        diag_help(diag, "write %s=on or %s=off", name, name);
    return false;
}

bool option_parse_each(TextList settings, Candidate *candidate, Diag *diag)
{
    Arena arena = {0};
    TextList named = {0};
    bool parsed = true;
    for (size_t i = 0; parsed && i < settings.count; i++)
        parsed = parse_setting(&arena, settings.items[i], NO_POSITION, &named, candidate, diag);
    arena_free(&arena);
    return parsed;
}

bool candidate_parse(const char *text, size_t letter_count, SourcePosition position,
                     Candidate *candidate, Diag *diag)
{
    Arena arena = {0};
    TextList named = {0};
    char *rest = arena_string(&arena, text);
    const char *letters = text_trim(strsep(&rest, ","));
    bool parsed = ordering_parse(letters, letter_count, position, &candidate->ordering, diag);
    while (parsed && rest != NULL)
        parsed =
            parse_setting(&arena, text_trim(strsep(&rest, ",")), position, &named, candidate, diag);
    arena_free(&arena);
    return parsed;
}

bool candidate_parse_any(const char *text, SourcePosition position, Candidate *candidate,
                         Diag *diag)
{
    /* A letter after Q is taken for a slip, unless the ordering is long enough to hold it. */
    size_t length = strcspn(text, ",");
    size_t count = HEURISTIC_COUNT;
    for (size_t i = 0; i < length; i++) {
        int letter = toupper((unsigned char)text[i]) - 'A';
        if (letter >= (int)count && letter < MAX_LETTERS && letter < (int)length)
            count = (size_t)letter + 1;
    }
    return candidate_parse(text, count, position, candidate, diag);
}
