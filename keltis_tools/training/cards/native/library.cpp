// The functions that `twin.py` calls.
#include <memory>

#include "learner.hpp"

static std::unique_ptr<Learner> learner;
static Position table;

extern "C" {

void list_tables(void (*tell)(const char* name, const char* shape, int width)) {
    static Weights weights;
    weights.each(
        [&](const std::string& name, const char* shape, int width) { tell(name.c_str(), shape, width); });
}

void start_learning(const float* weights, uint64_t seed) {
    learner = std::make_unique<Learner>(seed);
    memcpy((float*)&learner->mean, weights, sizeof(Weights));
    learner->weights = learner->mean;
}

float learn(const Board* boards, int count, int games, const Settings* settings, const Style* medium,
            float* weights) {
#if defined(__SSE__)
    // The moments of rare features decay into denormal numbers, which are slow.
    unsigned flags = _mm_getcsr();
    _mm_setcsr(flags | 0x8040);
#endif
    float score = learner->run(boards, count, games, *settings, *medium);
    memcpy(weights, &learner->mean, sizeof(Weights));
#if defined(__SSE__)
    _mm_setcsr(flags);
#endif
    return score;
}

// The rest lets a test follow one game move by move.

void table_deal(const Board* board, int seats, const uint8_t* deck, const uint8_t* tiles) {
    table = Position::deal(*board, seats, deck, tiles);
}

int table_moves(Move* out) {
    Moves moves = table.legal_moves();
    return std::copy(moves.begin(), moves.end(), out) - out;
}

void table_apply(const Move* move) { table.apply(*move); }
float table_rating(const Move* move, const Style* style) { return Judge(table, *style).rate(*move); }
int table_score(int seat) { return table.score(seat); }
int table_figure(int figure) { return table.seat[table.to_move].figures[figure]; }

void table_forecast(int seat, Forecast* out) {
    Network<Plain> network(learner->mean);
    *out = network.read(network.outputs(table, seat), table);
}
}
