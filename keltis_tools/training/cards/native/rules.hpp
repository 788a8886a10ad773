// The rules of both card games, for self-play only. A test holds them equal to the engine's.
#pragma once
#include <algorithm>
#include <cstdint>

constexpr int COLOURS = 5, JOKER = 5, NUMBERS = 11, FIGURES = 5, MAX_SEATS = 4, HAND_SIZE = 8;
constexpr int MAX_FIELDS = 80, MAX_WAYS = 9, PATH_LENGTH = 9, GOAL_LIMIT = 5, ALL_CARDS = 110;
constexpr int NONE = -1, START = 0;

// Filled by `twin.py`, from the bots' `Terrain`. In the base game, field 1 + 9c is path c's first stone.
struct Field {
    int8_t row, value, colour, pile, spot, to_goal, to_end, ways, next[MAX_WAYS];
    int8_t ahead[3][COLOURS], distance[MAX_FIELDS];
};
struct Board {
    int8_t is_base, size, first_goal_row, stones[16], pile_field[COLOURS];
    Field fields[MAX_FIELDS];
};

// A stone tile is STONE plus its colour; the base game's stones all have colour 0.
enum Tile : uint8_t { BARE, PLUS_1, PLUS_2, PLUS_3, CLOVER, DISCARD_TILE, STONE };
enum Phase : uint8_t { CARD, ENTER, STEP, MOVE, CLOVER_MOVE, DISCARD_CHOICE, DRAWING };
enum Verb : uint8_t {
    PLAY,
    DISCARD,
    ENTER_FIGURE,
    STEP_FIGURE,
    MOVE_FIGURE,
    UNLAY,
    SKIP,
    DRAW_DECK,
    DRAW_PILE
};

struct Move {
    Verb verb;
    uint8_t first = 0, second = 0;  // colour and number, figure and field, or 1 for the large figure
};

template <class Item, int CAPACITY> struct List {
    int size = 0;
    union {
        Item items[CAPACITY];
    };
    List() {}
    void push(const Item& item) {
        if (size < CAPACITY) items[size++] = item;
    }
    Item* begin() { return items; }
    Item* end() { return items + size; }
    Item& operator[](int index) { return items[index]; }
};
using Moves = List<Move, 64>;

// Cards of one colour: two bits count each number, so that sets add and subtract.
using Cards = uint32_t;
constexpr Cards FULL_SET = 0x2AAAAA;
inline Cards card(int number) { return 1u << 2 * number; }
inline int copies(Cards cards, int number) { return cards >> 2 * number & 3; }
inline int count(Cards cards) { return __builtin_popcount(cards) + __builtin_popcount(cards & FULL_SET); }
inline int lowest(Cards cards) { return __builtin_ctz(cards) / 2; }
inline int highest(Cards cards) { return (31 - __builtin_clz(cards)) / 2; }
inline Cards from(Cards cards, int number) { return cards & -card(number); }
inline Cards up_to(Cards cards, int number) { return cards & (card(number + 1) - 1); }

struct Row {
    Cards cards = 0;
    int8_t first = 0, last = 0;
    int direction() const { return (last > first) - (last < first); }
    bool accepts(int number) const { return direction() * (number - last) >= 0; }
    void lay(int number) {
        if (!cards) first = number;
        cards += card(last = number);
    }
    void unlay() {
        cards -= card(last);
        if (!cards)
            first = last = 0;
        else
            last = direction() > 0 ? highest(cards) : lowest(cards);
    }
};

struct Seat {
    Row rows[COLOURS];
    Cards hand[COLOURS], known[COLOURS];
    uint8_t figures[FIGURES], stones[COLOURS], hand_size;  // in the base game, figure c walks path c
    int8_t large;
    int16_t bonus;
};

struct Position {
    const Board* board;
    const uint8_t* deck;  // cards as colour * 11 + number; the top card is last
    Seat seat[MAX_SEATS];
    Cards face_up[COLOURS];
    uint8_t tiles[MAX_FIELDS], stone_piles[COLOURS], piles[COLOURS][2 * NUMBERS], pile_size[COLOURS];
    uint8_t seats, to_move, played, closed, in_goal, deck_size;
    int16_t moves_played;
    Phase phase;
    bool over;

