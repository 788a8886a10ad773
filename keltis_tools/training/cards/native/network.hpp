// The value network. `keltis_core/bots/cards/network.py` is the same in integers, and explains it.
#pragma once
#include <cmath>

#include "features.hpp"

enum Output { WIN, MARGIN, SHARPNESS, OWN_GAIN, MOVES_LEFT };
constexpr float POINTS_AN_OUTPUT = 16, MOVES_AN_OUTPUT = 64;

// What a seat expects at the end. Only `logit` and `margin` choose moves; the others help learning.
struct Forecast {
    float logit, margin, score, moves;
};

// Remembers vectors while one turn is searched. The learner computes each one afresh.
template <int N> struct Memo {
    static constexpr int BITS = 6;
    uint64_t keys[1 << BITS] = {};
    Plain<N> values[1 << BITS];
    void forget() { std::fill_n(keys, 1 << BITS, 0); }
    template <class Compute> auto recall(uint64_t key, Compute compute) {
        if constexpr (decltype(compute())::LEARNS)
            return compute();
        else {
            key = 2 * key + 1;
            int slot = key * 0x9E3779B97F4A7C15 >> (64 - BITS);
            if (keys[slot] != key) keys[slot] = key, values[slot] = compute();
            return values[slot];
        }
    }
};

