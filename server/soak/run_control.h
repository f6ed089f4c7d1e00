/* What ends a soak from outside: SIGINT, SIGTERM, --budget and a crash. */
#pragma once

/* Call it once, before any run. It handles signals and starts the budget, of which 0 is none. */
void run_control_begin(double budget_s);

/* "signal", "budget", or NULL to go on. Safe on any thread. */
const char *run_control_stop_cause(void);

/* What to print if this thread crashes, or NULL. It is borrowed. */
void run_control_set_repeat_command(const char *command);
