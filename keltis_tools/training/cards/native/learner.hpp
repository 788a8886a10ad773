// Self-play with TD(lambda) targets, a replay buffer and Adam. Games are played by the weights' running mean.
#pragma once
#include <random>

#include "player.hpp"

constexpr int PARAMETERS = sizeof(Weights) / sizeof(float);
constexpr int BUFFER = 1 << 17, BATCH = 256, GAMES_A_ROUND = 32;

struct Settings {
    float rate, trace, reuse, greed, exploration, averaging, built_in_share;
};

class Dealer {
  public:
    explicit Dealer(uint64_t seed) : bits(seed) {}
    int below(int limit) { return bits() % limit; }
    float uniform() { return below(1 << 24) / float(1 << 24); }

    // The position is valid until the next deal.
    Position deal(const Board& board, int seats) {
        for (int i = 0; i < ALL_CARDS; i++) deck[i] = i / 2;
        shuffle(deck, ALL_CARDS);
        const int base[] = {0, 2, 3, 2, 9, 0, 9, 0, 0, 0, 0}, new_ways[] = {0, 0, 5, 2, 5, 5, 1, 1, 1, 1, 1};
        uint8_t box[25], tiles[MAX_FIELDS] = {};
        int left = 0;
        for (int tile = 0; tile < STONE + COLOURS; tile++)
            for (int copy = (board.is_base ? base : new_ways)[tile]; copy--;) box[left++] = tile;
        shuffle(box, left);
        for (int field = 0; field < board.size; field++)
            if (board.fields[field].spot) tiles[field] = box[--left];
        return Position::deal(board, seats, deck, tiles);
    }

  private:
    std::mt19937_64 bits;
    uint8_t deck[ALL_CARDS];
    void shuffle(uint8_t* items, int size) {
        for (int i = 1; i < size; i++) std::swap(items[i], items[below(i + 1)]);
    }
};

inline float sigmoid(float logit) { return 1 / (1 + std::exp(-logit)); }

struct Target {
    float chance, margin, score, moves;
    static Target of(Forecast f) { return {sigmoid(f.logit), f.margin, f.score, f.moves}; }
    Target towards(Target later, float share) const {
        auto mix = [share](float own, float other) { return own + share * (other - own); };
        return {mix(chance, later.chance), mix(margin, later.margin), mix(score, later.score), mix(moves, later.moves)};
    }
};

struct Sample {
    Position position;
    int seat;
    Target target;
};

struct Report {
    double games, turns, evaluations, score, margin_error, trained;
};

class Learner {
  public:
    Weights mean{};
    Weights& weights = *reinterpret_cast<Weights*>(Tape::block);

    explicit Learner(uint64_t seed) : dealer(seed) {}

    // The first board is the built-in one.
    Report run(const Board* boards, int board_count, int games, const Settings& chosen) {
        settings = chosen, report = {}, player.evaluations = 0;
        for (int game = 1; game <= games; game++) {
            const Board& board = boards[dealer.uniform() < settings.built_in_share ? 0 : dealer.below(board_count)];
            const int seat_counts[] = {2, 2, 2, 2, 3, 4, 4, 4};
            play(dealer.deal(board, seat_counts[dealer.below(8)]));
            if (game % GAMES_A_ROUND == 0)
                for (; owed_samples >= BATCH; owed_samples -= BATCH) learn_batch();
        }
        report.evaluations = player.evaluations;
        return report;
    }

  private:
    struct Turn {
        Position before, after;
        Target best;
        bool explored;
    };

    Dealer dealer;
    Settings settings;
    Report report;
    Player player{mean};
    Network<Taped> network{weights};
    std::vector<Sample> buffer;
    std::vector<Turn> turns;
    size_t stored = 0, batches = 0;
    float owed_samples = 0, momentum[PARAMETERS] = {}, variance[PARAMETERS] = {};

