// Chance for self-play.
#pragma once
#include <random>

#include "rules.hpp"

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
