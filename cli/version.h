/* version.h: what --version prints. */
#ifndef CLI_VERSION_H
#define CLI_VERSION_H

/* The first line is "lsratune VERSION", which packaging reads. */
void print_version(void);
#endif
