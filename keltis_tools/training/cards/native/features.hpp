// What the network is told about a position. `card_features.py` and `board_features.py` explain it.
#pragma once
#include <cstring>
#include <tuple>

#include "rules.hpp"
#include "weights.hpp"

using std::min;
constexpr int FAR = 99, NO_FIT = 21;
constexpr float POINT = 1.f / 8;

inline int row_kind(const Row& row) { return !row.cards ? 0 : row.direction() ? 2 : 1; }

inline Cards mirrored(Cards cards) {
    cards = (cards & 0x33333333) << 2 | (cards >> 2 & 0x33333333);
    cards = (cards & 0x0F0F0F0F) << 4 | (cards >> 4 & 0x0F0F0F0F);
    return __builtin_bswap32(cards) >> (32 - 2 * NUMBERS);
}

// A row's future in one direction, turned so that it runs upward.
struct Outlook {
    int live, held = 0, merit, live_after[HAND_SIZE];
    Outlook(const Row& row, Cards hand, Cards unseen, bool upward) {
        int last = !row.cards ? 0 : upward ? row.last : NUMBERS - 1 - row.last;
        if (!upward) hand = mirrored(hand), unseen = mirrored(unseen);
        live = count(from(unseen, last));
        merit = 4 * live;
        for (Cards left = from(hand, last); left; left -= card(lowest(left)))
            merit += 6 + (live_after[held++] = count(from(unseen, lowest(left))));
    }
    int gap(int place) const { return min(10, (place ? live_after[place - 1] : live) - live_after[place]); }
};

template <class V, int N>
void add_cards(V& x, const ColourWeights<N>& w, const Row& row, Cards hand, Cards unseen) {
    int kind = row_kind(row);
    Outlook best(row, hand, unseen, row.direction() >= 0);
    if (kind < 2) {
        Outlook other(row, hand, unseen, false);
        if (other.merit > best.merit) std::swap(best, other);
        if (kind) x += w.reverse[min(other.held, 2)][min(other.live, 20) / 2];
        if (other.held) x += w.reverse_gap[other.gap(0)];
    }
    x += w.live[kind][min(best.live, 20)];
    x += w.counts[min(best.held, 6)][min(count(hand) - best.held, 3)];
    for (int place = 0; place < min(best.held, 4); place++) {
        x += w.held_live[place][min(best.live_after[place], 20)];
        x += w.held_gap[place ? min(2 + place, 4) : kind][best.gap(place)];
    }
}

inline int fit(const Row& row, Cards unseen, int number) {
    if (!row.accepts(number)) return NO_FIT;
    int below = count(unseen) - count(from(unseen, number)), above = count(from(unseen, number + 1));
    int skipped = !row.cards          ? min(below, above)
                  : number > row.last ? below - count(unseen) + count(from(unseen, row.last))
                                      : above - count(from(unseen, row.last + 1));
    return 3 * min(skipped, 6) + 2 - row_kind(row);
}

inline int path_size(const Seat& seat, int colour) {
    return seat.large == colour ? 1 : seat.large == NONE && seat.figures[colour] == START ? 2 : 0;
}

template <class V, int N>
void add_offer(V& x, const OfferWeights<N>& w, const Position& p, int s, int c, Cards unseen) {
    const Seat &own = p.seat[s], &next = p.seat[p.next_seat(s)];
    int wanted = 0;
    for (Cards left = own.hand[c]; left; left -= card(lowest(left)))
        wanted += !own.rows[c].accepts(lowest(left)) && fit(next.rows[c], unseen, lowest(left)) < 9;
    x += w.wanted[min(wanted, 3)];
    int top = p.top(c), later = NO_FIT;
    if (top == NONE) return;
    for (int by = 2; by < p.seats; by++)
        later = min(later, fit(p.seat[p.next_seat(s, by)].rows[c], unseen, top));
    int next_fit = fit(next.rows[c], unseen, top);
    x += w.own[fit(own.rows[c], unseen, top)];
    x += w.next[next_fit];
    x += w.later[later];
    if (p.board->is_base && next_fit < 9) x += w.next_step[path_size(next, c)][p.field(next.figures[c]).row];
}

inline int race(int own, int rival) { return rival >= FAR ? 3 : rival > own + 1 ? 2 : rival >= own; }

template <class V, int N>
void add_path(V& x, const ColourWeights<N>& w, const Position& p, int s, int c, bool races = true) {
    const Field& here = p.field(p.seat[s].figures[c]);
    int size = path_size(p.seat[s], c);
    x += w.step[size][here.row];
    bool stone_seen = false;
    for (int row = here.row + 1; row <= PATH_LENGTH; row++) {
        int there = PATH_LENGTH * c + row, ahead = row - here.row - 1;
        x += w.tile[ahead][p.tiles[there]];
        x.add(w.gain[ahead], POINT * (p.field(there).value - here.value) * (size == 1 ? 2 : 1));
        if (p.tiles[there] != STONE || stone_seen) continue;
        stone_seen = true;
        int rival = FAR;
        for (int by = 1; races && by < p.seats; by++)
            if (int at = p.field(p.seat[p.next_seat(s, by)].figures[c]).row) rival = min(rival, row - at);
        x += w.race[min(ahead, 4)][race(ahead + 1, rival)];
    }
}