    void play(Position p) {
        Temper tempers[MAX_SEATS];
        bool is_mixed = dealer.below(6) == 0;
        int steady = dealer.below(p.seats);
        for (int s = 0; s < p.seats; s++)
            tempers[s] = {settings.greed, is_mixed && s != steady ? 0.4f * dealer.uniform() : 0};
        turns.clear();
        while (!p.over) {
            Plan plan = player.best_turn(p, tempers[p.to_move]);
            bool explores = dealer.uniform() < settings.exploration;
            turns.push_back({p, explores ? random_turn(p) : plan.position, Target::of(plan.forecast), explores});
            p = turns.back().after;
            draw_from_deck(p);
        }
        for (int s = 0; s < p.seats; s++) {
            if (!tempers[s].haste) store_targets(s, Target::of(result(p, s)));
            report.score += float(p.score(s)) / p.seats;
        }
        report.games++, report.turns += turns.size();
    }

    Position random_turn(Position p) {
        do {
            Moves moves = p.legal_moves();
            p.apply(moves[dealer.below(moves.size)]);
        } while (p.phase != DRAWING);
        if (Moves draws = p.legal_moves(); draws.size > 1 && dealer.below(3) == 0)
            p.apply(draws[1 + dealer.below(draws.size - 1)]);
        return p;
    }

    // Walks back through the game. A random turn cuts the trace, since what follows says nothing of best play.
    void store_targets(int s, Target target) {
        for (auto turn = turns.rbegin(); turn != turns.rend(); turn++) {
            if (turn->before.to_move == s) {
                const Position& after = turn->after;
                if (!after.over && after.deck_size > HAND_SIZE - after.seat[s].hand_size) store({after, s, target});
                target = turn->best.towards(target, turn->explored ? 0 : settings.trace);
            }
            if (dealer.below(6 * turn->before.seats) == 0) store({turn->before, s, target});
        }
    }

    void store(const Sample& sample) {
        if (buffer.size() < BUFFER) buffer.push_back(sample);
        else buffer[stored % BUFFER] = sample;
        stored++, owed_samples += settings.reuse;
    }

    void learn_batch() {
        const Sample* batch[BATCH + 1];
        for (auto& sample : batch) sample = &buffer[dealer.below(buffer.size())];
        for (int i = 0; i < BATCH; i++) {
            for (size_t at = 0; at < sizeof(Sample); at += 64) __builtin_prefetch((const char*)batch[i + 1] + at);
            add_gradient(*batch[i]);
        }
        report.trained += BATCH;
        step();
    }

    void add_gradient(const Sample& sample) {
        Taped<OUTPUTS> out = network.outputs(sample.position, sample.seat);
        Forecast said = network.read(out, sample.position);
        const Target& target = sample.target;
        Plain<OUTPUTS>& slope = out.gradient();
        slope[WIN] = sigmoid(said.logit) - target.chance;
        slope[SHARPNESS] = slope[WIN] * said.margin / 8;
        slope[MARGIN] = (said.margin - target.margin) / POINTS_AN_OUTPUT;
        slope[OWN_GAIN] = (said.score - target.score) / POINTS_AN_OUTPUT;
        slope[MOVES_LEFT] = (said.moves - target.moves) / MOVES_AN_OUTPUT;
        report.margin_error += std::pow(said.margin - target.margin, 2);
        Tape::backward();
    }

    void step() {
        batches++;
        float rate = settings.rate * std::sqrt(1 - std::pow(0.999, batches)) * min(1.f, batches / 200.f);
        float keep = 1 - 0.02f * rate, averaging = settings.averaging;
        float *__restrict own = (float*)&weights, *__restrict means = (float*)&mean;
        float* __restrict slopes = (float*)(Tape::block + Tape::BLOCK_BYTES);
        for (int i = 0; i < PARAMETERS; i++) {
            momentum[i] += 0.1f * (slopes[i] - momentum[i]);
            variance[i] += 0.001f * (slopes[i] * slopes[i] - variance[i]);
            own[i] = keep * own[i] - rate * momentum[i] / (std::sqrt(variance[i]) + 0.02f);
            means[i] += averaging * (own[i] - means[i]);
            slopes[i] = 0;
        }
    }
};
