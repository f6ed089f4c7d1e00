/* What cuts a soak short and still leaves a report: SIGINT, SIGTERM and --budget. */
#pragma once

/* A budget of 0 is none. */
void stop_arm(double budget_s);

/* "signal", "budget", or NULL to go on. Safe on any thread. */
const char *stop_cause(void);

/* If this thread aborts or faults, the command is printed as the way to repeat that. Borrowed. */
void stop_note_repeat_command(const char *command);
