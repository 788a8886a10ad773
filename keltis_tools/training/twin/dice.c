/* The dice game for training: a twin of rules/dice.py and bots/dice/features.py. */

enum { COLOURS = 5, MOST_SEATS = 4, TABLE = 64, DICE = 5, FACES = 6, LAST = 9, GOAL = 7, PIECES = 4, SUPPLY = 40 };
enum { PLAIN, CLOVER, STONE, LEPRECHAUN, FORBIDDEN };
enum { FIELD = 0, LOCKED = 10, AHEAD = 11, GAIN = 71, BEYOND = 81, TO_END = 117, PART_INPUTS = 118 };
enum { HOME = 27, WAITING = 31, MISSING = 36, LAST_PIECE = 60, SEAT_INPUTS = 64 };
enum { CLOVER_DEPTH = 3, HANDS = 462, ROLLS = 252 };

typedef struct {
    float unit;
    int rows[TABLE], stones[TABLE], kinds[COLOURS][LAST + 1];
} Board;

typedef struct {
    signed char seats, to_move, over, stones[MOST_SEATS], steps[MOST_SEATS][COLOURS];
} Position;

#include "network.h"
#include "self_play.h"

static void start(Position *position, int seats) { *position = (Position){.seats = seats}; }

static int score(const Position *position, int seat) {
    int points = board->stones[position->stones[seat]];
    FOR(colour, COLOURS) points += board->rows[position->steps[seat][colour]];
    return points;
}

static int pieces_from(const Position *position, int seat, int field) {
    int count = 0;
    FOR(colour, COLOURS) count += position->steps[seat][colour] >= field;
    return count;
}

static int missing(const Position *position) {
    static const int GOAL_LIMITS[] = {5, 7, 8};
    int count = GOAL_LIMITS[position->seats - 2];
    FOR(seat, position->seats) count -= pieces_from(position, seat, GOAL);
    return count;
}

static int is_locked(const Position *position, int seat, int colour) {
    return !position->steps[seat][colour] && pieces_from(position, seat, 1) == PIECES;
}

static uint64_t part_key(const Position *position, int seat, int colour) {
    return colour << 4 | (is_locked(position, seat, colour) ? LOCKED : position->steps[seat][colour]);
}

static void part_features(const Position *position, int seat, int colour, Features *features) {
    int here = position->steps[seat][colour], zone = (here > 0) + (here >= GOAL);
    float scale = board->unit * POINTS;
    if (is_locked(position, seat, colour)) return put(features, LOCKED, 1);
    put(features, FIELD + here, 1);
    put(features, TO_END, (board->rows[LAST] - board->rows[here]) / scale);
    for (int there = here + 1; there <= LAST; there++) {
        int kind = board->kinds[colour][there], gap = there - here - 1;
        if (kind) put(features, BEYOND + (there - 1) * 4 + kind - 1, 1);
        if (gap >= DICE) continue;
        if (kind) put(features, AHEAD + (zone * DICE + gap) * 4 + kind - 1, 1);
        put(features, GAIN + (here > 0) * DICE + gap, (board->rows[there] - board->rows[here]) / scale);
    }
}

static void seat_features(const Position *position, int seat, Features *features) {
    int seats = position->seats, to_end = missing(position), home = pieces_from(position, seat, GOAL);
    common_features(position, seat, features);
    put(features, HOME + home, 1);
    put(features, WAITING + PIECES - pieces_from(position, seat, 1), 1);
    put(features, MISSING + (seats - 2) * 8 + to_end - 1, 1);
    put(features, LAST_PIECE + (seat - position->to_move + seats) % seats, to_end == 1 || home == PIECES - 1);
}

static void gain_stone(Position *position) {
    int taken = 0;
    FOR(seat, position->seats) taken += position->stones[seat];
    position->stones[position->to_move] += taken < SUPPLY;
}

static Outcome passed(Position position) {
    position.to_move = (position.to_move + 1) % position.seats;
    return judged(&position);
}

