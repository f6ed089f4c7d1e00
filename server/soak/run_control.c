#include "server/soak/run_control.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "shared/base/memory.h"

static const int crash_signals[] = {SIGABRT, SIGSEGV, SIGFPE};
static struct sigaction earlier_actions[COUNT_OF(crash_signals)];
/* Printed if this thread aborts or faults. */
static _Thread_local const char *repeat_command;
static atomic_bool signalled;
static uint64_t deadline_ns = UINT64_MAX;

static void on_stop_signal(int number)
{
    (void)number;
    signalled = true;
}

static bool write_text(const char *text)
{
    return write(STDERR_FILENO, text, strlen(text)) > 0;
}

/* On return the crash happens again, and meets whoever handled it before, such as a sanitizer. */
static void on_crash(int number)
{
    if (repeat_command && write_text("The run crashed. Repeat with: ") &&
        write_text(repeat_command)) {
        write_text("\n");
    }
    for (int i = 0; i < COUNT_OF(crash_signals); i++) {
        if (crash_signals[i] == number) {
            sigaction(number, &earlier_actions[i], NULL);
        }
    }
}

void run_control_begin(double budget_s)
{
    deadline_ns = budget_s > 0 ? uv_hrtime() + (uint64_t)(budget_s * 1e9) : UINT64_MAX;
    struct sigaction stop = {.sa_handler = on_stop_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    struct sigaction crash = {.sa_handler = on_crash};
    for (int i = 0; i < COUNT_OF(crash_signals); i++) {
        sigaction(crash_signals[i], &crash, &earlier_actions[i]);
    }
}

const char *run_control_stop_cause(void)
{
    if (signalled) {
        return "signal";
    }
    return uv_hrtime() >= deadline_ns ? "budget" : NULL;
}

void run_control_set_repeat_command(const char *command)
{
    repeat_command = command;
}
