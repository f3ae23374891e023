#include "render/engine/loops/program_writer.h"

#include "render/engine/loops/symbol.h"

namespace escapade {
namespace {

/// Of a variable: its value and two slopes.
constexpr int reals_of_variable = 6;
constexpr int first_variable_register = register_count(Yield::channels);

/// Takes a routine's state as a list of real numbers: those of each variable, then the least |z|^2, its step, and the
/// count. Most need no register, since they never change or are never read.
class ProgramWriter {
 public:
  ProgramWriter(const Routine& routine, const Channels& channels)
      : routine_(routine),
        columns_(channels.has_derivative ? 2 : 0),
        follows_nearest_(channels.measure == InnerMeasure::nearest || channels.measure == InnerMeasure::nearest_step),
        counts_steps_(channels.measure == InnerMeasure::nearest_step),
        nearest_(reals_of_variable * std::ssize(routine.first_values)),
        numbers_(nearest_ + 3),
        registers_(nearest_ + 3) {
    const std::array own{+z_register,        z_register + 1,     +slope_register,
                         slope_register + 1, slope_register + 2, slope_register + 3};
    std::ranges::copy(own, registers_.begin());
    registers_[nearest_] = nearest_register;
    registers_[nearest_ + 1] = nearest_register + 1;
    find_numbers();
    find_registers();
  }

  [[nodiscard]] Loop loop() const {
    StepWriter first;
    store(first, start(first));
    first.require_less(Symbol(0), Symbol(1));
    StepWriter later;
    store(later, step(later));
    return {.kind = LoopKind::direct,
            .precision = Precision::float64,
            .yield = Yield::channels,
            .steps = {first.finish(), later.finish()},
            .first_repeated = 1,
            .variables = variables_};
  }

 private:
  using Reals = std::vector<Symbol>;

  static Reals reals_of(const std::vector<Tracked<Symbol>>& values, const std::vector<int>& nodes) {
    Reals reals;
    for (const int node : nodes) {
      const auto& [value, slopes] = values[node];
      reals.insert(reals.end(), {value.re, value.im, slopes[0].re, slopes[0].im, slopes[1].re, slopes[1].im});
    }
    return reals;
  }

  Reals start(StepWriter& writer) const {
    const auto input = [&writer](Register first) { return writer.load_pair(RealOp::load_register, first); };
    const Symbol unit(columns_ > 0 ? 1 : 0);
    const std::array<Tracked<Symbol>, 3> inputs{{{input(place_register), {}},
                                                 {input(screen_register), {}},
                                                 {input(c_register), {{{unit, Symbol(0)}, {Symbol(0), unit}}}}}};
    Reals reals = reals_of(evaluated<Symbol>(routine_, RoutinePart::start, inputs, columns_), routine_.first_values);
    reals.insert(reals.end(), {Symbol(1e5), Symbol(0), Symbol(0)});
    return reals;
  }

  /// A real that has no register yet is loaded from one past all the others, by its place in the list.
  Reals step(StepWriter& writer) const {
    Reals before;
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      const std::optional<double> number = numbers_[i];
      before.push_back(
          number ? Symbol(*number)
                 : writer.load(RealOp::load_register, registers_[i].value_or(first_unplaced() + static_cast<int>(i))));
    }
    std::vector<Tracked<Symbol>> variables;
    for (auto x = before.begin(); x < before.begin() + nearest_; x += reals_of_variable)
      variables.push_back({{x[0], x[1]}, {{{x[2], x[3]}, {x[4], x[5]}}}});
    const std::vector<Tracked<Symbol>> values = evaluated<Symbol>(routine_, RoutinePart::step, variables, columns_);
    writer.store(prev_register, variables[0].value);
    writer.require_less(values[routine_.test].value.re, Symbol(0));

    Reals after = reals_of(values, routine_.next_values);
    const Symbol least = before[nearest_];
    const Symbol size = follows_nearest_ ? square_size(Complex<Symbol>{after[0], after[1]}) : least;
    const Symbol count = before[nearest_ + 2] + Symbol(counts_steps_ ? 1 : 0);
    after.insert(
        after.end(),
        {if_negative(size - least, size, least),
         counts_steps_ ? if_negative(size - least, count, before[nearest_ + 1]) : before[nearest_ + 1], count});
    return after;
  }

  [[nodiscard]] int first_unplaced() const { return first_variable_register + static_cast<int>(numbers_.size()); }

  void store(StepWriter& writer, const Reals& reals) const {
    for (std::size_t i = 0; i < reals.size(); ++i) {
      if (const std::optional<int> target = registers_[i]) writer.store(*target, reals[i]);
    }
  }

  /// A real that starts as a known number is taken to stay that, until a step shows otherwise. So the imaginary part of
  /// a counter costs nothing.
  void find_numbers() {
    StepWriter first;
    const Reals at_start = start(first);
    for (std::size_t i = 0; i < at_start.size(); ++i) numbers_[i] = registers_[i] ? std::nullopt : at_start[i].number();
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      StepWriter writer;
      const Reals after = step(writer);
      for (std::size_t i = 0; i < after.size(); ++i) {
        if (!numbers_[i] || after[i].number() == numbers_[i]) continue;
        numbers_[i].reset();
        has_changed = true;
      }
    }
  }

  /// Gives one to each real that z or the test depends on.
  void find_registers() {
    StepWriter writer;
    const Reals after = step(writer);
    store(writer, after);
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (const RealOperation& operation : writer.finish().operations) {
        const int real = operation.index - first_unplaced();
        if (operation.op != RealOp::load_register || real < 0 || registers_[real]) continue;
        const int target = first_variable_register + variables_++;
        registers_[real] = target;
        writer.store(target, after[real]);
        has_changed = true;
      }
    }
  }

  const Routine& routine_;
  int columns_;
  bool follows_nearest_;
  bool counts_steps_;
  std::ptrdiff_t nearest_;                      ///< Its place in the list.
  std::vector<std::optional<double>> numbers_;  ///< Of the reals that never change.
  std::vector<std::optional<int>> registers_;
  int variables_ = 0;
};

}  // namespace

ProgramLoop write_loop(const Routine& routine, const Channels& channels) {
  ProgramLoop result{{ProgramWriter(routine, channels).loop(), std::nullopt}, {}};
  for (LoopStep& step : result.loops.direct.steps) {
    for (RealOperation& operation : step.operations) {
      if (operation.op != RealOp::literal) continue;
      result.constants.push_back(operation.number);
      operation = {.op = RealOp::load_constant, .index = static_cast<int>(result.constants.size()) - 1};
    }
  }
  return result;
}

}  // namespace escapade
