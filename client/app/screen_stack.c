#include "client/app/screen_stack.h"

#include <stdlib.h>

#include "shared/base/memory.h"

void *screen_stack_push(ScreenStack *stack, const ScreenKind *kind)
{
    Screen *screen = NEW(Screen);
    screen->kind = kind;
    screen->state = kind->state_size > 0 ? memory_alloc(1, kind->state_size) : NULL;
    screen->below = stack->top;
    stack->top = screen;
    stack->depth++;
    stack->changed = true;
    return screen->state;
}

void screen_stack_pop(ScreenStack *stack)
{
    Screen *screen = stack->top;
    stack->top = screen->below;
    stack->depth--;
    screen->below = stack->closed;
    stack->closed = screen;
    stack->changed = true;
}

void screen_stack_pop_to(ScreenStack *stack, int depth)
{
    while (stack->depth > depth) {
        screen_stack_pop(stack);
    }
}

Screen *screen_stack_scene(const ScreenStack *stack)
{
    Screen *screen = stack->top;
    while (screen != NULL && !screen->kind->is_scene) {
        screen = screen->below;
    }
    return screen;
}

bool screen_stack_sweep(ScreenStack *stack, App *app)
{
    while (stack->closed != NULL) {
        Screen *screen = stack->closed;
        stack->closed = screen->below;
        if (screen->kind->release != NULL) {
            screen->kind->release(app, screen->state);
        }
        free(screen->state);
        free(screen);
    }
    bool changed = stack->changed;
    stack->changed = false;
    return changed;
}
