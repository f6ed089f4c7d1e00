/* "Did you mean": the nearest of several names to one that was not found. */
#pragma once

typedef struct {
    const char *wanted;
    const char *best; /* NULL while no name is close enough to be worth suggesting. */
    int distance;
} Suggestion;

Suggestion suggestion_for(const char *wanted);

/* The name is borrowed. Of equally near names, the first is kept. */
void suggestion_consider(Suggestion *suggestion, const char *name);
