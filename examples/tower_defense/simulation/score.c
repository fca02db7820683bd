// Coins, gold, points and lives. The fighting knows nothing of these: they hear of it by events.
#include "game.h"

enum { COIN_REST_TICKS = 4 * TICKS_PER_SECOND, LARGEST_COIN = 5 };

static void announce(struct game *game) { score_changed_emit(game->score_changed, &game->state.score); }

void score_add_gold(struct game *game, int32_t gold) {
    game->state.score.gold += gold;
    announce(game);
}

static void drop_coins(const struct kill *kill, void *user) {
    struct game *game = user;
    for (int32_t owed = kill->bounty; owed > 0; owed -= LARGEST_COIN) {
        vec way = vec_from_angle(gcore_random_range(&game->state.random, 0, 2 * PI));
        struct coin coin = {.position = kill->position, .value = owed < LARGEST_COIN ? owed : LARGEST_COIN};
        coin.velocity = vec_along(coin.velocity, way, gcore_random_range(&game->state.random, 1, 3));
        gcore_pool_acquire_with(game->coins, &coin, sizeof coin, NULL);
    }
}

static void count_kill(const struct kill *kill, void *user) {
    struct game *game = user;
    game->state.score.kills++;
    game->state.score.points += 10 * kill->bounty;
    announce(game);
}

static void count_coin(const struct pickup *pickup, void *user) {
    struct game *game = user;
    if (pickup->by_hand) game->state.score.points += 10 * pickup->value;
    score_add_gold(game, pickup->value);
}

static void lose_lives(const int32_t *lost, void *user) {
    struct game *game = user;
    int32_t *lives = &game->state.score.lives;
    *lives = *lives > *lost ? *lives - *lost : 0;
    if (*lives == 0) game->state.phase = LOST;
    announce(game);
}

void score_listen(struct game *game) {
    enemy_killed_subscribe(game->enemy_killed, drop_coins, game);
    enemy_killed_subscribe(game->enemy_killed, count_kill, game);
    coin_picked_subscribe(game->coin_picked, count_coin, game);
    core_hit_subscribe(game->core_hit, lose_lives, game);
}

// A coin rolls, rests, then flies to the core. One that the pointer sweeps up first is worth a piece more.
// A pointer on the core, as in an empty command, sweeps nothing.
void score_update_coins(struct game *game, vec pointer) {
    GCORE_POOL_FOR_EACH (struct coin, coin, game->coins) {
        double to_core = vec_length(coin->position);
        if (++coin->age < COIN_REST_TICKS) {
            coin->velocity = vec_along((vec){0, 0}, coin->velocity, 0.92);
        } else if (to_core > 0) {
            coin->velocity = vec_along((vec){0, 0}, coin->position, -0.3 * (coin->age - COIN_REST_TICKS) / to_core);
        }
        coin->position = vec_along(coin->position, coin->velocity, TICK);
        bool by_hand = coin->age > 20 && vec_length(pointer) > 0 && vec_distance(pointer, coin->position) < 1.1;
        if (!by_hand && to_core > 0.4) continue;
        coin_picked_post(game->coin_picked, &(struct pickup){coin->position, coin->value + by_hand, by_hand});
        gcore_pool_release_item(game->coins, coin);
    }
}