    static int cards_in_play(int seats) { return seats == 2 ? ALL_CARDS - 30 : ALL_CARDS; }

    static Position deal(const Board& board, int seats, const uint8_t* deck, const uint8_t* tiles) {
        Position dealt{};
        dealt.board = &board, dealt.deck = deck, dealt.seats = seats;
        dealt.deck_size = cards_in_play(seats);
        std::copy_n(tiles, board.size, dealt.tiles);
        std::fill_n(dealt.stone_piles, COLOURS, 5);
        for (int s = 0; s < seats; s++) {
            dealt.seat[s].large = board.is_base ? NONE : 0;
            while (dealt.seat[s].hand_size < HAND_SIZE) dealt.take_from_deck(dealt.seat[s]);
        }
        return dealt;
    }

    const Field& field(int index) const { return board->fields[index]; }
    int top(int colour) const { return pile_size[colour] ? piles[colour][pile_size[colour] - 1] : NONE; }
    int next_seat(int s, int by = 1) const { return (s + by) % seats; }

    Cards unseen(int viewer, int colour) const {
        Cards left = FULL_SET - face_up[colour];
        for (int s = 0; s < seats; s++) left -= s == viewer ? seat[s].hand[colour] : seat[s].known[colour];
        return left;
    }

    // What the stones' table counts: stones in the base game, their colours in Neue Wege.
    int stone_count(int s) const {
        const uint8_t* stones = seat[s].stones;
        return board->is_base ? stones[0] : COLOURS - std::count(stones, stones + COLOURS, 0);
    }

    int score(int s) const {
        int total = seat[s].bonus + board->stones[stone_count(s)];
        for (int i = 0; i < FIGURES; i++) {
            total += field(seat[s].figures[i]).value * (i == seat[s].large ? 2 : 1);
            if (!board->is_base && seat[s].stones[i] >= 3) total += 10;
        }
        return total;
    }

    Moves legal_moves() const {
        Moves moves;
        if (over) return moves;
        const Seat& own = seat[to_move];
        switch (phase) {
        case CARD:
            for (uint8_t c = 0; c < COLOURS; c++) {
                bool has_way = board->is_base;
                for (int here : own.figures) has_way |= field(here).ahead[0][c];
                for (uint8_t n = 0; has_way && n < NUMBERS; n++)
                    if (copies(own.hand[c], n) && own.rows[c].accepts(n)) moves.push({PLAY, c, n});
            }
            list_discards(moves);
            break;
        case ENTER:
            if (std::count(own.figures, own.figures + FIGURES, START) > (own.large == NONE))
                moves.push({ENTER_FIGURE, 0});
            if (own.large == NONE) moves.push({ENTER_FIGURE, 1});
            break;
        case STEP:
            for (uint8_t c = 0; c < COLOURS; c++)
                if (can_step(c)) moves.push({STEP_FIGURE, c});
            break;
        case MOVE: list_ways(moves, played); break;
        case CLOVER_MOVE:
            list_ways(moves, JOKER);
            moves.push({SKIP});
            break;
        case DISCARD_CHOICE:
            list_discards(moves);
            for (uint8_t c = 0; c < COLOURS; c++)
                if (own.rows[c].cards) moves.push({UNLAY, c});
            moves.push({SKIP});
            break;
        case DRAWING:
            moves.push({DRAW_DECK});
            for (uint8_t c = 0; c < COLOURS; c++)
                if (pile_size[c] && !(closed >> c & 1)) moves.push({DRAW_PILE, c});
        }
        return moves;
    }

