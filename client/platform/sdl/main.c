/* The desktop program: reads the command line, opens a window, and runs the client's frames. */
#include "client/platform/sdl/graphics.h"
#include <stdlib.h>

#include <uv.h>

#include "client/client.h"
#include "client/platform/sdl/events.h"
#include "client/platform/sdl/frame_cap.h"
#include "client/platform/sdl/server_list.h"
#include "client/platform/sdl/storage.h"
#include "client/platform/sdl/window.h"
#include "shared/platform/file.h"
#include "shared/platform/log.h"

/* With nothing to show, a fast display is no reason to look for input or snapshots more often. */
enum { UNSEEN_HZ = 60 };

static int fail(const Error *error)
{
    log_error("%s", error->text);
    return EXIT_FAILURE;
}

static void run_frames(ClientProgram *client, const Graphics *graphics, bool verbose)
{
    uint64_t frames = 0;
    uint64_t busy_ns = 0;
    FrameCap cap = {0};
    SdlEvents events = {0};
    while (!client_has_quit(client)) {
        PlatformEvent event;
        while (!client_has_quit(client) && sdl_events_poll(&events, &event)) {
            client_handle_event(client, &event);
        }
        const uint64_t start_ns = uv_hrtime();
        const bool drew = client_frame(client, start_ns, !window_is_minimised());
        if (drew) {
            busy_ns += uv_hrtime() - start_ns;
            frames++;
            SDL_RenderPresent(window_renderer());
        }
        SDL_Delay(frame_cap_wait_ms(&cap, uv_hrtime(), drew ? window_refresh_hz() : UNSEEN_HZ));
    }
    sdl_events_release(&events);
    if (verbose && frames > 0) {
        const double drawing_ms = (double)graphics_drawing_ns(graphics) / 1e6;
        log_info("frames took %.3f ms each, and %.3f ms more to draw",
                 ((double)busy_ns / 1e6 - drawing_ms) / (double)frames,
                 drawing_ms / (double)frames);
    }
}

static int run_client(const Options *options, const Graphics *graphics, Canvas *canvas)
{
    LaunchOptions launch = options->launch;
    launch.unattended = launch.autopilot || launch.frames > 0 || window_is_invisible();
    ClientProgram *client = client_create(&launch, canvas, uv_hrtime());
    run_frames(client, graphics, launch.verbose);
    int status = client_exit_status(client);
    if (options->screenshot != NULL && status == EXIT_SUCCESS) {
        Error error;
        client_draw(client);
        status = window_save_screenshot(options->screenshot, &error) ? status : fail(&error);
    }
    client_destroy(client);
    return status;
}

static int run_window(const Options *options)
{
    storage_open();
    if (options->font != NULL && !file_exists(options->font)) {
        log_warning("there is no font file %s, so the system's font is used", options->font);
    }
    Error error;
    if (!window_open(options->width, options->height, &error)) {
        return fail(&error);
    }
    Graphics *graphics = graphics_create(window_renderer());
    Canvas *canvas = canvas_create(graphics, options->font, &error);
    int status = canvas != NULL ? run_client(options, graphics, canvas) : fail(&error);
    canvas_destroy(canvas);
    graphics_destroy(graphics);
    window_close();
    return status;
}

int main(int argc, char **argv)
{
    Options options;
    int status = options_read(&options, argc, argv);
    if (status != PROGRAM_CONTINUE) {
        return status;
    }
    return options.list ? server_list_print(&options) : run_window(&options);
}