/* The best end of a turn that moves `count` fields in a colour; a chance of -1 if that is not allowed. */
static Outcome walked(Position position, int colour, int count, int clovers) {
    int mover = position.to_move, here = position.steps[mover][colour], there = MIN(here + count, LAST);
    int kind = board->kinds[colour][there];
    if (here == LAST || kind == FORBIDDEN || is_locked(&position, mover, colour))
        return (Outcome){position, {-1, -1, -1, -1}};
    position.steps[mover][colour] = there;
    position.over = !missing(&position) || pieces_from(&position, mover, GOAL) == PIECES;
    if (position.over || kind == LEPRECHAUN) return judged(&position);
    if (kind == STONE) gain_stone(&position);
    Outcome best = passed(position);
    if (kind == CLOVER && clovers) FOR(other, COLOURS) {
        Outcome stepped = walked(position, other, 1, clovers - 1);
        keep_better(&best, &stepped, mover);
    }
    return best;
}

/* Every hand of up to five dice, the fullest first, with the hands that have one die more or less. */
static struct { int counts[FACES], more[FACES], less[FACES]; } hands[HANDS];

__attribute__((constructor)) static void list_hands(void) {
    enum { CODES = 46656 }; /* the counts, as digits in base six */
    static const int DIGIT[] = {1, 6, 36, 216, 1296, 7776};
    static int place[CODES];
    int listed = 0;
    for (int size = DICE; size >= 0; size--) FOR(code, CODES) {
        int dice = 0;
        FOR(face, FACES) dice += code / DIGIT[face] % 6;
        if (dice != size) continue;
        place[code] = listed;
        FOR(face, FACES) {
            hands[listed].counts[face] = code / DIGIT[face] % 6;
            if (size == DICE) continue;
            hands[listed].more[face] = place[code + DIGIT[face]];
            hands[place[code + DIGIT[face]]].less[face] = listed;
        }
        listed++;
    }
}

static int filled(int hand) {
    while (hand >= ROLLS) hand = hands[hand].more[below(FACES)];
    return hand;
}

static void average_upward(Chances *worth) {
    for (int hand = ROLLS; hand < HANDS; hand++) {
        Chances sum = {0};
        FOR(face, FACES) sum += worth[hands[hand].more[face]];
        worth[hand] = sum / (float)FACES;
    }
}

static Chances play_turn(const Position *position, Position *next) {
    static Outcome skips[2], moves[2][COLOURS][DICE + 1];
    static Chances worth[HANDS], first[HANDS];
    const Outcome *choice[ROLLS];
    int mover = position->to_move, keep[HANDS];
    FOR(stone, 2) {
        Position rolled = *position;
        if (stone) gain_stone(&rolled);
        skips[stone] = passed(rolled);
        FOR(colour, COLOURS) FOR(count, DICE - 2 * stone)
            moves[stone][colour][count + 1] = walked(rolled, colour, count + 1, CLOVER_DEPTH);
    }
    FOR(roll, ROLLS) {
        int *counts = hands[roll].counts, stone = counts[COLOURS] >= 2;
        choice[roll] = &skips[stone];
        FOR(colour, COLOURS) {
            const Outcome *move = &moves[stone][colour][counts[colour]];
            if (counts[colour] && move->chances[mover] > choice[roll]->chances[mover]) choice[roll] = move;
        }
        worth[roll] = choice[roll]->chances;
    }
    average_upward(worth);
    for (int hand = HANDS - 1; hand >= 0; hand--) {
        keep[hand] = hand;
        FOR(face, FACES) if (hands[hand].counts[face]) {
            int fewer = keep[hands[hand].less[face]];
            if (worth[fewer][mover] > worth[keep[hand]][mover]) keep[hand] = fewer;
        }
        first[hand] = worth[keep[hand]];
    }
    average_upward(first);

    int roll = filled(keep[filled(HANDS - 1)]), colour = below(COLOURS), *counts = hands[roll].counts;
    const Outcome *any = &moves[counts[COLOURS] >= 2][colour][counts[colour]];
    *next = (explores() && counts[colour] && any->chances[mover] >= 0 ? any : choice[roll])->position;
    return first[HANDS - 1];
}