template <template <int> class V> class Network {
  public:
    explicit Network(const Weights& weights) : w(weights) {
        for (int lane = 0; lane < NARROW; lane++)
            fading[lane] = lane < 12 ? 1 : lane < 22 ? .75 : lane < 28 ? .5 : 0;
    }

    // To be called before each turn: what is remembered holds only for one seat's view of one turn.
    void forget() { colours.forget(), ways.forget(), rivals.forget(); }

    V<OUTPUTS> outputs(const Position& p, int s) {
        Clock clock(p, s);
        Standing standing(p, s);
        V<WIDE> first;
        clock.add(first, w.trunk_clock), standing.add(first, w.trunk_standing);
        add_own_side(first, p, s, clock, standing);
        add_rivals(first, p, s, clock);
        V<NARROW> second;
        second += w.trunk.bias[0];
        second.add_product(first.relu(), w.trunk.from_first);
        V<OUTPUTS> out;
        out += w.trunk.out[0];
        out.add_product(second.relu(), w.trunk.from_second);
        return out;
    }

    // Reads the outputs that were computed last.
    Forecast read(const V<OUTPUTS>& out, const Position& p) const {
        float margin = mean_lead + POINTS_AN_OUTPUT * out[MARGIN];
        return {out[WIN] + margin * (1 + out[SHARPNESS]) / 8, margin,
                score + POINTS_AN_OUTPUT * out[OWN_GAIN], p.moves_played + MOVES_AN_OUTPUT * out[MOVES_LEFT]};
    }

  private:
    const Weights& w;
    Plain<NARROW> fading;
    Memo<WIDE> colours, ways;
    Memo<NARROW> rivals;
    int score;
    float mean_lead;

    V<WIDE> own_colour(const Position& p, int s, int c) {
        const Seat& own = p.seat[s];
        const Row& row = own.rows[c];
        uint64_t key = own.hand[c];
        for (int part : {c, row_kind(row) + (row.direction() < 0), int(row.last), p.top(c) + 1})
            key = key << 4 | part;
        if (p.board->is_base) key = key << 10 | own.figures[c] << 2 | path_size(own, c);
        return colours.recall(key, [&] {
            V<WIDE> x;
            Cards unseen = p.unseen(s, c);
            add_cards(x, w.colour, row, own.hand[c], unseen);
            add_offer(x, w.offer, p, s, c, unseen);
            if (p.board->is_base) add_path(x, w.colour, p, s, c);
            return x;
        });
    }

    V<WIDE> own_ways(const Position& p, int s, int c) {
        uint64_t key = 8 * p.stone_piles[c] + p.seat[s].stones[c];
        for (int here : p.seat[s].figures) key = key << 8 | here;
        return ways.recall(key << 3 | c, [&] {
            V<WIDE> x;
            add_ways(x, w.colour, p, s, c);
            return x;
        });
    }

    void add_own_side(V<WIDE>& first, const Position& p, int s, const Clock& clock,
                      const Standing& standing) {
        V<WIDE> context, pooled;
        clock.add(context, w.colour_clock), standing.add(context, w.colour_standing);
        V<NARROW> steps[COLOURS + 1], stones[COLOURS];
        for (int c = 0; c < COLOURS; c++) {
            V<WIDE> x = own_colour(p, s, c);
            x += context;
            if (!p.board->is_base) x += own_ways(p, s, c);
            V<WIDE> unit = x.relu();
            pooled += unit;
            if (p.board->is_base) continue;
            steps[c].add_product(unit, w.route.from_step);
            if (p.seat[s].stones[c] < 3) stones[c].add_product(unit, w.route.from_stone);
        }
        first.add_product(pooled, w.trunk.from_colours);
        if (p.board->is_base) return;
        steps[JOKER] += w.route.joker[0];
        List<V<NARROW>, MAX_FIELDS> prospects;
        plan_routes(p, p.seat[s], steps, stones, prospects);
        V<NARROW> figure_context, figures;
        clock.add(figure_context, w.figure_clock), standing.add(figure_context, w.figure_standing);
        for (int i = 0; i < FIGURES; i++) {
            V<NARROW> x;
            x += figure_context;
            add_figure(x, w.figure, p, s, i);
            x.add_product(prospects[p.seat[s].figures[i]], w.route.from_route[i == 0]);
            figures += x.relu();
        }
        first.add_product(figures, w.trunk.from_figures);
    }

    // Works back from the last row: each field's prospect is that of its best way, lane by lane.
    void plan_routes(const Position& p, const Seat& own, const V<NARROW>* steps, const V<NARROW>* stones,
                     List<V<NARROW>, MAX_FIELDS>& prospects) const {
        bool is_ahead[MAX_FIELDS] = {};
        for (int here : own.figures)
            for (int at = 0; at < MAX_FIELDS; at++) is_ahead[at] |= p.field(here).distance[at] < FAR;
        for (int here : own.figures) is_ahead[here] = true;
        List<V<NARROW>, MAX_FIELDS> arrivals;
        for (int at = p.board->size - 1; at >= 0; at--) {
            if (!is_ahead[at]) continue;
            const Field& field = p.field(at);
            V<NARROW> level, onward, arrival;
            level.add(w.route.value[0], POINT * field.value);
            if (!field.to_goal) level += w.route.goal[0];
            if (field.ways) {
                V<NARROW> best = arrivals[field.next[0]];
                for (int way = 1; way < field.ways; way++) best = best.max(arrivals[field.next[way]]);
                onward += best, onward.add(level, -1);
                onward = onward.relu();
            }
            int tile = p.tiles[at], pile = field.pile;
            int stone = tile >= STONE ? tile - STONE : pile != NONE && p.stone_piles[pile] ? pile : NONE;
            bool is_wanted = stone != NONE && own.stones[stone] < 3;
            arrival += w.route.tile[is_wanted ? STONE + (tile == BARE) : tile >= STONE ? BARE : tile];
            if (is_wanted) arrival += stones[stone];
            arrival += steps[field.colour], arrival += level;
            arrival.add_scaled(onward, fading);
            prospects[at] = onward, arrivals[at] = arrival;
        }
    }

    // A rival is seen alone on the board, so that only stones taken change this while a turn is searched.
    V<NARROW> rival_side(const Position& p, int viewer, int s, const Standing& standing) {
        V<NARROW> context, pooled, figures, side;
        standing.add(context, w.rival_colour_standing);
        for (int c = 0; c < COLOURS; c++) {
            V<NARROW> x;
            x += context;
            add_cards(x, w.rival_colour, p.seat[s].rows[c], p.seat[s].known[c], p.unseen(viewer, c));
            if (p.board->is_base)
                add_path(x, w.rival_colour, p, s, c, false);
            else
                add_ways(x, w.rival_colour, p, s, c, false);
            pooled += x.relu();
        }
        side.add_product(pooled, w.rival.from_colours);
        if (p.board->is_base) return side;
        for (int i = 0; i < FIGURES; i++) {
            V<NARROW> x;
            add_figure(x, w.rival_figure, p, s, i);
            figures += x.relu();
        }
        side.add_product(figures, w.rival.from_figures);
        return side;
    }

    void add_rivals(V<WIDE>& first, const Position& p, int s, const Clock& clock) {
        uint64_t key = p.in_goal, word;
        for (int at = 0; at < MAX_FIELDS; at += sizeof word)
            memcpy(&word, p.tiles + at, sizeof word), key = (key ^ key >> 29) * 0x9E3779B97F4A7C15 + word;
        for (int left : p.stone_piles) key = key * 7 + left;
        V<NARROW> context, pooled;
        clock.add(context, w.rival_clock);
        int least_lead = 80;
        score = p.score(s), mean_lead = 0;
        for (int by = 1; by < p.seats; by++) {
            int rival = p.next_seat(s, by), lead = score - p.score(rival);
            mean_lead += float(lead) / (p.seats - 1);
            lead = std::clamp(lead, -80, 80), least_lead = min(least_lead, lead);
            V<NARROW> x = rivals.recall(4 * key + by, [&] {
                Standing standing(p, rival);
                V<NARROW> side = rival_side(p, s, rival, standing);
                standing.add(side, w.rival_standing);
                return side;
            });
            x += context;
            x += w.rival.place[by - 1];
            x.add(w.rival.lead[0], POINT * lead);
            x += w.rival.lead_band[(std::clamp(lead, -40, 40) + 40) / 4];
            pooled += x.relu();
        }
        first.add_product(pooled, w.trunk.from_rivals);
        first.add(w.trunk.lead[0], POINT * least_lead);
        first += w.trunk.lead_band[std::clamp(least_lead, -20, 20) + 20];
    }
};
