// The network's tables, by the names under which the bots load them.
// A table's last index is its lanes; the others are the values of a feature, or the lanes of an input.
#pragma once
#include <string>

#include "vectors.hpp"

constexpr int WIDE = 64, NARROW = 32, OUTPUTS = 16;

#define DECLARE(name, width, shape) Plain<width> name shape;
#define VISIT(name, width, shape) visit(prefix + #name, #shape, width);
#define TABLES(LIST) \
    LIST(DECLARE)    \
    template <class Visit> void each(const std::string& prefix, Visit visit) { LIST(VISIT) }

// clang-format off
// How near the end is.
#define CLOCK(T) \
    T(turns, N, [33]) T(last_cards, N, [3][13]) T(wait, N, [3][4]) T(in_goal, N, [5]) T(haste, N, [25]) \
    T(owed, N, [3])
template <int N> struct ClockWeights { TABLES(CLOCK) };

// One seat as a whole.
#define STANDING(T) T(bias, N, [3]) T(stones, N, [6]) T(stone_gains, N, [3]) T(alone, N, [16]) T(out, N, [6])
template <int N> struct StandingWeights { TABLES(STANDING) };

// One colour of one seat: its cards, then its path (base game) or its stones and fields (Neue Wege).
#define COLOUR(T) \
    T(live, N, [3][21]) T(held_live, N, [4][21]) T(held_gap, N, [5][11]) T(counts, N, [7][4]) \
    T(reverse, N, [3][11]) T(reverse_gap, N, [11]) \
    T(step, N, [3][10]) T(tile, N, [9][7]) T(gain, N, [9]) T(race, N, [5][4]) \
    T(pile, N, [4][6]) T(pile_distance, N, [3][3][9]) T(stone_race, N, [8][4]) T(pile_race, N, [5]) \
    T(demand, N, [3][5]) T(large_demand, N, [3])
template <int N> struct ColourWeights { TABLES(COLOUR) };

// What a discard pile's top card and the viewer's useless cards are to each player.
#define OFFER(T) T(own, N, [22]) T(next, N, [22]) T(later, N, [22]) T(next_step, N, [3][10]) T(wanted, N, [4])
template <int N> struct OfferWeights { TABLES(OFFER) };

// One figure in Neue Wege.
#define FIGURE(T) T(to_end, N, [2][10]) T(to_goal, N, [2][9]) T(value, N, [2]) T(company, N, [5])
template <int N> struct FigureWeights { TABLES(FIGURE) };

#define ROUTE(T) \
    T(tile, N, [8]) T(joker, N, [1]) T(value, N, [1]) T(goal, N, [1]) \
    T(from_step, N, [WIDE]) T(from_stone, N, [WIDE]) T(from_route, NARROW, [2][NARROW])
template <int N> struct RouteWeights { TABLES(ROUTE) };

#define RIVAL(T) \
    T(lead, N, [1]) T(lead_band, N, [21]) T(place, N, [3]) T(from_colours, N, [NARROW]) T(from_figures, N, [NARROW])
template <int N> struct RivalWeights { TABLES(RIVAL) };

#define TRUNK(T) \
    T(lead, WIDE, [1]) T(lead_band, WIDE, [41]) \
    T(from_colours, WIDE, [WIDE]) T(from_figures, WIDE, [NARROW]) T(from_rivals, WIDE, [NARROW]) \
    T(bias, NARROW, [1]) T(from_first, NARROW, [WIDE]) T(out, OUTPUTS, [1]) T(from_second, OUTPUTS, [NARROW])
struct TrunkWeights { TABLES(TRUNK) };

#define PARTS(P) \
    P(ClockWeights<WIDE>, colour_clock) P(StandingWeights<WIDE>, colour_standing) \
    P(ColourWeights<WIDE>, colour) P(OfferWeights<WIDE>, offer) \
    P(ClockWeights<NARROW>, figure_clock) P(StandingWeights<NARROW>, figure_standing) \
    P(FigureWeights<NARROW>, figure) P(RouteWeights<NARROW>, route) \
    P(StandingWeights<NARROW>, rival_colour_standing) P(ColourWeights<NARROW>, rival_colour) \
    P(FigureWeights<NARROW>, rival_figure) \
    P(ClockWeights<NARROW>, rival_clock) P(StandingWeights<NARROW>, rival_standing) P(RivalWeights<NARROW>, rival) \
    P(ClockWeights<WIDE>, trunk_clock) P(StandingWeights<WIDE>, trunk_standing) P(TrunkWeights, trunk)
#define DECLARE_PART(type, name) type name;
#define VISIT_PART(type, name) name.each(#name ".", visit);

// clang-format on

struct Weights {
    PARTS(DECLARE_PART)
    template <class Visit> void each(Visit visit) { PARTS(VISIT_PART) }
};
static_assert(sizeof(Weights) <= Tape::WEIGHT_BYTES);
