// Interprets a typed formula's loop for a block of pixels at once, so that each operation is chosen once for many SIMD
// vectors.
#pragma once

#include <array>
#include <span>

#include "render/math/typed/loop_program.h"

namespace escapade {

constexpr int block_lanes = 128;

/// An operation on whole slots. `copy` is a `load_register`.
struct SlotOperation {
  RealOp op;
  int result;
  int a;
  int b;
  int c;
};

/// One step of a loop, with a slot for each value while it is needed.
struct SlotStep {
  std::vector<LoopStep::Store> row_loads;  ///< To a slot, from a field.
  std::vector<SlotOperation> operations;
  std::vector<LoopStep::Test> tests;
  /// Storing moves no numbers. Each target slot takes over the memory that its source had.
  std::vector<LoopStep::Store> exchanges;
};

// These work on the first `lanes` of each slot, and list those that fail a test, in order. They give how many do.
int run_slot_step(const SlotStep& step, float* const* slots, int lanes, int* failed);
int run_slot_step(const SlotStep& step, double* const* slots, int lanes, int* failed);

template <Hardware T>
class Interpreter {
 public:
  Interpreter(const Loop& loop, const T* constants);

  /// The first slots are the loop's registers.
  [[nodiscard]] T* lanes_of(int slot) const { return slots_[slot]; }

  /// `rows` has each lane's row before the first step, for a quick loop. Gives the lanes that halt, in order.
  std::span<const int> step(int phase, int lanes, std::span<const T* const> rows, int steps_before);

 private:
  /// The spare line keeps slots from lying a multiple of 4 KiB apart, where a load waits for any store.
  struct alignas(64) Slot {
    std::array<T, block_lanes + 64 / sizeof(T)> lanes;
  };

  int row_length_;
  std::vector<SlotStep> steps_;
  std::vector<Slot> memory_;
  std::vector<T*> slots_;
  std::vector<T*> sources_;  ///< Of a step's exchanges.
  std::array<int, block_lanes> failed_{};
};

}  // namespace escapade
