/* A text file as an editor saved it, read as plain UTF-8. */
#pragma once

#include "shared/platform/file.h"

/* Like file_read, but drops a byte-order mark, converts UTF-16, and ends every line with '\n'
 * alone. Text in any other encoding is refused, with an error that starts FILE:LINE. */
bool text_file_read(const char *path, size_t size_max, FileData *text, Error *error);

/* UTF-8 text in the encoding of a file whose bytes are `raw`, to be written into it. */
FileData text_file_encode(const FileData *raw, const char *text);

/* What follows a leading byte-order mark. Files that were joined together keep theirs. */
char *text_file_skip_mark(char *text);

/* Ends the line at `*rest`, returns it and moves `*rest` to the next. NULL after the last. */
char *text_file_next_line(char **rest);
