/* The link that friends join by, and its QR code. */
#pragma once

#include "client/canvas/canvas.h"
#include "client/canvas/rect.h"
#include "protocol/messages/social.h"

void invitation_card_draw(Canvas *canvas, Rect area, const Invitation *invitation);
