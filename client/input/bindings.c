#include "client/input/bindings.h"
#include "shared/base/memory.h"

/* clang-format off */
#define KEY(NAME) {CONTROL_KEY, KEY_##NAME}
#define MOUSE(NAME) {CONTROL_MOUSE_BUTTON, MOUSE_##NAME}
#define WHEEL(way) {CONTROL_WHEEL, way}
#define PAD(NAME) {CONTROL_PAD_BUTTON, PAD_##NAME}
#define PLUS(NAME) {CONTROL_PAD_AXIS_PLUS, PAD_##NAME}
#define MINUS(NAME) {CONTROL_PAD_AXIS_MINUS, PAD_##NAME}

static const Control standard[ACTION_COUNT][SCHEME_COUNT] = {
    /*                        Mouse          Classic        Gamepad */
    [ACTION_MOVE_UP] =      {KEY(W),        {0},           MINUS(LEFT_Y)},
    [ACTION_MOVE_DOWN] =    {KEY(S),        {0},           PLUS(LEFT_Y)},
    [ACTION_MOVE_LEFT] =    {KEY(A),        {0},           MINUS(LEFT_X)},
    [ACTION_MOVE_RIGHT] =   {KEY(D),        {0},           PLUS(LEFT_X)},
    [ACTION_FORWARD] =      {{0},           KEY(UP),       {0}},
    [ACTION_BACKWARD] =     {{0},           KEY(DOWN),     {0}},
    [ACTION_TURN_LEFT] =    {{0},           KEY(LEFT),     {0}},
    [ACTION_TURN_RIGHT] =   {{0},           KEY(RIGHT),    {0}},
    [ACTION_AIM_UP] =       {{0},           {0},           MINUS(RIGHT_Y)},
    [ACTION_AIM_DOWN] =     {{0},           {0},           PLUS(RIGHT_Y)},
    [ACTION_AIM_LEFT] =     {{0},           {0},           MINUS(RIGHT_X)},
    [ACTION_AIM_RIGHT] =    {{0},           {0},           PLUS(RIGHT_X)},
    [ACTION_SNEAK] =        {KEY(LEFT_SHIFT), KEY(LEFT_SHIFT), PAD(LEFT_STICK)},
    [ACTION_BLASTER] =      {MOUSE(LEFT),   KEY(SPACE),    {0}},
    [ACTION_SWORD] =        {MOUSE(RIGHT),  KEY(D),        {0}},
    [ACTION_GRENADE] =      {KEY(Q),        KEY(Q),        {0}},
    [ACTION_DECOY] =        {KEY(E),        KEY(E),        {0}},
    [ACTION_USE] =          {KEY(SPACE),    KEY(A),        {0}},
    [ACTION_THROW_HIGHER] = {WHEEL(1),      KEY(W),        PAD(UP)},
    [ACTION_THROW_LOWER] =  {WHEEL(-1),     KEY(S),        PAD(DOWN)},
    [ACTION_THROW_HARDER] = {KEY(X),        KEY(X),        PAD(RIGHT)},
    [ACTION_THROW_SOFTER] = {KEY(Z),        KEY(Z),        PAD(LEFT)},
    [ACTION_PING] =         {KEY(F),        KEY(F),        PAD(A)},
    [ACTION_CHAT] =         {KEY(RETURN),   KEY(RETURN),   {0}},
    [ACTION_TEAM_CHAT] =    {KEY(T),        KEY(T),        {0}},
    [ACTION_SCOREBOARD] =   {KEY(TAB),      KEY(TAB),      PAD(BACK)},
    [ACTION_SWITCH_TEAM] =  {KEY(M),        KEY(M),        PAD(RIGHT_STICK)},
    [ACTION_VOTE_1] =       {KEY(1),        KEY(1),        PAD(X)},
    [ACTION_VOTE_2] =       {KEY(2),        KEY(2),        PAD(Y)},
    [ACTION_VOTE_3] =       {KEY(3),        KEY(3),        PAD(B)},
    [ACTION_NET_GRAPH] =    {KEY(F3),       KEY(F3),       {0}},
    [ACTION_HITBOXES] =     {KEY(F4),       KEY(F4),       {0}},
};

