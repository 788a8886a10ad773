/* The value network of keltis_core/bots/value.py in floats, with its gradient.
 *
 * A game's file defines Position, PART_INPUTS and SEAT_INPUTS, includes this file and
 * self_play.h, and supplies the functions that they declare.
 */
#include <math.h>
#include <stdint.h>
#include <string.h>

#define FOR(i, count) for (int i = 0; i < (count); i++)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum { WIDTH = 48, BOTH = 2 * WIDTH, MOST_FEATURES = 96, CACHE_BITS = 10 };
static const float POINTS = 10, SHARPNESS = 0.2f;

typedef struct {
    float part[PART_INPUTS][WIDTH];
    float mix[WIDTH][BOTH]; /* the first half is for the seat itself, the second for all seats */
    float seat[SEAT_INPUTS][BOTH];
    float out[2][WIDTH]; /* the points still to come, and how sure the outcome is */
} Weights;

typedef struct {
    int count, index[MOST_FEATURES];
    float value[MOST_FEATURES];
} Features;

typedef float Chances __attribute__((vector_size(4 * sizeof(float))));

typedef struct {
    float hidden[MOST_SEATS][WIDTH], expected[MOST_SEATS], sharpness;
    Chances chances;
} Pass;

static uint64_t part_key(const Position *position, int seat, int colour);
static void part_features(const Position *position, int seat, int colour, Features *features);
static void seat_features(const Position *position, int seat, Features *features);
static int score(const Position *position, int seat);

static const Weights *weights;
static const Board *board;
static uint64_t era; /* cached parts of an earlier era are stale */
static struct { _Alignas(64) float vector[BOTH]; uint64_t key, era; } cache[1 << CACHE_BITS];

static void use(const Weights *new_weights, const Board *new_board) {
    weights = new_weights;
    board = new_board;
    era++;
}

static inline void put(Features *features, int index, float value) {
    if (value == 0) return;
    features->index[features->count] = index;
    features->value[features->count++] = value;
}

/* Spelled out in vectors: left to itself, the compiler vectorises the wrong loop. */
typedef float Block __attribute__((vector_size(16 * sizeof(float)), aligned(sizeof(float))));

static inline void add_scaled(float *restrict to, const float *restrict row, float scale, int width) {
    FOR(i, width / 16) ((Block *)to)[i] += scale * ((const Block *)row)[i];
}

static void part_hidden(const Position *position, int seat, int colour, Features *features, float *out) {
    float sum[WIDTH] = {0};
    features->count = 0;
    part_features(position, seat, colour, features);
    FOR(f, features->count) add_scaled(sum, weights->part[features->index[f]], features->value[f], WIDTH);
    FOR(i, WIDTH) out[i] = MAX(sum[i], 0);
}

static const float *part_vector(const Position *position, int seat, int colour) {
    uint64_t key = part_key(position, seat, colour), slot = key * 0x9E3779B97F4A7C15u >> (64 - CACHE_BITS);
    if (cache[slot].key != key || cache[slot].era != era) {
        Features features;
        float hidden[WIDTH], sum[BOTH] = {0};
        part_hidden(position, seat, colour, &features, hidden);
        FOR(i, WIDTH) add_scaled(sum, weights->mix[i], hidden[i], BOTH);
        memcpy(cache[slot].vector, sum, sizeof sum);
        cache[slot].key = key;
        cache[slot].era = era;
    }
    return cache[slot].vector;
}

static void forward(const Position *position, Pass *pass) {
    int seats = position->seats;
    float shared[WIDTH] = {0}, sureness = 0, best = -INFINITY, total = 0;
    FOR(seat, seats) {
        Features features;
        float sum[BOTH] = {0};
        features.count = 0;
        seat_features(position, seat, &features);
        FOR(f, features.count) add_scaled(sum, weights->seat[features.index[f]], features.value[f], BOTH);
        FOR(colour, COLOURS) add_scaled(sum, part_vector(position, seat, colour), 1, BOTH);
        memcpy(pass->hidden[seat], sum, sizeof pass->hidden[seat]);
        add_scaled(shared, sum + WIDTH, 1, WIDTH);
    }
    FOR(seat, seats) {
        float to_come = 0;
        FOR(i, WIDTH) {
            float active = pass->hidden[seat][i] = fmaxf(pass->hidden[seat][i] + shared[i], 0);
            to_come += active * weights->out[0][i];
            sureness += active * weights->out[1][i];
        }
        pass->expected[seat] = score(position, seat) / board->unit + POINTS * to_come;
        best = MAX(best, pass->expected[seat]);
    }
    pass->sharpness = SHARPNESS * expf(MAX(-3, MIN(sureness / seats, 3)));
    pass->chances = (Chances){0};
    FOR(seat, seats) total += pass->chances[seat] = expf(pass->sharpness * (pass->expected[seat] - best));
    pass->chances /= total;
}

static void backward_part(const Position *position, int seat, int colour, const float *error, Weights *slope) {
    Features features;
    float hidden[WIDTH], blame[WIDTH] = {0};
    part_hidden(position, seat, colour, &features, hidden);
    FOR(i, WIDTH) {
        if (hidden[i] == 0) continue;
        FOR(j, BOTH) blame[i] += weights->mix[i][j] * error[j];
        add_scaled(slope->mix[i], error, hidden[i], BOTH);
    }
    FOR(f, features.count) add_scaled(slope->part[features.index[f]], blame, features.value[f], WIDTH);
}

/* Add the gradient of the cross-entropy, given `miss`: the pass's chances less their target. */
static void backward(const Position *position, const Pass *pass, Chances miss, Weights *slope) {
    int seats = position->seats;
    float error[MOST_SEATS][BOTH], shared[WIDTH] = {0}, of_sureness = 0;
    FOR(seat, seats) of_sureness += miss[seat] * pass->sharpness * pass->expected[seat] / seats;
    FOR(seat, seats) {
        float of_points = miss[seat] * pass->sharpness * POINTS;
        add_scaled(slope->out[0], pass->hidden[seat], of_points, WIDTH);
        add_scaled(slope->out[1], pass->hidden[seat], of_sureness, WIDTH);
        FOR(i, WIDTH) {
            float blame = of_points * weights->out[0][i] + of_sureness * weights->out[1][i];
            shared[i] += error[seat][i] = pass->hidden[seat][i] > 0 ? blame : 0;
        }
    }
    FOR(seat, seats) {
        Features features;
        features.count = 0;
        memcpy(error[seat] + WIDTH, shared, sizeof shared);
        seat_features(position, seat, &features);
        FOR(f, features.count) add_scaled(slope->seat[features.index[f]], error[seat], features.value[f], BOTH);
        FOR(colour, COLOURS) backward_part(position, seat, colour, error[seat], slope);
    }
}

/* The features that both games give a seat: its turn, its score and its wishing stones. */
static void common_features(const Position *position, int seat, Features *features) {
    enum { ORDER = 0, SCORE = 12, STONES = 13, STONE_GAINS = 23 };
    static const int MORE[] = {1, 2, 3, 5};
    int seats = position->seats, stones = position->stones[seat];
    put(features, ORDER + (seats - 2) * MOST_SEATS + (seat - position->to_move + seats) % seats, 1);
    put(features, SCORE, score(position, seat) / board->unit / (2 * POINTS));
    put(features, STONES + MIN(stones, 9), 1);
    FOR(k, 4) put(features, STONE_GAINS + k, (board->stones[stones + MORE[k]] - board->stones[stones]) / board->unit / POINTS);
}
