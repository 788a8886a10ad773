// Plays a turn by the network's forecasts, as `keltis_core/bots/cards/turns.py` does.
#pragma once
#include "network.hpp"
#include "sparring.hpp"

constexpr int BEAM = 3, DRAWS_TRIED_AFTER = 3, LAST_CARDS = 10;
constexpr float SURE = 12;    // the logit of a finished game
constexpr float GREED = 0.1;  // logits for each point of margin

// Wins that are shared count in part.
inline Forecast result(const Position& p, int s) {
    int own = p.score(s), best_rival = -1000, equals = 0;
    for (int by = 1; by < p.seats; by++) {
        int score = p.score(p.next_seat(s, by));
        best_rival = std::max(best_rival, score), equals += score == own;
    }
    float logit = own > best_rival ? SURE : own < best_rival ? -SURE : -std::log(float(equals));
    return {logit, float(own - best_rival), float(own), float(p.moves_played)};
}

// Whether the game is over, or will be once the hand is filled from the deck.
inline bool is_finished(const Position& p) {
    return p.over || p.deck_size <= HAND_SIZE - p.seat[p.to_move].hand_size;
}

// A turn so far. Cards that it has not drawn from piles are still to come from the deck.
struct Plan {
    Position position;
    Forecast forecast;
    float rating;
};

class Player {
  public:
    explicit Player(const Weights& weights) : network(weights) {}
    std::vector<Plan> rated;  // every whole turn that `best_turn` last looked at

    Forecast forecast(const Position& p, int s) {
        if (is_finished(p)) return result(p, s);
        return network.read(network.outputs(p, s), p);
    }

    Plan best_turn(const Position& root) {
        network.forget();
        seat = root.to_move;
        leaders.size = 0;
        open.clear(), rated.clear(), spare_cards.size = 0;
        extend({root, {}, 0});
        while (!open.empty()) {
            if (open.size() > BEAM) narrow_beam();
            parents.swap(open), open.clear();
            for (const Plan& parent : parents) extend(parent);
        }
        Plan best = leaders[0];
        if (!is_dragging(root))
            for (const Plan& plan : leaders) try_piles(plan, best);
        return best;
    }

  private:
    Network<Plain> network;
    int seat;
    std::vector<Plan> open, parents;
    List<Plan, DRAWS_TRIED_AFTER> leaders;
    struct RatedMove {
        Move move;
        float rating;
    };
    List<RatedMove, HAND_SIZE> spare_cards;

    // Whether a play jumps over a card of the same hand.
    static bool jumps(const Seat& own, Move move) {
        const Row& row = own.rows[move.first];
        Cards hand = own.hand[move.first];
        int number = move.second;
        if (!row.cards) return number != lowest(hand) && number != highest(hand);
        if (number == row.last) return false;
        return number != (number > row.last ? lowest(from(hand, row.last)) : highest(up_to(hand, row.last)));
    }

    void rate(Plan& plan) {
        plan.forecast = forecast(plan.position, seat);
        plan.rating = plan.forecast.logit + GREED * plan.forecast.margin;
        if (plan.position.phase == DRAWING || plan.position.phase == CARD) rated.push_back(plan);
    }

    void narrow_beam() {
        for (Plan& plan : open) rate(plan);
        auto is_better = [](const Plan& one, const Plan& other) { return one.rating > other.rating; };
        std::nth_element(open.begin(), open.begin() + BEAM, open.end(), is_better);
        open.resize(BEAM);
    }

    void extend(const Plan& parent) {
        for (Move move : parent.position.legal_moves()) {
            if (move.verb == PLAY && jumps(parent.position.seat[seat], move)) continue;
            bool is_first = parent.position.phase == CARD;
            if (move.verb == DISCARD && !is_first && !is_spare(move)) continue;
            Plan plan = parent;
            plan.position.apply(move);
            if (plan.position.phase == DRAWING)
                rate(plan), keep_if_leading(plan);
            else if (plan.position.phase == ENTER || plan.position.phase == MOVE)
                extend(plan);
            else
                open.push_back(plan);
            if (move.verb == DISCARD && is_first) spare_cards.push({move, plan.rating});
        }
    }

    // A discard tile is tried only with the two cards that were best to discard outright.
    bool is_spare(Move move) {
        for (auto [same, rating] : spare_cards)
            if (same.first == move.first && same.second == move.second) {
                int better = 0;
                for (auto other : spare_cards) better += other.rating > rating;
                return better < 2;
            }
        return false;
    }

    void keep_if_leading(const Plan& plan) {
        if (leaders.size < DRAWS_TRIED_AFTER)
            leaders.push(plan);
        else if (plan.rating > leaders[leaders.size - 1].rating)
            leaders[leaders.size - 1] = plan;
        for (int at = leaders.size - 1; at && leaders[at].rating > leaders[at - 1].rating; at--)
            std::swap(leaders[at], leaders[at - 1]);
    }

    void try_piles(const Plan& parent, Plan& best) {
        const Position& p = parent.position;
        if (p.phase != DRAWING) return;
        for (Move move : p.legal_moves()) {
            if (move.verb != DRAW_PILE) continue;
            if (p.deck_size > LAST_CARDS && !p.seat[seat].rows[move.first].accepts(p.top(move.first)))
                continue;
            Plan plan = parent;
            plan.position.apply(move);
            rate(plan);
            if (plan.rating <= best.rating) continue;
            best = plan;
            try_piles(plan, best);
        }
    }
};

inline void draw_from_deck(Position& p) {
    while (!p.over && p.phase == DRAWING) p.apply({DRAW_DECK});
}
