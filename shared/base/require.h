/* Assertions for our own bugs, live in every build. Never use one on a peer's or a file's data. */
#pragma once

#define REQUIRE(condition) ((condition) ? (void)0 : require_fail(#condition, __FILE__, __LINE__))

_Noreturn void require_fail(const char *condition, const char *file, int line);
