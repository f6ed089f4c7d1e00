/* The files that a program uses, so that it writes no output over any of them. Zero is empty. */
#pragma once

#include "shared/platform/file.h"

typedef struct {
    char *path;
    const char *role;
} UsedFile;

typedef struct {
    UsedFile *files;
    int count;
    int capacity;
} FileSet;

/* The role is borrowed, and reads like "the config file". A NULL or empty path adds nothing. */
void file_set_add(FileSet *set, const char *role, const char *path);

/* Adds it, unless it is a file of the set under any name. Devices and pipes may be shared. */
bool file_set_add_output(FileSet *set, const char *role, const char *path, Error *error);

void file_set_release(FileSet *set);
