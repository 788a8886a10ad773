// Plays games and turns them into samples to learn from.
//
// Two moves differ by far less than the luck of one draw. So beside each turn played, one other is played on
// for a round with the same hidden cards, and the network learns the difference, in which most luck cancels.
#pragma once
#include <optional>

#include "dealer.hpp"
#include "player.hpp"

// The fields of `Settings` in twin.py, which explains them.
struct Settings {
    float rate, trace, reuse, exploration, averaging, built_in_share, sparring_share, contrast, curiosity;
};

inline float sigmoid(float logit) { return 1 / (1 + std::exp(-logit)); }

struct Target {
    float chance, margin, score, moves;
    static Target of(Forecast f) { return {sigmoid(f.logit), f.margin, f.score, f.moves}; }
    Target towards(Target later, float share) const {
        auto mix = [share](float own, float other) { return own + share * (other - own); };
        return {mix(chance, later.chance), mix(margin, later.margin), mix(score, later.score),
                mix(moves, later.moves)};
    }
};

struct Sample {
    Position position;
    int seat;
    Target target;
    std::optional<Position> other;  // the turn not played
    float chance_gap, margin_gap;   // how much better than it the turn played stood a round later
};

class SelfPlay {
  public:
    SelfPlay(const Weights& weights, Dealer& dealer) : player(weights), dealer(dealer) {}

    // Either all seats play by the network, or one does against the rules of thumb. Returns the last
    // position.
    template <class Store>
    Position play(Position p, const Settings& settings, const Style& medium, Store store) {
        only_seat = dealer.uniform() < settings.sparring_share ? dealer.below(p.seats) : NONE;
        for (Style& style : styles) style = varied(medium);
        turns.clear();
        while (!p.over) {
            Turn& turn = turns.emplace_back(Turn{p});
            if (is_sparring(p.to_move))
                spar(p, styles[p.to_move]);
            else
                choose(turn, settings), draw_from_deck(p = turn.after);
        }
        for (int s = 0; s < p.seats; s++)
            if (!is_sparring(s)) store_samples(s, Target::of(result(p, s)), settings.trace, store);
        return p;
    }

  private:
    struct Turn {
        Position before, after;
        std::optional<Position> other;
        Target best, after_other;
        bool explored;
    };

    Player player;
    Dealer& dealer;
    int only_seat;
    Style styles[MAX_SEATS];
    std::vector<Turn> turns;

    bool is_sparring(int seat) const { return only_seat != NONE && seat != only_seat; }

    // Each sparring partner has its own habits, so that the network cannot just learn one's weaknesses.
    Style varied(Style style) {
        float* numbers = reinterpret_cast<float*>(&style);
        for (size_t i = 0; i < sizeof style / sizeof(float); i++)
            numbers[i] *= 0.7f + 0.6f * dealer.uniform();
        return style;
    }

    void choose(Turn& turn, const Settings& settings) {
        Plan best = player.best_turn(turn.before);
        turn.best = Target::of(best.forecast);
        turn.explored = dealer.uniform() < settings.exploration;
        turn.after = turn.explored ? random_turn(turn.before) : best.position;
        if (turn.explored || is_finished(turn.after) || !settings.contrast) return;
        turn.other = other_turn(best, settings.curiosity);
        if (turn.other) turn.after_other = a_round_later(*turn.other, turn.before.to_move);
    }

    // Drawn by the softmax of the ratings.
    std::optional<Position> other_turn(const Plan& best, float temperature) {
        const Plan* drawn = nullptr;
        float top = -1e9;
        for (const Plan& plan : player.rated) {
            float lot = plan.rating - temperature * std::log(-std::log(dealer.uniform() + 1e-9f));
            if (lot > top && plan.rating != best.rating && !is_finished(plan.position))
                top = lot, drawn = &plan;
        }
        return drawn ? std::optional(drawn->position) : std::nullopt;
    }

    Target a_round_later(Position p, int seat) {
        draw_from_deck(p);
        while (!p.over && p.to_move != seat) {
            if (is_sparring(p.to_move))
                spar(p, styles[p.to_move]);
            else
                draw_from_deck(p = player.best_turn(p).position);
        }
        return Target::of(p.over ? result(p, seat) : player.best_turn(p).forecast);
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

    // TD(lambda), from the game's end back. A random turn cuts the trace: what follows says nothing of best
    // play.
    template <class Store> void store_samples(int seat, Target target, float trace, Store store) {
        Target next = target;
        for (auto turn = turns.rbegin(); turn != turns.rend(); turn++) {
            if (turn->before.to_move == seat) {
                if (!is_finished(turn->after))
                    store({turn->after, seat, target, turn->other, next.chance - turn->after_other.chance,
                           next.margin - turn->after_other.margin});
                next = turn->best;
                target = next.towards(target, turn->explored ? 0 : trace);
            }
            // The coach also asks about the start of anybody's turn.
            if (dealer.below(6 * turn->before.seats) == 0) store({turn->before, seat, target});
        }
    }
};
