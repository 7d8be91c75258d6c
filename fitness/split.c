#include "fitness/split.h"

#include <string.h>
#include <xxhash.h>

/* Changing this function would move sealed methods into training: stored results rely on it. */
SplitPart split_part_of(const char *source_name)
{
    static const SplitPart fifths[] = {SPLIT_TRAIN, SPLIT_TRAIN, SPLIT_TRAIN, SPLIT_HOLDOUT,
                                       SPLIT_SEALED};
    return fifths[XXH3_64bits(source_name, strlen(source_name)) % 5];
}

const char *split_part_name(SplitPart part)
{
    static const char *const names[SPLIT_PART_COUNT] = {"train", "holdout", "sealed"};
    return names[part];
}
