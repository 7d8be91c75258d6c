/* json.h: how texts and numbers get into JSON, and how it is written. */
#ifndef BASE_JSON_H
#define BASE_JSON_H
#include <jansson.h>
#include <stdio.h>

/* For every name, path and message: Jansson drops a text that is not UTF-8, and this mends it (see
 * utf8.h). NULL gives null. In json_pack it goes with "o". */
json_t *json_text(const char *text);

/* Null if the number is not finite. */
json_t *json_finite(double number);

/* Indented, with a final newline and with numbers that read back the same. Releases the value. */
void json_write(json_t *value, FILE *stream);
#endif
