/* target_files.h: the files of configs/targets/, which make/library.mk compiles in. */
#ifndef LIBRARY_TARGET_FILES_H
#define LIBRARY_TARGET_FILES_H

typedef struct {
    const char *name; /* NULL after the last */
    const char *text;
} TargetFile;

extern const TargetFile target_files[];
#endif
