#include "client/ui/toast.h"

#include "client/ui/placard.h"
#include "shared/base/text.h"

#define SHOWN_S 6.0F
#define FADE_S 0.4F

void toast_show(Toast *toast, const char *text)
{
    text_copy(toast->text, sizeof toast->text, text);
    toast->left_s = SHOWN_S;
}

void toast_hide(Toast *toast)
{
    toast->left_s = 0;
}

void toast_update(Toast *toast, float elapsed_s)
{
    toast->left_s = maxf(toast->left_s - elapsed_s, 0);
}

void toast_draw(const Toast *toast, Canvas *canvas)
{
    if (toast->left_s > 0) {
        canvas_set_opacity(canvas, minf(toast->left_s / FADE_S, 1));
        placard_draw(canvas, 104, toast->text, PLACARD_NO_PROGRESS);
        canvas_set_opacity(canvas, 1);
    }
}