    void apply(Move move) {
        Seat& own = seat[to_move];
        int colour = move.first;
        moves_played++;
        switch (move.verb) {
        case PLAY:
            give_up(colour, move.second);
            own.rows[played = colour].lay(move.second);
            if (!board->is_base)
                phase = MOVE;
            else if (own.figures[colour] == START)
                phase = ENTER;
            else if (can_step(colour))
                walk(colour, own.figures[colour] + 1);
            else
                offer_step();
            break;
        case DISCARD:
            give_up(colour, move.second);
            put_on_pile(colour, move.second);
            break;
        case ENTER_FIGURE:
            if (move.first) own.large = played;
            walk(played, 1 + PATH_LENGTH * played);
            break;
        case STEP_FIGURE: walk(colour, own.figures[colour] + 1); break;
        case MOVE_FIGURE: walk(move.first, move.second); break;
        case UNLAY:
            put_on_pile(colour, own.rows[colour].last);
            own.rows[colour].unlay();
            break;
        case SKIP: phase = DRAWING; break;
        case DRAW_DECK:
            take_from_deck(own);
            finish_draw();
            break;
        case DRAW_PILE: {
            Cards taken = card(piles[colour][--pile_size[colour]]);
            face_up[colour] -= taken, own.hand[colour] += taken, own.known[colour] += taken;
            own.hand_size++;
            finish_draw();
        }
        }
    }

  private:
    void list_discards(Moves& moves) const {
        for (uint8_t c = 0; c < COLOURS; c++)
            for (Cards left = seat[to_move].hand[c]; left; left = from(left, lowest(left) + 1))
                moves.push({DISCARD, c, uint8_t(lowest(left))});
    }

    void list_ways(Moves& moves, int colour) const {
        const uint8_t* figures = seat[to_move].figures;
        for (uint8_t i = 0; i < FIGURES; i++) {
            if (i > 1 && std::count(figures + 1, figures + i, figures[i])) continue;
            const Field& here = field(figures[i]);
            for (int way = 0; way < here.ways; way++) {
                uint8_t there = here.next[way];
                if (colour == JOKER || field(there).colour == colour || field(there).colour == JOKER)
                    moves.push({MOVE_FIGURE, i, there});
            }
        }
    }

    bool can_step(int colour) const {
        int here = seat[to_move].figures[colour];
        return here != START && field(here).ways;
    }

    void offer_step() {
        phase = DRAWING;
        for (int c = 0; c < COLOURS; c++)
            if (can_step(c)) phase = STEP;
    }

    void walk(int figure, int there) {
        Seat& own = seat[to_move];
        bool enters_goal = field(own.figures[figure]).to_goal && !field(there).to_goal;
        own.figures[figure] = there;
        phase = DRAWING;
        if (enters_goal && ++in_goal == GOAL_LIMIT) {
            over = true;
            return;
        }
        int tile = tiles[there], pile = field(there).pile;
        if (tile >= STONE)
            own.stones[tile - STONE]++, tiles[there] = BARE;
        else if (tile == DISCARD_TILE)
            phase = DISCARD_CHOICE;
        else if (tile == CLOVER && board->is_base)
            offer_step();
        else if (tile == CLOVER)
            phase = CLOVER_MOVE;
        else if (pile != NONE && stone_piles[pile])
            stone_piles[pile]--, own.stones[pile]++;
        else
            own.bonus += tile;
    }

    void give_up(int colour, int number) {
        Seat& own = seat[to_move];
        own.hand[colour] -= card(number), face_up[colour] += card(number), own.hand_size--;
        if (copies(own.known[colour], number)) own.known[colour] -= card(number);
    }

    void put_on_pile(int colour, int number) {
        piles[colour][pile_size[colour]++] = number;
        closed |= 1 << colour;
        phase = DRAWING;
    }

    void take_from_deck(Seat& taker) {
        int drawn = deck[--deck_size];
        taker.hand[drawn / NUMBERS] += card(drawn % NUMBERS), taker.hand_size++;
    }

    void finish_draw() {
        if (!deck_size)
            over = true;
        else if (seat[to_move].hand_size == HAND_SIZE)
            closed = 0, phase = CARD, to_move = next_seat(to_move);
    }
};
