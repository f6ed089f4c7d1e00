/* The browser client, which the build puts inside the server. */
#pragma once

#include <stdint.h>

typedef struct {
    const uint8_t *start;
    const uint8_t *end;
} PageBytes;

typedef struct {
    const char *name;
    PageBytes plain;
    PageBytes gzipped;
} PageFile;

/* It ends at a file with no name. A build with no page has nothing else. */
extern const PageFile page_files[];

/* A hash of them all. Every file but index.html is served from a folder of this name. */
extern const char page_build[];