template <class V, int N>
void add_ways(V& x, const ColourWeights<N>& w, const Position& p, int s, int c, bool races = true) {
    const Seat& own = p.seat[s];
    for (int depth = 0; depth < 3; depth++) {
        int figures = 0;
        for (int i = 1; i < FIGURES; i++) figures += p.field(own.figures[i]).ahead[depth][c];
        x += w.demand[depth][figures];
        if (p.field(own.figures[0]).ahead[depth][c]) x += w.large_demand[depth];
    }
    int held = min<int>(own.stones[c], 3), pile = p.board->pile_field[c];
    x += w.pile[held][p.stone_piles[c]];
    if (held == 3) return;
    if (p.stone_piles[c]) {
        int nearest[3] = {9, 9, 9}, rivals = 0;
        for (int here : own.figures) {
            int steps = p.field(here).distance[pile];
            steps = steps == FAR ? 9 : min(steps, 8);
            for (int& kept : nearest)
                std::tie(kept, steps) = std::pair(min(kept, steps), std::max(kept, steps));
        }
        for (int place = 0; place < 3 - held; place++) x += w.pile_distance[held][place][nearest[place] - 1];
        for (int by = 1; races && by < p.seats; by++)
            for (int here : p.seat[p.next_seat(s, by)].figures) rivals += p.field(here).distance[pile] <= 2;
        x += w.pile_race[min(rivals, 4)];
    }
    if (auto tile = (const uint8_t*)memchr(p.tiles, STONE + c, MAX_FIELDS)) {
        int mine = FAR, rival = FAR;
        for (int other = 0; other < p.seats; other++)
            for (int here : p.seat[other].figures) {
                if (other != s && !races) break;
                int& steps = other == s ? mine : rival;
                steps = min<int>(steps, p.field(here).distance[tile - p.tiles]);
            }
        if (mine < FAR) x += w.stone_race[min(mine, 8) - 1][race(mine, rival)];
    }
}

template <class V, int N> void add_figure(V& x, const FigureWeights<N>& w, const Position& p, int s, int i) {
    const uint8_t* figures = p.seat[s].figures;
    const Field& here = p.field(figures[i]);
    x += w.to_end[i == 0][min<int>(here.to_end, 9)];
    x += w.to_goal[i == 0][min<int>(here.to_goal, 8)];
    x.add(w.value[i == 0], POINT * here.value);
    x += w.company[std::count(figures, figures + FIGURES, figures[i]) - 1];
}

// The fewest steps in which the figures of these seats could end the game.
inline int steps_to_end(const Position& p, int first_seat, int last_seat) {
    int figures_at[16] = {}, missing = GOAL_LIMIT - p.in_goal, steps = 0;
    for (int s = first_seat; s <= last_seat; s++)
        for (int here : p.seat[s].figures) figures_at[p.field(here).to_goal]++;
    for (int distance = 1; missing && distance < 16; distance++) {
        int taken = min(missing, figures_at[distance]);
        steps += taken * distance, missing -= taken;
    }
    return steps;
}

struct Clock {
    int seats, deck, wait, turns, in_goal, haste, owed;
    Clock(const Position& p, int s)
        : seats(p.seats), in_goal(p.in_goal), owed(HAND_SIZE - p.seat[s].hand_size) {
        deck = std::max(0, p.deck_size - HAND_SIZE + p.seat[p.to_move].hand_size);
        wait = (s + seats - p.next_seat(p.to_move, p.phase != CARD)) % seats;
        turns = (deck - wait + seats - 1) / seats;
        haste = steps_to_end(p, 0, seats - 1);
    }
    template <class V, int N> void add(V& x, const ClockWeights<N>& w) const {
        x += w.turns[min(turns, 32)];
        x += w.last_cards[seats - 2][min(deck, 12)];
        x += w.wait[seats - 2][wait];
        x += w.in_goal[in_goal];
        x += w.haste[min(haste, 24)];
        x += w.owed[owed];
    }
};

struct Standing {
    const int8_t* table;
    int seats, stones, alone, out;
    Standing(const Position& p, int s)
        : table(p.board->stones),
          seats(p.seats),
          stones(p.stone_count(s)),
          alone(steps_to_end(p, s, s)),
          out(FIGURES - std::count(p.seat[s].figures, p.seat[s].figures + FIGURES, START)) {}
    template <class V, int N> void add(V& x, const StandingWeights<N>& w) const {
        x += w.bias[seats - 2];
        x += w.stones[min(stones, 5)];
        for (int more = 0; more < 3; more++)
            x.add(w.stone_gains[more], POINT * (table[stones + more + 1] - table[stones]));
        x += w.alone[min(alone, 15)];
        x += w.out[out];
    }
};