/* For the weapons that have no row above, in their order. */
static const Control spare_keys[] = {
    KEY(R), KEY(G), KEY(C), KEY(V), KEY(B), KEY(H), KEY(N), KEY(Y), KEY(J), KEY(K)};
_Static_assert(WEAPON_DECOY + 1 + COUNT_OF(spare_keys) == WEAPONS_MAX, "a weapon has no key");

static const Control pad_hints[] = {
    [PAD_HINT_RIGHT_TRIGGER] = PLUS(RIGHT_TRIGGER), [PAD_HINT_LEFT_TRIGGER] = PLUS(LEFT_TRIGGER),
    [PAD_HINT_RIGHT_SHOULDER] = PAD(RIGHT_SHOULDER), [PAD_HINT_LEFT_SHOULDER] = PAD(LEFT_SHOULDER)};

/* Only some gamepads have these. */
static const Control spare_buttons[] = {
    PAD(PADDLE_1), PAD(PADDLE_2), PAD(PADDLE_3), PAD(PADDLE_4), PAD(SHARE), PAD(TOUCHPAD)};

static const Control reserved[] = {KEY(UNKNOWN), KEY(ESCAPE), KEY(F11), PAD(START)};
/* clang-format on */

const char *scheme_key(Scheme scheme)
{
    static const char *const keys[SCHEME_COUNT] = {"mouse", "classic", "gamepad"};
    return keys[scheme];
}

const char *scheme_caption(Scheme scheme)
{
    static const char *const captions[SCHEME_COUNT] = {"Keys and mouse", "Classic arrows",
                                                       "Gamepad"};
    return captions[scheme];
}

bool scheme_offers(Scheme scheme, Action action)
{
    return standard[action][scheme].kind != CONTROL_NONE || action_weapon(action) != WEAPON_NONE;
}

bool scheme_accepts(Scheme scheme, Control control)
{
    for (int i = 0; i < COUNT_OF(reserved); i++) {
        if (control_equal(control, reserved[i])) {
            return false;
        }
    }
    return control.kind == CONTROL_NONE || control_is_on_pad(control) == (scheme == SCHEME_GAMEPAD);
}

Bindings bindings_defaults(void)
{
    Bindings bindings;
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        bindings_reset(&bindings, scheme);
    }
    return bindings;
}

void bindings_reset(Bindings *bindings, Scheme scheme)
{
    int spares = 0;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        Control control = standard[action][scheme];
        const WeaponId weapon = action_weapon(action);
        if (weapon != WEAPON_NONE && scheme == SCHEME_GAMEPAD) {
            control = pad_hints[weapon_info(weapon)->pad];
            if (control.kind == CONTROL_NONE && spares < COUNT_OF(spare_buttons)) {
                control = spare_buttons[spares++];
            }
        } else if (weapon != WEAPON_NONE && control.kind == CONTROL_NONE) {
            control = spare_keys[spares++];
        }
        bindings->controls[scheme][action] = control;
    }
}

void bindings_assign(Bindings *bindings, Scheme scheme, Action action, Control control)
{
    Control *controls = bindings->controls[scheme];
    Action holder = bindings_find(bindings, scheme, control);
    if (holder != ACTION_NONE) {
        controls[holder] = controls[action];
    }
    controls[action] = control;
}

Action bindings_find(const Bindings *bindings, Scheme scheme, Control control)
{
    for (Action action = 0; action < ACTION_COUNT && control.kind != CONTROL_NONE; action++) {
        if (control_equal(bindings->controls[scheme][action], control)) {
            return action;
        }
    }
    return ACTION_NONE;
}
