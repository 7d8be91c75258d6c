#include "interop/project/shell_words.h"

#include <string.h>

#define BLANKS " \t\r\n"
#define ESCAPED_IN_DOUBLE_QUOTES "\"\\$`\n"

/* `quote` is the one that is open, or NUL. */
static bool starts_escape(const char *text, char quote)
{
    if (text[0] != '\\' || text[1] == '\0' || quote == '\'')
        return false;
    return quote == '\0' || strchr(ESCAPED_IN_DOUBLE_QUOTES, text[1]) != NULL;
}

/* Copies one word to `word`. Returns where it ends in the text, or NULL if within a quote. */
static const char *read_word(const char *text, char *word)
{
    char quote = '\0';
    for (; *text != '\0' && (quote != '\0' || strchr(BLANKS, *text) == NULL); text++) {
        if (starts_escape(text, quote)) {
            text++;
            if (*text != '\n')
                *word++ = *text;
        } else if (*text == quote) {
            quote = '\0';
        } else if (quote == '\0' && (*text == '\'' || *text == '"')) {
            quote = *text;
        } else {
            *word++ = *text;
        }
    }
    return quote == '\0' ? text : NULL;
}

static const char *read_windows_word(const char *text, char *word)
{
    bool is_quoted = false;
    while (*text != '\0' && (is_quoted || strchr(BLANKS, *text) == NULL)) {
        size_t backslashes = strspn(text, "\\");
        if (text[backslashes] != '"') {
            size_t length = backslashes > 0 ? backslashes : 1;
            word = mempcpy(word, text, length);
            text += length;
            continue;
        }
        word = mempcpy(word, text, backslashes / 2);
        text += backslashes + 1;
        if (backslashes % 2 == 1)
            *word++ = '"';
        else if (is_quoted && *text == '"')
            *word++ = *text++;
        else
            is_quoted = !is_quoted;
    }
    return is_quoted ? NULL : text;
}

static const char *skip_blanks(const char *text)
{
    for (;;) {
        text += strspn(text, BLANKS);
        if (text[0] != '\\' || text[1] != '\n')
            return text;
        text += 2;
    }
}

typedef const char *WordReader(const char *text, char *word);

static bool split(Arena *arena, const char *text, WordReader *read, TextList *words)
{
    /* No word is longer than its text, and the blank after it makes room for its terminator. */
    char *word = ARENA_NEW(arena, char, strlen(text) + 1);
    for (text = skip_blanks(text); *text != '\0'; text = skip_blanks(text)) {
        text = read(text, word);
        if (text == NULL)
            return false;
        ARRAY_PUSH(arena, words, word);
        word += strlen(word) + 1;
    }
    return true;
}

bool shell_words_split(Arena *arena, const char *text, TextList *words)
{
    return split(arena, text, read_word, words);
}

bool shell_words_split_as_windows(Arena *arena, const char *text, TextList *words)
{
    return split(arena, text, read_windows_word, words);
}
