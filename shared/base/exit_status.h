/* The exit status that C has no name for. */
#pragma once

enum { EXIT_USAGE = 2 /* A wrong command line. */ };
