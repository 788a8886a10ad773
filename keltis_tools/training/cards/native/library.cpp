// The functions that `twin.py` calls.
#include <memory>

#include "learner.hpp"

static std::unique_ptr<Learner> learner;
static Position table;

extern "C" {

void list_tables(void (*tell)(const char* name, const char* shape, int width)) {
    static Weights weights;
    weights.each([&](const std::string& name, const char* shape, int width) { tell(name.c_str(), shape, width); });
}

void start_learning(const float* weights, uint64_t seed) {
    learner = std::make_unique<Learner>(seed);
    memcpy((float*)&learner->mean, weights, sizeof(Weights));
    learner->weights = learner->mean;
}

void learn(const Board* boards, int board_count, int games, const Settings* settings, float* weights, Report* report) {
#if defined(__SSE__)
    // The moments of rare features decay into denormal numbers, which are slow.
    unsigned flags = _mm_getcsr();
    _mm_setcsr(flags | 0x8040);
#endif
    *report = learner->run(boards, board_count, games, *settings);
    memcpy(weights, &learner->mean, sizeof(Weights));
#if defined(__SSE__)
    _mm_setcsr(flags);
#endif
}

// One seat plays `one`, the others play `other`, in turn on each deal. Returns its mean wins and margin.
void duel(const Board* boards, int board_count, int seats, int deals, const float* one, const float* other,
          const Temper* tempers, float* means) {
    auto weights = std::make_unique<Weights[]>(2);
    memcpy((float*)&weights[0], one, sizeof(Weights)), memcpy((float*)&weights[1], other, sizeof(Weights));
    Player players[] = {Player(weights[0]), Player(weights[1])};
    Dealer dealer(deals);
    means[0] = means[1] = 0;
    for (int deal = 0; deal < deals; deal++) {
        Position dealt = dealer.deal(boards[deal % board_count], seats);
        for (int s = 0; s < seats; s++) {
            Position p = dealt;
            while (!p.over) draw_from_deck(p = players[p.to_move != s].best_turn(p, tempers[p.to_move != s]).position);
            means[0] += sigmoid(result(p, s).logit) / (deals * seats);
            means[1] += result(p, s).margin / (deals * seats);
        }
    }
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
int table_score(int seat) { return table.score(seat); }
int table_figure(int figure) { return table.seat[table.to_move].figures[figure]; }

void table_forecast(int seat, Forecast* out) {
    Network<Plain> network(learner->mean);
    *out = network.read(network.outputs(table, seat), table);
}
}
