/* Learning from self-play: TD(lambda) in which each turn's luck is replaced by its exact expectation. */

enum { MOST_TURNS = 250 };
static const float LAMBDA = 0.8f, EXPLORATION = 0.04f;

static void start(Position *position, int seats);
/* The exact expectation of the mover's best turn; `next` is where one such turn leads. */
static Chances play_turn(const Position *position, Position *next);

static uint64_t random_state;

static int below(int stop) { /* splitmix64 */
    uint64_t z = random_state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return ((z ^ z >> 31) >> 32) * stop >> 32;
}

static int explores(void) { return below(1000) < 1000 * EXPLORATION; }

static Chances result(const Position *position) {
    Chances shares = {0};
    int best = INT32_MIN, winners = 0;
    FOR(seat, position->seats) best = MAX(best, score(position, seat));
    FOR(seat, position->seats) winners += shares[seat] = score(position, seat) == best;
    return shares / (float)winners;
}

typedef struct {
    Position position;
    Chances chances;
} Outcome;

static Outcome judged(const Position *position) {
    Pass pass;
    if (position->over) return (Outcome){*position, result(position)};
    forward(position, &pass);
    return (Outcome){*position, pass.chances};
}

static void keep_better(Outcome *best, const Outcome *other, int mover) {
    if (other->chances[mover] > best->chances[mover]) *best = *other;
}

/* Play one game and add its gradient to `slope`. `report` gets turns, mean score and squared error. */
void learn_game(const Weights *current, const Board *on, int seats, uint64_t seed, Weights *slope, float *report) {
    static Position positions[MOST_TURNS + 1];
    static Chances expected[MOST_TURNS];
    Chances correction = {0};
    int turns = 0;
    use(current, on);
    random_state = seed;
    for (start(positions, seats); !positions[turns].over && turns < MOST_TURNS; turns++)
        expected[turns] = play_turn(&positions[turns], &positions[turns + 1]);
    report[0] = turns;
    report[1] = report[2] = 0;
    FOR(seat, seats) report[1] += score(&positions[turns], seat) / on->unit / seats;
    for (int turn = turns - 1; turn >= 0; turn--) {
        Pass pass;
        forward(&positions[turn], &pass);
        Chances surprise = expected[turn] - pass.chances;
        correction = surprise + LAMBDA * correction;
        backward(&positions[turn], &pass, -correction, slope);
        FOR(seat, seats) report[2] += surprise[seat] * surprise[seat] / seats / turns;
    }
}

/* What a position is worth after one turn's look ahead: the figure that a test compares with the engine's. */
void look_ahead(const Weights *current, const Board *on, const Position *position, float *chances) {
    Position next;
    use(current, on);
    Chances expected = play_turn(position, &next);
    FOR(seat, position->seats) chances[seat] = expected[seat];
}

int weight_count(void) { return sizeof(Weights) / sizeof(float); }
