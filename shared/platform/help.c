#include "shared/platform/help.h"

#include <ctype.h>
#include <string.h>

#include "shared/base/memory.h"

enum {
    HELP_COLUMN = 26,
    LINE_COLUMNS = 80,
};

static const Option common_options[] = {
    {.type = OPTION_HEADING, .help = "About"},
    {.name = "help", .type = OPTION_SWITCH, .help = "Print the options and exit"},
    {.name = "version", .type = OPTION_SWITCH, .help = "Print the version and exit"},
};

static void print_each(const Program *program, void (*print)(const Option *, FILE *), FILE *out)
{
    for (int i = 0; i < program->option_count; i++) {
        print(&program->options[i], out);
    }
    for (int i = 0; i < COUNT_OF(common_options); i++) {
        print(&common_options[i], out);
    }
}

/* Goes on from `column`, breaking lines between words and indenting them to HELP_COLUMN. */
static void print_wrapped(const char *text, int column, FILE *out)
{
    while (*text != '\0') {
        const int length = (int)strcspn(text, " ");
        if (column + 1 + length >= LINE_COLUMNS) {
            fputc('\n', out);
            column = 0;
        }
        const int gap = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        column += fprintf(out, "%*s%.*s", gap, "", length, text);
        text += length + strspn(text + length, " ");
    }
    fputc('\n', out);
}

static void print_option(const Option *option, FILE *out)
{
    if (option->type == OPTION_HEADING) {
        fprintf(out, "\n%s:\n", option->help);
        return;
    }
    int column = fprintf(out, "  --%s", option->name);
    if (option->value_name != NULL) {
        column += fprintf(out, " %s", option->value_name);
    }
    if (column >= HELP_COLUMN - 1) {
        fputc('\n', out);
        column = 0;
    }
    print_wrapped(option->help, column, out);
}

void help_print(const Program *program, FILE *out)
{
    fprintf(out, "Usage: %s %s\n", program->name, program->usage);
    fprintf(out, "%c%s.\n", toupper((unsigned char)program->summary[0]), program->summary + 1);
    print_each(program, print_option, out);
    if (program->notes != NULL) {
        const bool ends_line = program->notes[strlen(program->notes) - 1] == '\n';
        fprintf(out, "\n%s%s", program->notes, ends_line ? "" : "\n");
    }
}

/* One line of text, which roff must not take for a request or an escape. */
static void print_roff_line(const char *text, size_t length, FILE *out)
{
    if (text[0] == '.' || text[0] == '\'') {
        fputs("\\&", out);
    }
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '-' || text[i] == '\\') {
            fputc('\\', out);
        }
        fputc(text[i] == '\\' ? 'e' : text[i], out);
    }
    fputc('\n', out);
}

static void print_roff(const char *text, FILE *out)
{
    while (*text != '\0') {
        const size_t length = strcspn(text, "\n");
        if (length == 0) {
            fputs(".PP\n", out);
        } else {
            print_roff_line(text, length, out);
        }
        text += length + (text[length] == '\n');
    }
}

static void print_roff_option(const Option *option, FILE *out)
{
    if (option->type == OPTION_HEADING) {
        fputs(".SS ", out);
    } else {
        char tag[LINE_COLUMNS];
        (void)snprintf(tag, sizeof tag, "--%s %s", option->name,
                       option->value_name != NULL ? option->value_name : "");
        fputs(".TP\n.B ", out);
        print_roff(tag, out);
    }
    print_roff(option->help, out);
}

void help_print_manual(const Program *program, FILE *out)
{
    fprintf(out, ".TH %s 6 \"\" \"Sightline %s\" Games\n", program->name, SIGHTLINE_VERSION);
    fprintf(out, ".SH NAME\n%s \\- ", program->name);
    print_roff(program->summary, out);
    fprintf(out, ".SH SYNOPSIS\n.B %s\n", program->name);
    print_roff(program->usage, out);
    fputs(".SH OPTIONS\n", out);
    print_each(program, print_roff_option, out);
    if (program->notes != NULL) {
        fputs(".SH NOTES\n", out);
        print_roff(program->notes, out);
    }
    fputs(
        ".SH EXIT STATUS\n0 for success, 1 for a failure or a bad file, and 2 for a wrong command "
        "line.\n.SH SEE ALSO\n.BR sightline (6),\n.BR sightline\\-server (6),\n"
        ".BR sightline\\-soak (6)\n",
        out);
}
