// The rules of thumb of `keltis_core/bots/cards/heuristic.py`, as a quick sparring partner.
#pragma once
#include "features.hpp"

// The fields of `Style`, in its order.
struct Style {
    float turns_a_step, spare_turns, crowd, luck, held, care, last_turns, tempo, fitting, keep, patience,
        gift, deck;
    float now, later, stone, clover, foresight;
    float reach, free_steps, onward, focus, for_large, for_far, large, choosy;
    float toll, hurry, in_hand, fade, spent, pair, discard_tile, unlay, skip;
};

inline bool is_dragging(const Position& p) {
    return p.moves_played > 60 + 5 * (Position::cards_in_play(p.seats) - p.seats * HAND_SIZE - p.deck_size);
}

class Judge {
  public:
    Judge(const Position& p, const Style& style) : p(p), style(style), own(p.seat[p.to_move]) {
        int haste = steps_to_end(p, 0, p.seats - 1), hidden = 0;
        turns = min(float(p.deck_size) / p.seats,
                    style.spare_turns + haste * style.turns_a_step / (1 + style.crowd * (p.seats - 2)));
        for (int c = 0; c < COLOURS; c++) hidden += count(unseen[c] = p.unseen(p.to_move, c));
        hope = style.luck * turns / hidden;
        for (auto& of_size : prospects) std::fill_n(of_size, p.board->size, -1);
    }

    float rate(Move move) {
        int c = move.first;
        switch (move.verb) {
        case PLAY: return rate_play(c, move.second, style.held) + style.tempo;
        case DISCARD: return rate_discard(c, move.second);
        case DRAW_DECK: return style.deck;
        case DRAW_PILE:
            return is_dragging(p) || !own.rows[c].accepts(p.top(c)) ? NEVER : rate_play(c, p.top(c), 0);
        case STEP_FIGURE: return rate_walk(c, supply(c, own.rows[c]));
        case ENTER_FIGURE:
            if (move.first) return supply(p.played, own.rows[p.played]);
            return style.large + style.choosy * (std::count(own.figures, own.figures + FIGURES, START) - 1);
        case MOVE_FIGURE: return rate_way(move.first, move.second);
        case UNLAY: {
            Row shorter = own.rows[c];
            shorter.unlay();
            return style.unlay * (supply(c, shorter) - supply(c, own.rows[c])) - style.fitting;
        }
        default: return -style.skip;
        }
    }

  private:
    static constexpr float NEVER = -1e6, DECISIVE = 50, SAFE_LEAD = 40;
    const Position& p;
    const Style& style;
    const Seat& own;
    Cards unseen[COLOURS];
    float turns, hope, prospects[2][MAX_FIELDS];

    int stone_at(int c) const { return p.field(own.figures[c]).row; }

    float supply(int c, const Row& row) const {
        float upward =
            hope * count(from(unseen[c], row.last)) + style.held * count(from(own.hand[c], row.last));
        float downward =
            hope * count(up_to(unseen[c], row.last)) + style.held * count(up_to(own.hand[c], row.last));
        return row.direction() > 0 ? upward : row.direction() < 0 ? downward : std::max(upward, downward);
    }

    float rate_play(int c, int number, float own_hope) {
        Row longer = own.rows[c];
        longer.lay(number);
        float after = supply(c, longer), care = style.care * min(1.f, turns / style.last_turns);
        if (p.board->is_base)
            care *=
                (1 + style.for_large * (own.large == c)) * (1 + style.for_far * stone_at(c) / PATH_LENGTH);
        return rate_step(c, after - own_hope) - care * (supply(c, own.rows[c]) - after);
    }

    float rate_discard(int c, int number) {
        const Row& rival = p.seat[p.next_seat(p.to_move)].rows[c];
        float gift = rival.cards && rival.accepts(number) ? style.gift / (1 + abs(number - rival.last)) : 0;
        if (!own.rows[c].accepts(number)) return -gift;
        return -gift - style.fitting -
               style.keep * std::max(0.f, rate_play(c, number, style.held) + style.patience);
    }

