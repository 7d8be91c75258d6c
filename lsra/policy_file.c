#include "lsra/policy_file.h"

#include "base/memory.h"
#include "base/text_stream.h"
#include "lsra/scan/features.h"

static bool read_options(const Setting *node, Candidate *candidate, Diag *diag)
{
    if (!settings_expect(node, SETTING_MAP, diag))
        return false;
    for (size_t i = 0; node != NULL && i < node->children.count; i++) {
        if (!option_read(&node->children.items[i], candidate, diag))
            return false;
    }
    return true;
}

static bool read_ordering(const Setting *node, size_t letter_count, Ordering *out, Diag *diag)
{
    const char *text = NULL;
    return node != NULL && settings_text(node, &text, diag) &&
           ordering_parse(text, letter_count, node->position, out, diag);
}

bool policy_from_settings(const Setting *root, Candidate *out, Alphabet *names, Diag *diag)
{
    static const char *const keys[] = {"ordering", "options", "heuristics"};
    Alphabet alphabet;
    if (!settings_check_keys(root, keys, COUNT_OF(keys), diag) ||
        !alphabet_read_fixed(settings_get(root, "heuristics"), &alphabet, diag))
        return false;
    Candidate policy = alphabet.seed;
    if (!read_ordering(settings_require(root, "ordering", diag), alphabet.letter_count,
                       &policy.ordering, diag) ||
        !read_options(settings_get(root, "options"), &policy, diag))
        return false;
    *out = policy;
    if (names != NULL)
        *names = alphabet;
    return true;
}

bool policy_read(Arena *arena, const char *path, Candidate *out, Alphabet *names, Diag *diag)
{
    const Setting *root = settings_load(arena, path, diag);
    return root != NULL && policy_from_settings(root, out, names, diag);
}

static void write_options(const Candidate *candidate, FILE *stream)
{
    fputs("options:\n", stream);
    for (Option option = 0; option < OPTION_COUNT; option++)
        fprintf(stream, "  %s: %s\n", option_name(option),
                option_is_on(candidate, option) ? "on" : "off");
    for (Threshold threshold = 0; threshold < THRESHOLD_COUNT; threshold++) {
        if (candidate->numbers[threshold] != 0)
            fprintf(stream, "  %s: %.7g\n", threshold_name(threshold),
                    number_decimal(candidate->numbers[threshold]));
    }
}

static void write_cost(const Number *weights, FILE *stream)
{
    fputs(features_weighed(weights) != 0 ? "    cost:\n" : "    cost: {}\n", stream);
    for (size_t feature = 0; feature < feature_count(); feature++) {
        if (weights[feature] != 0)
            fprintf(stream, "      %s: %.7g\n", feature_name(feature).text,
                    number_decimal(weights[feature]));
    }
}

char *policy_text(Arena *arena, const Candidate *candidate, const Alphabet *names)
{
    TextStream text;
    text_stream_open(&text);
    fprintf(text.stream, "ordering: %s\n", ordering_text(&candidate->ordering).letters);
    write_options(candidate, text.stream);
    if (candidate->ordering.length > HEURISTIC_COUNT)
        fputs("heuristics:\n", text.stream);
    for (uint8_t letter = HEURISTIC_COUNT; letter < candidate->ordering.length; letter++) {
        fprintf(text.stream, "  %c:\n", 'A' + letter);
        if (names != NULL && letter < names->letter_count)
            fprintf(text.stream, "    name: '%s'\n", names->names[letter]);
        write_cost(&candidate->numbers[weight_index(letter, 0)], text.stream);
    }
    return text_stream_close(&text, arena);
}
