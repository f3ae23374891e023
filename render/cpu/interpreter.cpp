#include "render/cpu/interpreter.h"

#include <algorithm>
#include <map>

namespace escapade {
namespace {

/// Gives values their slots: first the registers, then numbers that never change, and the rest as they come and go.
class SlotPlanner {
 public:
  explicit SlotPlanner(int registers) : count_(registers) {}

  [[nodiscard]] int count() const { return count_; }
  /// The slots of literals and constants.
  [[nodiscard]] const std::map<RealOperation, int>& fixed() const { return fixed_; }

  SlotStep plan(const LoopStep& step) {
    const std::vector<std::size_t> last_readers = last_readers_of(step);
    std::vector<int> slots(step.operations.size());
    SlotStep planned;
    free_ = temporary_;
    // Rows are loaded before all else.
    for (std::size_t i = 0; i < slots.size(); ++i) {
      if (step.operations[i].op != RealOp::load_row) continue;
      slots[i] = take_slot();
      planned.row_loads.push_back({slots[i], step.operations[i].index});
    }
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const RealOperation& operation = step.operations[i];
      if (operation.op == RealOp::load_register) slots[i] = operation.index;
      if (operation.op == RealOp::literal || operation.op == RealOp::load_constant) slots[i] = fixed_slot(operation);
      if (operand_count(operation.op) == 0) continue;
      slots[i] = take_slot();
      planned.operations.push_back(
          {operation.op, slots[i], slots[operation.a], slots[operation.b], slots[operation.c]});
      for (const int operand : operands_of(operation)) {
        if (last_readers[operand] == i) release(slots[operand]);
      }
    }
    for (const auto& [lesser, greater] : step.tests) planned.tests.push_back({slots[lesser], slots[greater]});
    plan_exchanges(step, slots, planned);
    return planned;
  }

 private:
  static std::vector<int> operands_of(const RealOperation& operation) {
    std::vector operands{operation.a, operation.b, operation.c};
    operands.resize(operand_count(operation.op));
    return operands;
  }

  static std::vector<std::size_t> last_readers_of(const LoopStep& step) {
    const std::size_t end = step.operations.size();
    std::vector<std::size_t> readers(end);
    for (std::size_t i = 0; i < end; ++i) {
      for (const int operand : operands_of(step.operations[i])) readers[operand] = i;
    }
    for (const LoopStep::Store& store : step.stores) readers[store.source] = end;
    for (const auto& [lesser, greater] : step.tests) readers[lesser] = readers[greater] = end;
    return readers;
  }

  static bool has(const std::vector<int>& slots, int slot) { return std::ranges::find(slots, slot) != slots.end(); }

  int fixed_slot(const RealOperation& operation) {
    const auto [found, is_new] = fixed_.try_emplace(operation, count_);
    count_ += is_new ? 1 : 0;
    return found->second;
  }

  int take_slot() {
    if (free_.empty()) return temporary_.emplace_back(count_++);
    const int slot = free_.back();
    free_.pop_back();
    return slot;
  }

  void release(int slot) {
    if (has(temporary_, slot) && !has(free_, slot)) free_.push_back(slot);
  }

  /// A source that is still needed where it is must be copied first.
  void plan_exchanges(const LoopStep& step, const std::vector<int>& slots, SlotStep& planned) {
    std::vector<int> targets;
    std::vector<int> sources;
    targets.reserve(step.stores.size());
    for (const LoopStep::Store& store : step.stores) targets.push_back(store.target);
    for (const LoopStep::Store& store : step.stores) {
      int source = slots[store.source];
      if (has(sources, source) || !(has(temporary_, source) || has(targets, source))) {
        planned.operations.push_back({RealOp::load_register, take_slot(), source, source, source});
        source = planned.operations.back().result;
      }
      sources.push_back(source);
      planned.exchanges.push_back({store.target, source});
    }
    auto spare = targets.begin();
    for (const int source : sources) {
      if (has(targets, source)) continue;
      spare = std::find_if(spare, targets.end(), [&](int target) { return !has(sources, target); });
      planned.exchanges.push_back({source, *spare++});
    }
  }

  int count_;
  std::map<RealOperation, int> fixed_;
  std::vector<int> temporary_;
  std::vector<int> free_;
};

}  // namespace

template <Hardware T>
Interpreter<T>::Interpreter(const Loop& loop, const T* constants) : row_length_(loop.row_length) {
  SlotPlanner planner(register_count(loop.yield) + loop.variables);
  for (const LoopStep& step : loop.steps) steps_.push_back(planner.plan(step));
  memory_.resize(planner.count());
  sources_.resize(planner.count());
  for (Slot& slot : memory_) slots_.push_back(slot.lanes.data());
  for (const auto& [operation, slot] : planner.fixed())
    memory_[slot].lanes.fill(operation.op == RealOp::literal ? static_cast<T>(operation.number)
                                                             : constants[operation.index]);
}

template <Hardware T>
std::span<const int> Interpreter<T>::step(int phase, int lanes, std::span<const T* const> rows, int steps_before) {
  const SlotStep& own = steps_[phase];
  // Neighbours mostly keep to one row.
  const bool shares_row = !own.row_loads.empty() && std::equal(rows.begin() + 1, rows.begin() + lanes, rows.begin());
  for (const auto& [slot, field] : own.row_loads) {
    T* const target = slots_[slot];
    const int place = steps_before * row_length_ + field;
    if (shares_row) {
      std::fill_n(target, block_lanes, T{rows[0][place]});
    } else {
      for (int lane = 0; lane < lanes; ++lane) target[lane] = rows[lane][place];
    }
  }
  const int failures = run_slot_step(own, slots_.data(), lanes, failed_.data());
  for (std::size_t i = 0; i < own.exchanges.size(); ++i) sources_[i] = slots_[own.exchanges[i].source];
  for (std::size_t i = 0; i < own.exchanges.size(); ++i) slots_[own.exchanges[i].target] = sources_[i];
  return std::span(failed_).first(failures);
}

template class Interpreter<float>;
template class Interpreter<double>;

}  // namespace escapade
