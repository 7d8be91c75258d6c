/* infer.c: the shortest regex that tells some words from others.
 *
 *     cc infer.c -o infer $(pkg-config --cflags --libs lsratune)
 */
#include <lsratune.h>
#include <stdio.h>

int main(void)
{
    const char *const accepted[] = {"10", "101", "100", "1010", "1011", "1000", "1001"};
    const char *const rejected[] = {"", "0", "1", "00", "11", "010"};
    LsratuneExamples examples = {accepted, 7, rejected, 6};
    LsratuneError error;
    LsratuneInference *answer = lsratune_infer(&examples, NULL, &error);
    if (answer == NULL) {
        fprintf(stderr, "infer: %s: %s\n", error.message, error.help);
        return 1;
    }
    printf("%s: %s\n", answer->status, answer->regex != NULL ? answer->regex : "no regex");
    lsratune_inference_free(answer);
    return 0;
}
