#include "client/app/settings.h"

#include <uv.h>

#include "client/render/world_renderer.h"
#include "shared/base/text.h"
#include "shared/game/map/catalogue.h"

Settings settings_defaults(void)
{
    Settings settings = {
        .name = "Player",
        .volume_percent = 70,
        .quality = QUALITY_AUTO,
        .shake = true,
        .hints = true,
        .keyboard_scheme = SCHEME_MOUSE,
        .aim_assist = true,
        .bindings = bindings_defaults(),
        .host_mode = "heist",
        .host_map = CATALOGUE_DEFAULT_MAP,
        .host_bots = 4,
        .host_skill = "normal",
    };
    uv_passwd_t account;
    if (uv_os_get_passwd(&account) == 0) {
        text_copy(settings.name, sizeof settings.name, account.username);
        uv_os_free_passwd(&account);
    }
    return settings;
}
