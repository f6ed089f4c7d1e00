#include "server/app/signals.h"

#include <signal.h>
#include <stdbool.h>

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    uv_stop(handle->loop);
}

static void watch(uv_signal_t *handle, uv_loop_t *loop, int number)
{
    uv_signal_init(loop, handle);
    uv_signal_start(handle, on_signal, number);
}

void signals_watch(Signals *signals, uv_loop_t *loop)
{
    /* In the background, a read of the terminal then fails instead of freezing the match. */
    (void)signal(SIGTTIN, SIG_IGN);
    (void)signal(SIGTTOU, SIG_IGN);
    /* Likewise, a write past a limit on file size. */
    (void)signal(SIGXFSZ, SIG_IGN);

    watch(&signals->interrupt, loop, SIGINT);
    watch(&signals->terminate, loop, SIGTERM);
    const bool under_nohup = signal(SIGHUP, SIG_IGN) == SIG_IGN;
    uv_signal_init(loop, &signals->hang_up);
    if (!under_nohup) {
        uv_signal_start(&signals->hang_up, on_signal, SIGHUP);
    }
}

void signals_on_hang_up(Signals *signals, uv_signal_cb callback, void *context)
{
    signals->hang_up.data = context;
    uv_signal_start(&signals->hang_up, callback, SIGHUP);
}

void signals_ignore_terminate(Signals *signals)
{
    uv_signal_stop(&signals->terminate);
    (void)signal(SIGTERM, SIG_IGN);
}
