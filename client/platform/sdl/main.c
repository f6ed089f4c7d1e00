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

static int fail(const Error *error)
{
    log_error("%s", error->text);
    return EXIT_FAILURE;
}

static void run_frames(ClientProgram *client)
{
    FrameCap cap = {0};
    SdlEvents events = {0};
    while (!client_has_quit(client)) {
        PlatformEvent event;
        while (!client_has_quit(client) && sdl_events_poll(&events, &event)) {
            client_handle_event(client, &event);
        }
        if (client_frame(client, uv_hrtime(), !window_is_minimised())) {
            SDL_RenderPresent(window_renderer());
        }
        SDL_Delay(frame_cap_wait_ms(&cap, uv_hrtime(), window_refresh_hz()));
    }
    sdl_events_release(&events);
}

static int run_client(const Options *options, Canvas *canvas)
{
    LaunchOptions launch = options->launch;
    launch.unattended = launch.autopilot || launch.frames > 0 || window_is_invisible();
    ClientProgram *client = client_create(&launch, canvas, uv_hrtime());
    run_frames(client);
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
    int status = canvas != NULL ? run_client(options, canvas) : fail(&error);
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
