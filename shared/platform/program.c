#include "shared/platform/program.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/platform/help.h"
#include "shared/platform/log.h"
#include "shared/platform/path.h"
#include "shared/platform/process.h"
#include "shared/platform/suggestion.h"

enum { OPTION_NAME_BYTES = 64 };

typedef struct {
    const Program *program;
    char **next;
    char **end;
    void *settings;
    Arguments *arguments;
} Parser;

const Option *program_find_option(const Program *program, const char *name)
{
    char dashed[OPTION_NAME_BYTES];
    text_copy(dashed, sizeof dashed, name);
    for (char *c = strchr(dashed, '_'); c != NULL; c = strchr(c, '_')) {
        *c = '-';
    }
    for (int i = 0; i < program->option_count; i++) {
        const Option *option = &program->options[i];
        if (option->type != OPTION_HEADING && text_equal_ignoring_case(option->name, dashed)) {
            return option;
        }
    }
    return NULL;
}

const char *program_nearest_option(const Program *program, const char *name)
{
    Suggestion suggestion = suggestion_for(name);
    for (int i = 0; i < program->option_count; i++) {
        if (program->options[i].type != OPTION_HEADING) {
            suggestion_consider(&suggestion, program->options[i].name);
        }
    }
    return suggestion.best;
}

bool program_was_given(const Program *program, const Arguments *arguments, const char *name)
{
    const Option *option = program_find_option(program, name);
    REQUIRE(option != NULL);
    return arguments->given[option - program->options];
}

static bool refuse_unknown_flag(const Program *program, const char *flag, Error *error)
{
    const char *nearest = program_nearest_option(program, flag + strspn(flag, "-"));
    if (nearest == NULL) {
        return error_set(error, "unknown option '%s'", flag);
    }
    return error_set(error, "unknown option '%s'; did you mean --%s?", flag, nearest);
}

static const Option *find_flag(const Program *program, const char *flag)
{
    return strncmp(flag, "--", 2) == 0 ? program_find_option(program, flag + 2) : NULL;
}

static bool take_flag(Parser *parser, const char *argument, Error *error)
{
    /* An error quotes only the name, because what follows `=` may be a password. */
    const size_t name_length = strcspn(argument, "=");
    char flag[OPTION_NAME_BYTES];
    text_clean(flag, sizeof flag, argument, name_length);
    const Option *option = find_flag(parser->program, flag);
    if (option == NULL) {
        return refuse_unknown_flag(parser->program, flag, error);
    }
    const char *value = "yes";
    if (argument[name_length] == '=') {
        value = argument + name_length + 1;
    } else if (option->type != OPTION_SWITCH) {
        if (parser->next == parser->end || find_flag(parser->program, *parser->next) != NULL) {
            return error_set(error, "--%s needs a value: %s", option->name, option->value_name);
        }
        value = *parser->next++;
    }
    if (!option_set(option, parser->settings, value, error)) {
        return error_set(error, "--%s: %s", option->name, error->text);
    }
    parser->arguments->given[option - parser->program->options] = true;
    return true;
}

static bool take_operand(Parser *parser, const char *argument, Error *error)
{
    Arguments *arguments = parser->arguments;
    if (arguments->operand_count == parser->program->operands_max) {
        return error_set(error, "unexpected argument '%s'", argument);
    }
    arguments->operands[arguments->operand_count++] = argument;
    return true;
}

static bool take_rest(Parser *parser, Error *error)
{
    if (parser->program->passes_rest) {
        parser->arguments->rest = parser->next;
        parser->arguments->rest_count = (int)(parser->end - parser->next);
        parser->next = parser->end;
    }
    while (parser->next < parser->end) {
        if (!take_operand(parser, *parser->next++, error)) {
            return false;
        }
    }
    return true;
}

static bool take_argument(Parser *parser, Error *error)
{
    const char *argument = *parser->next++;
    if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
        parser->arguments->wants_help = true;
    } else if (strcmp(argument, "--help=man") == 0) {
        parser->arguments->wants_manual = true;
    } else if (strcmp(argument, "--version") == 0) {
        parser->arguments->wants_version = true;
    } else if (strcmp(argument, "--") == 0) {
        return take_rest(parser, error);
    } else if (argument[0] == '-' && argument[1] != '\0') {
        return take_flag(parser, argument, error);
    } else if (parser->program->operands_max > 1) {
        /* Several operands are the words of a command, which may start with dashes. */
        parser->next--;
        return take_rest(parser, error);
    } else {
        return take_operand(parser, argument, error);
    }
    return true;
}

bool program_parse(const Program *program, int argc, char **argv, void *settings,
                   Arguments *arguments, Error *error)
{
    REQUIRE(program->option_count <= PROGRAM_OPTIONS_MAX);
    REQUIRE(program->operands_max <= PROGRAM_OPERANDS_MAX);
    *arguments = (Arguments){0};
    Parser parser = {program, argv + 1, argv + argc, settings, arguments};
    while (parser.next < parser.end) {
        if (!take_argument(&parser, error)) {
            return false;
        }
    }
    return true;
}

int program_refuse(const Program *program, const char *format, ...)
{
    char reason[LOG_LINE_BYTES];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(reason, sizeof reason, format, values);
    va_end(values);
    log_error("%s (see %s --help)", reason, program->name);
    return EXIT_USAGE;
}

static const char *given_path(const Option *option, const void *settings)
{
    return option->type == OPTION_TEXT && option_is_path(option)
               ? *(const char *const *)option_value(option, settings)
               : NULL;
}

static bool check_files_differ(const Program *program, const void *settings, Error *error)
{
    const Option *end = program->options + program->option_count;
    for (const Option *first = program->options; first < end; first++) {
        const char *path = given_path(first, settings);
        for (const Option *second = first + 1; path != NULL && second < end; second++) {
            const char *other = given_path(second, settings);
            if (other != NULL && path_is_same_file(path, other)) {
                return error_set(error,
                                 "--%s and --%s name the same file, so writing one would overwrite "
                                 "the other: %s",
                                 first->name, second->name, path);
            }
        }
    }
    return true;
}

int program_start(const Program *program, int argc, char **argv, void *settings,
                  Arguments *arguments)
{
    process_secure_streams();
    log_set_program(program->name);
    Error error;
    if (!program_parse(program, argc, argv, settings, arguments, &error)) {
        return program_refuse(program, "%s", error.text);
    }
    if (arguments->wants_help) {
        help_print(program, stdout);
    } else if (arguments->wants_manual) {
        help_print_manual(program, stdout);
    } else if (arguments->wants_version) {
        printf("%s %s\n", program->name, SIGHTLINE_VERSION);
    } else if (!program->sorts_own_files && !check_files_differ(program, settings, &error)) {
        return program_refuse(program, "%s", error.text);
    } else {
        return PROGRAM_CONTINUE;
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