    float rate_step(int c, float more_cards) {
        if (p.board->is_base && stone_at(c) < PATH_LENGTH) return rate_walk(c, more_cards);
        float best = NEVER;
        for (int i = 0; i < FIGURES; i++) {
            const Field& here = p.field(own.figures[i]);
            if (p.board->is_base && here.row && here.ways)
                best = std::max(best, rate_walk(i, supply(i, own.rows[i])));
            for (int way = 0; !p.board->is_base && way < here.ways; way++)
                if (int colour = p.field(here.next[way]).colour; colour == c || colour == JOKER)
                    best = std::max(best, rate_way(i, here.next[way]));
        }
        return best == NEVER ? 0 : best;
    }

    float rate_tile(int tile) const {
        return tile == CLOVER ? style.clover : tile == DISCARD_TILE ? style.discard_tile : tile;
    }

    float rate_goal_entry(int points) const {
        if (p.in_goal < GOAL_LIMIT - 1) return 0;
        int lead = 1000;
        for (int by = 1; by < p.seats; by++)
            lead = min(lead, p.score(p.to_move) + points - p.score(p.next_seat(p.to_move, by)));
        return style.foresight * (lead <= 0 ? -DECISIVE : lead < SAFE_LEAD ? DECISIVE : 0);
    }

    float stone_worth(int more) const {
        const int8_t* table = p.board->stones + p.stone_count(p.to_move);
        return style.stone * (table[more] - table[0]) / more;
    }

    float rate_walk(int c, float more_cards) const {
        int here = stone_at(c), points = 0;
        int reach =
            std::max(1, int(1 + min(more_cards * style.reach + style.free_steps, turns * style.focus)));
        float tiles = 0, first = 0, best = NEVER;
        for (int stone = here + 1; stone <= min(PATH_LENGTH, here + reach); stone++) {
            int tile = p.tiles[PATH_LENGTH * c + stone];
            tiles += tile == STONE ? stone_worth(3) : rate_tile(tile);
            points = (p.field(stone).value - p.field(here).value) * (1 + (own.large == c));
            if (stone == here + 1 && stone == p.board->first_goal_row) tiles += rate_goal_entry(points);
            if (stone == here + 1) first = points + tiles;
            best = std::max(best, (points + tiles) / (stone - here));
        }
        return style.now * first + style.later * best + style.onward * (points + tiles);
    }

    float prize(int at) const {
        int tile = p.tiles[at], pile = p.field(at).pile;
        if (tile < STONE && (pile == NONE || !p.stone_piles[pile])) return rate_tile(tile);
        int held = own.stones[tile >= STONE ? tile - STONE : pile];
        return held == 0 ? stone_worth(2) : held == 1 ? 10 * style.pair : held == 2 ? 10 : 0;
    }

    int points(bool is_large, int here, int there) const {
        return (p.field(there).value - p.field(here).value) * (1 + is_large);
    }

    float toll(int c) const {
        bool is_held = c == JOKER || (own.rows[c].direction() > 0   ? from(own.hand[c], own.rows[c].last)
                                      : own.rows[c].direction() < 0 ? up_to(own.hand[c], own.rows[c].last)
                                                                    : own.hand[c]);
        return style.toll + style.hurry / (1 + turns) - style.in_hand * is_held;
    }

    float prospect(bool is_large, int here) {
        float& best = prospects[is_large][here];
        if (best >= 0) return best;
        best = 0;
        for (int way = 0; way < p.field(here).ways; way++) {
            int there = p.field(here).next[way];
            float gain = points(is_large, here, there) + prize(there) - toll(p.field(there).colour);
            best = std::max(best, gain + style.fade * prospect(is_large, there));
        }
        return best;
    }

    float rate_way(int figure, int there) {
        int here = own.figures[figure], gain = points(figure == 0, here, there);
        return style.now * (gain + prize(there)) +
               style.later * (prospect(figure == 0, there) - style.spent * prospect(figure == 0, here)) +
               (p.field(here).to_goal && !p.field(there).to_goal ? rate_goal_entry(gain) : 0);
    }
};

inline void spar(Position& p, const Style& style) {
    for (int seat = p.to_move; !p.over && p.to_move == seat;) {
        Moves moves = p.legal_moves();
        Move best = moves[0];
        if (moves.size > 1) {
            Judge judge(p, style);
            float top = -1e9;
            for (Move move : moves)
                if (float rating = judge.rate(move); rating > top) top = rating, best = move;
        }
        p.apply(best);
    }
}
