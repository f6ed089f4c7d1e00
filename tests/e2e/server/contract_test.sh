#!/usr/bin/env bash
# Physics and vision as outside scripts see them, through `spawn`, `step` and `dump`. Expected
# values are closed forms. Positions hold to 1 cm and angles to 0.01 degrees.
# shellcheck disable=SC2016 # The dollars in single quotes are jq's.
source tests/e2e/lib/server.sh

# expect_at TICK NAME FILTER: of the entity with that name, in that tick's dump.
expect_at() {
    jq -c "select(.tick == $1) | .entities[] | select(.name == \"$2\")" out >entity
    expect_json ". != null and ($3)" entity
}

# expect_sight FOV "DX DY"... -- "DX DY"...: the offsets that are seen, then those that are not.
expect_sight() {
    local fov=$1 name=seen offset count=0
    shift
    {
        echo "spawn guard 32 32 facing=0 frozen=1 range=10 fov=$fov name=watcher"
        for offset in "$@"; do
            [[ $offset == -- ]] && name=hidden && continue
            awk -v name="$name$((count++))" '{ print "spawn marker", 32 + $1, 32 + $2, "name=" name }' \
                <<<"$offset"
        done
        printf '%s\n' step dump
    } | run_console
    expect_json "[.entities[] | select(.kind == \"marker\")] | length == $(($# - 1))" out
    expect_json '(.entities[] | select(.name == "watcher") | .sees | sort) ==
        ([.entities[] | select(.name // "" | startswith("seen")) | .id] | sort)' out
}

test_cones_have_strict_limits_at_every_angle() {
    expect_sight 90 '5 0' '9.99 0' '5 4.99' '5 -4.99' '0 0' -- '10 0' '5 5.01' '5 -5.01' '-1 0' '8 7'
    expect_sight 150 '1 3.7' '1 -3.7' -- '1 3.8' '1 -3.8'
    expect_sight 270 '-3 3.01' '-3 -3.01' -- '-3 2.99' '-3 -2.99'
    expect_sight 360 '-9.99 0' -- '-10 0'
}

test_a_crate_blocks_sight_and_a_barrel_does_not() {
    run_console <<'END'
spawn guard 20 20 frozen=1 name=watcher
spawn crate 23 18.5 width=1 height=1
spawn marker 26 17 name=behind-crate
spawn barrel 23 21.5
spawn marker 26 23 name=behind-barrel
step
dump
END
    expect_json '(.entities[] | select(.name == "watcher") | .sees) ==
        [.entities[] | select(.name == "behind-barrel") | .id]' out
}

test_a_shot_follows_the_closed_form() {
    run_console --map empty:300 <<'END'
spawn ball 10 10 speed=50 elevation=45 name=shot
step 60
dump
step 120
dump
END
    expect_at 60 shot '(.x | near(45.355; 0.01)) and (.z | near(30.355; 0.01))'
    expect_at 180 shot '(.x | near(116.066; 0.01)) and (.z | near(61.066; 0.01)) and .y == 10'
}

test_wind_and_gravity_can_be_set() {
    run_console --map empty:300 <<'END'
set wind 0 2
set gravity 5
spawn ball 10 10 speed=50 elevation=45 name=shot
step 180
dump
END
    expect_at 180 shot '(.y | near(19; 0.01)) and (.z | near(106.066 - 22.5; 0.01))'
}

test_bounces_keep_their_height() {
    run_console <<'END'
spawn ball 10 10 z=5 bounce=1 name=lively
spawn ball 20 20 z=5 bounce=0.5 name=dull
step 90
dump
step 11910
dump
END
    expect_at 90 dull '.z | near(1.25; 0.01)'
    expect_at 12000 lively '.z | near(5; 0.005)'
    expect_at 12000 dull '.z == 0 and .vz == 0'
}

test_a_troll_turns_a_degree_a_tick_the_short_way() {
    run_console <<'END'
spawn marker 10 15 name=south
spawn troll 10 10 speed=0 target=south name=right
spawn marker 30 5 name=north
spawn troll 30 10 speed=0 target=north name=left
spawn marker 45.075961 49.131759 name=west
spawn troll 50 50 facing=170 speed=0 target=west name=across
step 20
dump
step 10
dump
step 70
dump
END
    expect_at 20 across '.facing | near(-170; 0.01)'
    expect_at 30 right '.facing | near(30; 0.01)'
    expect_at 30 left '.facing | near(-30; 0.01)'
    expect_at 100 right '.facing | near(90; 0.01)'
}

test_an_orbit_holds() {
    {
        printf '%s\n' 'set gravity 0' 'spawn attractor 32 32 strength=250' \
            'spawn ball 42 32 z=1 vy=5 name=moon'
        printf 'step 1885\ndump\n%.0s' {1..40}
    } | run_console
    jq -sc '[.[].entities[] | select(.name == "moon") | hypot(.x - 32; .y - 32)]' out >radii
    expect_json 'length == 40 and all(near(10; 0.1))' radii
}

test_a_grenade_hurts_a_dummy_when_its_fuse_ends() {
    run_console <<'END'
spawn dummy 20 20 name=near
spawn dummy 24.5 20 name=far
spawn grenade 21 20 fuse=0.5
step 25
dump
step 10
dump
END
    expect_at 25 near '.health == 100'
    expect_at 35 near '.health > 0 and .health < 100'
    expect_at 35 far '.health == 100'
}

test_every_kind_is_spawned_and_dumped() {
    local kinds=(marker dummy guard troll crow turret ball grenade bolt crate barrel attractor) i
    {
        for i in "${!kinds[@]}"; do
            echo "spawn ${kinds[i]} $((5 + 4 * i)) 30 facing=-180"
        done
        echo dump
    } | run_console
    expect_equal "$(jq -r '[.entities[].kind] | join(" ")' out)" "${kinds[*]}"
    expect_json '.entities | all(.facing == 180 and
        ([.id, .x, .y, .z, .vx, .vy, .vz] | all(type == "number")))' out
}

test_with_no_mode_a_map_that_lacks_a_treasure_plays_deathmatch() {
    local pair
    for pair in trenches=deathmatch cloister=deathmatch empty:16=deathmatch manor=heist \
        random:32=heist range=range; do
        expect_status 0 sightline-server --bind 127.0.0.1 --port 0 --map "${pair%=*}" --paused \
            --quit-on-eof <<<'status json'
        expect_equal "${pair%=*}=$(jq -r .mode out)" "$pair"
    done
}

test_the_seed_decides_the_hash() {
    local seed hashes=()
    for seed in 7 7 8; do
        run_console --map random:32 --mode deathmatch --bots 4 --seed "$seed" \
            --check-invariants <<<$'step 400\nstatus json\ndump'
        head -n 1 out >status
        expect_json '.violations == [] and (.players | length) == 4' status
        hashes+=("$(tail -n 1 out | jq -r .hash)")
    done
    [[ ${hashes[0]} =~ ^[0-9a-f]{16}$ && ${hashes[0]} != "${hashes[2]}" ]]
    expect_equal "${hashes[0]}" "${hashes[1]}"
}

run_tests "$@"
