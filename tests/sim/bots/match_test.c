#include "server/maps/generator/generator.h"
#include "tests/sim/bots/crew.h"

static Map *generated_map(int side, uint64_t seed)
{
    Tuning tuning = tuning_defaults();
    Error error;
    Map *map = map_generate_random(side, seed, MAP_ENEMIES_TO_SUIT, &tuning, &error);
    assert_non_null(map);
    return map;
}

static Crew crew_on(Map *map, ModeId mode)
{
    return crew_start((Scene){.map = map, .tuning = tuning_defaults()}, mode);
}

TEST(names_are_found_in_any_letter_case)
{
    BrainId brain;
    SkillId skill;
    assert_true(brain_by_name("Sprinter", &brain) && brain == BRAIN_SPRINTER);
    assert_true(skill_by_name("HARD", &skill) && skill == SKILL_HARD);
    assert_false(brain_by_name("hard", &brain));
    assert_false(skill_by_name("", &skill));
}

/* Every brain, through every mode, with the map swapped in mid-round. */
static uint64_t hash_of_a_mixed_evening(void)
{
    Crew crew = crew_on(generated_map(48, 1), MODE_HEIST);
    for (BrainId brain = 0; brain < BRAIN_COUNT; brain++) {
        crew_add(&crew, brain, SKILL_NORMAL);
    }
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        Map *old_map = crew.scene.map;
        crew.scene.map = generated_map(mode % 2 ? 20 : 40, mode);
        world_load(crew.scene.world, crew.scene.map, mode);
        map_destroy(old_map);
        int noises = scene_events(&crew.scene, EVENT_NOISE);
        crew_step(&crew, 12 * TICK_HZ);
        assert_true(scene_events(&crew.scene, EVENT_NOISE) >
                    noises + (mode_info(mode)->in_volleys ? BRAIN_COUNT - 1 : 20));
    }
    uint64_t hash = world_hash(crew.scene.world);
    crew_end(&crew);
    return hash;
}

static int assert_told_as_one_by_one(Crew *crew, Viewer viewer)
{
    int happened = 0;
    const Event *events = world_events(crew->scene.world, &happened);
    int count = 0;
    const Event *told = fog_events(crew->fog, viewer, &count);
    int next = 0;
    /* One pass for the viewer's own cosmetic events, and one for the rest. */
    for (int i = 0; i < 2 * happened; i++) {
        Event expected;
        if (!fog_tell(crew->fog, viewer, &events[i % happened], &expected)) {
            continue;
        }
        bool is_own = viewer.seat != SEAT_NONE &&
                      (expected.actor.seat == viewer.seat || expected.subject.seat == viewer.seat);
        if ((is_own && !event_is_vital(expected.kind)) == (i < happened)) {
            assert_true(next < count && told[next].kind == expected.kind &&
                        told[next].actor.id == expected.actor.id &&
                        told[next].subject.id == expected.subject.id);
            next++;
        }
    }
    assert_int_equal(next, count);
    return happened - count;
}

TEST(the_quick_sieve_of_events_drops_none_that_a_player_may_know)
{
    static const ModeId MODES[] = {MODE_HEIST, MODE_DEATHMATCH, MODE_TEAMS};
    for (int i = 0; i < 3; i++) {
        Crew crew = crew_on(generated_map(80, (uint64_t)i), MODES[i]);
        for (int seat = 0; seat < SCENE_SEATS; seat++) {
            crew_add(&crew, (BrainId)(seat % BRAIN_COUNT), SKILL_HARD);
        }
        int withheld = 0;
        for (int tick = 0; tick < 40 * TICK_HZ; tick++) {
            crew_step(&crew, 1);
            crew.scene.event_count = 0;
            fog_update(crew.fog, crew.scene.world);
            for (int seat = SEAT_NONE; seat < SCENE_SEATS; seat++) {
                withheld += assert_told_as_one_by_one(&crew, (Viewer){seat, 0});
            }
        }
        assert_true(withheld > 100);
        crew_end(&crew);
    }
}

TEST(bots_are_deterministic_and_survive_a_change_of_map)
{
    uint64_t first = hash_of_a_mixed_evening();
    assert_true(hash_of_a_mixed_evening() == first);
}

static int heists_won(BrainId brain, int seed_count)
{
    int won = 0;
    for (int seed = 1; seed <= seed_count; seed++) {
        Crew crew = crew_on(generated_map(48, seed), MODE_HEIST);
        for (int i = 0; i < 4; i++) {
            crew_add(&crew, brain, SKILL_NORMAL);
        }
        assert_true(crew_play_until(&crew, EVENT_ROUND_END, 310));
        won += world_round(crew.scene.world)->outcome == OUTCOME_WON;
        crew_end(&crew);
    }
    return won;
}

/* A coarse guard. The rates themselves take a soak of fifty seeds. */
TEST(stealth_wins_more_heists_than_killing)
{
    int stealthy = heists_won(BRAIN_DEFAULT, 5);
    assert_true(stealthy >= 2);
    assert_true(stealthy > heists_won(BRAIN_KILLER, 5));
}

/* Easy bots sit in the even seats, and hard ones in the odd. */
static void count_kills(uint64_t seed, int by_parity[2], int by_weapon[WEAPON_COUNT])
{
    Crew crew = crew_on(generated_map(32, seed), MODE_DEATHMATCH);
    for (int i = 0; i < 8; i++) {
        crew_add(&crew, BRAIN_DEFAULT, i % 2 ? SKILL_HARD : SKILL_EASY);
    }
    assert_true(crew_play_until(&crew, EVENT_ROUND_END, 310));
    for (int i = 0; i < crew.scene.event_count; i++) {
        const Event *event = &crew.scene.events[i];
        if (event->kind == EVENT_DEATH && event->subject.seat != SEAT_NONE &&
            event->actor.seat != SEAT_NONE && event->actor.seat != event->subject.seat) {
            by_parity[event->actor.seat % 2]++;
            by_weapon[event->weapon]++;
        }
    }
    crew_end(&crew);
}

TEST(hard_bots_beat_easy_ones_and_every_weapon_kills)
{
    int by_parity[2] = {0};
    int by_weapon[WEAPON_COUNT] = {0};
    for (uint64_t seed = 1; seed <= 5; seed++) {
        count_kills(seed, by_parity, by_weapon);
    }
    assert_true(by_parity[1] > by_parity[0] * 3 / 2);
    assert_true(by_weapon[WEAPON_BLASTER] > 0 && by_weapon[WEAPON_SWORD] > 0);
    assert_true(by_weapon[WEAPON_GRENADE] > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_found_in_any_letter_case),
        cmocka_unit_test(the_quick_sieve_of_events_drops_none_that_a_player_may_know),
        cmocka_unit_test(bots_are_deterministic_and_survive_a_change_of_map),
        cmocka_unit_test(stealth_wins_more_heists_than_killing),
        cmocka_unit_test(hard_bots_beat_easy_ones_and_every_weapon_kills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
