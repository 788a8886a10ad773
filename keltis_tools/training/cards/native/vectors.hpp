// Two kinds of vector with the same operations: `Plain` only computes, `Taped` also notes each step,
// so that `Tape::backward` can find the gradient. The network is written once, for both.
#pragma once
#include <cstddef>
#include <cstdint>
#include <vector>
#if defined(__SSE__)
#include <immintrin.h>
#endif

constexpr int LANES = 16;
typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));

template <int N> struct Plain {
    static constexpr bool LEARNS = false;
    Lanes part[N / LANES] = {};

    float& operator[](int lane) { return reinterpret_cast<float*>(part)[lane]; }
    float operator[](int lane) const { return reinterpret_cast<const float*>(part)[lane]; }
    void operator+=(const Plain& other) { add(other, 1); }
    void add(const Plain& other, float factor) {
        for (int i = 0; i < N / LANES; i++) part[i] += other.part[i] * factor;
    }
    void add_scaled(const Plain& other, const Plain& factors) {
        for (int i = 0; i < N / LANES; i++) part[i] += other.part[i] * factors.part[i];
    }
    template <int M> void add_product(const Plain<M>& input, const Plain (&matrix)[M]) {
        Plain total = *this;
        for (uint64_t left = input.active(); left; left &= left - 1)
            total.add(matrix[__builtin_ctzll(left)], input[__builtin_ctzll(left)]);
        *this = total;
    }
    // A bit for each lane that is not 0. After `relu`, most are.
    uint64_t active() const {
        uint64_t bits = 0;
#if defined(__AVX512F__)
        for (int i = 0; i < N / LANES; i++)
            bits |= uint64_t(_mm512_cmpneq_ps_mask(part[i], Lanes{})) << LANES * i;
#else
        for (int lane = 0; lane < N; lane++) bits |= uint64_t((*this)[lane] != 0) << lane;
#endif
        return bits;
    }
    Plain max(const Plain& other) const {
        Plain larger;
        for (int i = 0; i < N / LANES; i++)
            larger.part[i] = part[i] > other.part[i] ? part[i] : other.part[i];
        return larger;
    }
    Plain relu() const { return max(Plain()); }
};

// The learner's weights and all taped vectors share one block; each one's gradient is a block further on.
struct Tape {
    static constexpr size_t WEIGHT_BYTES = 1 << 20, BLOCK_BYTES = 2 * WEIGHT_BYTES + 1088;
    struct Step {
        void (*undo)(const Step&);
        const void *result, *one, *other;
        float factor;
    };
    alignas(Lanes) static inline char block[2 * BLOCK_BYTES];
    static inline size_t used = WEIGHT_BYTES;
    static inline Step steps[1 << 13];
    static inline int noted = 0;

    template <int N> static Plain<N>& value(const void* at) { return *(Plain<N>*)at; }
    template <int N> static Plain<N>& gradient(const void* at) { return value<N>((char*)at + BLOCK_BYTES); }
    static void note(const Step& step) { steps[noted++] = step; }

    template <int N> static Plain<N>* fresh() {
        char* at = block + used;
        used += sizeof(Plain<N>);
        gradient<N>(at) = value<N>(at) = Plain<N>();
        return &value<N>(at);
    }

    static void backward() {
        while (noted--) steps[noted].undo(steps[noted]);
        noted = 0, used = WEIGHT_BYTES;
    }
};

// A vector may be added to only until it is first used.
template <int N> struct Taped {
    static constexpr bool LEARNS = true;
    using Step = Tape::Step;
    Plain<N>* at = Tape::fresh<N>();

    float operator[](int lane) const { return (*at)[lane]; }
    operator const Plain<N>&() const { return *at; }
    Plain<N>& gradient() const { return Tape::gradient<N>(at); }
    void operator+=(const Plain<N>& other) { add(other, 1); }

    void add(const Plain<N>& other, float factor) {
        at->add(other, factor);
        auto undo = [](const Step& s) {
            Tape::gradient<N>(s.one).add(Tape::gradient<N>(s.result), s.factor);
        };
        Tape::note({undo, at, &other, nullptr, factor});
    }

    void add_scaled(const Plain<N>& other, const Plain<N>& constants) {
        at->add_scaled(other, constants);
        auto undo = [](const Step& s) {
            Tape::gradient<N>(s.one).add_scaled(Tape::gradient<N>(s.result), Tape::value<N>(s.other));
        };
        Tape::note({undo, at, &other, &constants, 0});
    }

    // The input comes from `relu`, so a lane that is 0 has no gradient.
    template <int M> void add_product(const Taped<M>& input, const Plain<N> (&matrix)[M]) {
        at->add_product(*input.at, matrix);
        auto undo = [](const Step& s) {
            const Plain<N> slope = Tape::gradient<N>(s.result), *rows = (const Plain<N>*)s.other;
            const Plain<M>& lanes = Tape::value<M>(s.one);
            for (uint64_t left = lanes.active(); left; left &= left - 1) {
                int i = __builtin_ctzll(left);
                Tape::gradient<N>(rows + i).add(slope, lanes[i]);
                float total = 0;
                for (int j = 0; j < N; j++) total += rows[i][j] * slope[j];
                Tape::gradient<M>(s.one)[i] += total;
            }
        };
        Tape::note({undo, at, input.at, matrix, 0});
    }

    Taped max(const Taped& other) const {
        Taped larger;
        *larger.at = at->max(*other.at);
        auto undo = [](const Step& s) {
            for (int i = 0; i < N / LANES; i++) {
                auto first_won = Tape::value<N>(s.one).part[i] > Tape::value<N>(s.other).part[i];
                Lanes slope = Tape::gradient<N>(s.result).part[i], first_part = first_won ? slope : Lanes{};
                Tape::gradient<N>(s.one).part[i] += first_part;
                Tape::gradient<N>(s.other).part[i] += slope - first_part;
            }
        };
        Tape::note({undo, larger.at, at, other.at, 0});
        return larger;
    }

    Taped relu() const { return max(Taped()); }
};
