// Learns from self-play with a replay buffer and Adam. Games are played by the weights' running mean.
#pragma once
#include "selfplay.hpp"

constexpr int PARAMETERS = sizeof(Weights) / sizeof(float);
constexpr int BUFFER = 1 << 16, BATCH = 256, GAMES_A_ROUND = 32;

class Learner {
  public:
    Weights mean{};
    Weights& weights = *reinterpret_cast<Weights*>(Tape::block);

    explicit Learner(uint64_t seed) : dealer(seed) {}

    // The first board is the built-in one. Returns the mean score.
    float run(const Board* boards, int board_count, int games, const Settings& chosen, const Style& medium) {
        settings = chosen;
        float total = 0;
        for (int game = 1; game <= games; game++) {
            const Board& board =
                boards[dealer.uniform() < settings.built_in_share ? 0 : dealer.below(board_count)];
            const int seat_counts[] = {2, 2, 2, 2, 3, 4, 4, 4};
            Position dealt = dealer.deal(board, seat_counts[dealer.below(8)]);
            total += self_play.play(dealt, settings, medium, [this](const Sample& sample) { store(sample); })
                         .score(0);
            if (game % GAMES_A_ROUND == 0)
                for (; owed_samples >= BATCH; owed_samples -= BATCH) learn_batch();
        }
        return total / games;
    }

  private:
    Dealer dealer;
    Settings settings;
    SelfPlay self_play{mean, dealer};
    Network<Taped> network{weights};
    std::vector<Sample> buffer;
    size_t stored = 0, batches = 0;
    float owed_samples = 0, momentum[PARAMETERS] = {}, variance[PARAMETERS] = {};

    void store(const Sample& sample) {
        if (buffer.size() < BUFFER)
            buffer.push_back(sample);
        else
            buffer[stored % BUFFER] = sample;
        stored++, owed_samples += settings.reuse;
    }

    void learn_batch() {
        const Sample* batch[BATCH + 1];
        for (auto& sample : batch) sample = &buffer[dealer.below(buffer.size())];
        for (int i = 0; i < BATCH; i++) {
            for (size_t at = 0; at < sizeof(Sample); at += 64)
                __builtin_prefetch((const char*)batch[i + 1] + at);
            add_gradient(*batch[i]);
        }
        step();
    }

    void add_gradient(const Sample& sample) {
        Taped<OUTPUTS> out = network.outputs(sample.position, sample.seat);
        Forecast said = network.read(out, sample.position);
        const Target& target = sample.target;
        add_slope(out, said, sigmoid(said.logit) - target.chance, said.margin - target.margin);
        out.gradient()[OWN_GAIN] = (said.score - target.score) / POINTS_AN_OUTPUT;
        out.gradient()[MOVES_LEFT] = (said.moves - target.moves) / MOVES_AN_OUTPUT;
        if (sample.other) {
            Taped<OUTPUTS> other_out = network.outputs(*sample.other, sample.seat);
            Forecast other = network.read(other_out, *sample.other);
            float chance_error =
                settings.contrast * (sigmoid(said.logit) - sigmoid(other.logit) - sample.chance_gap);
            float margin_error = settings.contrast * (said.margin - other.margin - sample.margin_gap);
            add_slope(out, said, chance_error, margin_error);
            add_slope(other_out, other, -chance_error, -margin_error);
        }
        Tape::backward();
    }

    static void add_slope(const Taped<OUTPUTS>& out, Forecast said, float chance_error, float margin_error) {
        out.gradient()[WIN] += chance_error;
        out.gradient()[SHARPNESS] += chance_error * said.margin / 8;
        out.gradient()[MARGIN] += margin_error / POINTS_AN_OUTPUT;
    }

    void step() {
        batches++;
        float rate = settings.rate * std::sqrt(1 - std::pow(0.999, batches)) * min(1.f, batches / 200.f);
        float keep = 1 - 0.02f * rate, averaging = settings.averaging;
        float* __restrict own = (float*)&weights, * __restrict means = (float*)&mean;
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
