/* The tile game for training: a twin of rules/tiles.py and bots/tiles/features.py. */

enum { COLOURS = 5, MOST_SEATS = 4, TABLE = 64, NUMBERS = 11, ALL = (1 << NUMBERS) - 1 };
enum { STONE = -1, CLOVER = -2 }; /* any other face is its bonus points */
enum { DIRECTED, LONGER, SHORTER, UNSTARTED, RANKS = 9, TRAITS = 9 };
enum { TILES = 0, LENGTH = 4 * RANKS * TRAITS, GAINS = LENGTH + 7, OPEN = GAINS + 5, PART_INPUTS = OPEN + 5 };
enum { KNOTS = 12, TIME = 27, SEAT_INPUTS = TIME + 3 * KNOTS };

typedef struct {
    float unit;
    int rows[TABLE], stones[TABLE], faces[COLOURS][NUMBERS];
} Board;

typedef struct {
    short length, last, direction;
} Row;

typedef struct {
    short seats, to_move, over, face_down, stones[MOST_SEATS], bonus[MOST_SEATS];
    short up[COLOURS], down[COLOURS]; /* one bit a number */
    Row rows[MOST_SEATS][COLOURS];
} Position;

#include "network.h"
#include "self_play.h"

static void start(Position *position, int seats) {
    *position = (Position){.seats = seats, .face_down = COLOURS * NUMBERS, .down = {ALL, ALL, ALL, ALL, ALL}};
}

static int score(const Position *position, int seat) {
    int points = board->stones[position->stones[seat]] + position->bonus[seat];
    FOR(colour, COLOURS) points += board->rows[position->rows[seat][colour].length];
    return points;
}

static uint64_t part_key(const Position *position, int seat, int colour) {
    uint64_t key = ((seat * COLOURS + colour) << NUMBERS | position->up[colour]) << NUMBERS | position->down[colour];
    FOR(other, position->seats) {
        Row row = position->rows[other][colour];
        key = key << 6 | (row.length ? row.last << 2 | (row.direction + 2) : 0);
    }
    return key << 4 | position->rows[seat][colour].length;
}

/* The tiles still in play that a row could go on with, nearest first. */
typedef struct {
    int kind, count, numbers[NUMBERS];
} Run;

static Run run_from(int kind, int last, int direction, int live) {
    Run run = {kind, 0};
    for (int number = last + direction; number >= 0 && number < NUMBERS; number += direction)
        if (live >> number & 1) run.numbers[run.count++] = number;
    return run;
}

static int list_runs(Row row, int live, Run *runs) {
    if (row.length != 1) {
        runs[0] = row.length ? run_from(DIRECTED, row.last, row.direction, live) : run_from(UNSTARTED, -1, 1, live);
        return 1;
    }
    Run upward = run_from(0, row.last, 1, live), downward = run_from(0, row.last, -1, live);
    runs[0] = upward.count >= downward.count ? upward : downward;
    runs[1] = upward.count >= downward.count ? downward : upward;
    runs[0].kind = LONGER;
    runs[1].kind = SHORTER;
    return 2;
}

static void add_wishes(Row row, int live, float *wanted) {
    Run runs[2];
    int count = list_runs(row, live, runs);
    FOR(r, count) FOR(rank, runs[r].count) {
        int skipped = runs[r].kind == UNSTARTED ? MIN(rank, runs[r].count - 1 - rank) + 1 : rank;
        wanted[runs[r].numbers[rank]] += MAX(0, 4 - skipped) / 4.0f;
    }
}

static void part_features(const Position *position, int seat, int colour, Features *features) {
    int up = position->up[colour], live = up | position->down[colour], open = 0;
    Row row = position->rows[seat][colour];
    float wanted[NUMBERS] = {0};
    Run runs[2];
    int count = list_runs(row, live, runs);
    FOR(other, position->seats) if (other != seat) add_wishes(position->rows[other][colour], live, wanted);
    FOR(r, count) FOR(rank, runs[r].count) {
        int number = runs[r].numbers[rank], is_up = up >> number & 1, face = board->faces[colour][number];
        int tile = TILES + (runs[r].kind * RANKS + MIN(rank, RANKS - 1)) * TRAITS;
        open += is_up && !r;
        put(features, tile + is_up, 1);
        put(features, tile + 2 + is_up, wanted[number]);
        put(features, tile + 4 + is_up, face == STONE);
        put(features, tile + 6 + is_up, face > 0 ? MIN(face / board->unit / 3, 4) : 0);
        put(features, tile + 8, face == CLOVER);
    }
    int more[] = {1, 2, 3, open, runs[0].count};
    put(features, LENGTH + MIN(row.length, 6), 1);
    put(features, OPEN + MIN(open, 4), 1);
    FOR(k, 5) {
        int gain = board->rows[row.length + MIN(more[k], runs[0].count)] - board->rows[row.length];
        put(features, GAINS + k, gain / board->unit / POINTS);
    }
}

static void seat_features(const Position *position, int seat, Features *features) {
    static const int KNOT[KNOTS] = {1, 2, 3, 4, 6, 9, 13, 18, 25, 34, 44, 55};
    int knot = 0, time = TIME + (position->seats - 2) * KNOTS;
    while (KNOT[knot + 1] < position->face_down) knot++;
    float share = (position->face_down - KNOT[knot]) / (float)(KNOT[knot + 1] - KNOT[knot]);
    common_features(position, seat, features);
    put(features, time + knot, 1 - share);
    put(features, time + knot + 1, share);
}

static int fits(const Position *position, int colour, int number) {
    Row row = position->rows[position->to_move][colour];
    return row.direction * (number - row.last) >= 0;
}

static Outcome finished(Position position, int again) {
    position.over = !position.face_down;
    if (!again) position.to_move = (position.to_move + 1) % position.seats;
    return judged(&position);
}

static Outcome taken(Position position, int colour, int number) {
    int mover = position.to_move, face = board->faces[colour][number];
    Row *row = &position.rows[mover][colour];
    if (row->length++ == 1) row->direction = number > row->last ? 1 : -1;
    row->last = number;
    position.up[colour] &= ~(1 << number);
    position.stones[mover] += face == STONE;
    position.bonus[mover] += MAX(face, 0);
    return finished(position, face == CLOVER);
}

static Outcome flipped(Position position, int colour, int number, int at_random) {
    position.down[colour] &= ~(1 << number);
    position.up[colour] |= 1 << number;
    position.face_down--;
    Outcome best = finished(position, 0);
    if (!fits(&position, colour, number)) return best;
    Outcome kept = taken(position, colour, number);
    if (at_random) return below(2) ? kept : best;
    keep_better(&best, &kept, position.to_move);
    return best;
}

static Chances play_turn(const Position *position, Position *next) {
    int mover = position->to_move, drawn = below(position->face_down), takes = 0;
    Outcome best = {*position, {0}};
    Position any_take;
    FOR(colour, COLOURS) FOR(number, NUMBERS) if (position->down[colour] >> number & 1) {
        best.chances += flipped(*position, colour, number, 0).chances / (float)position->face_down;
        if (!drawn--) best.position = flipped(*position, colour, number, explores()).position;
    }
    Position after_flip = best.position;
    FOR(colour, COLOURS) FOR(number, NUMBERS) {
        if (!(position->up[colour] >> number & 1) || !fits(position, colour, number)) continue;
        Outcome take = taken(*position, colour, number);
        keep_better(&best, &take, mover);
        if (!below(++takes)) any_take = take.position;
    }
    *next = !explores() ? best.position : takes && below(2) ? any_take : after_flip;
    return best.chances;
}
