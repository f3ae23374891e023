// Takes the pixels of a typed formula or a program through the interpreter. They wait in bins, by the run that they
// need and by their phase, until there are enough of one kind to fill a block.
#include <algorithm>
#include <climits>
#include <ranges>
#include <utility>
#include "render/cpu/errand.h"
#include "render/cpu/interpreter.h"
#include "render/cpu/loops.h"
#include "render/math/program/walker.h"
#include "render/math/typed/walker.h"

namespace escapade {
namespace {

// Taking a pixel out of a block and putting it back costs as much as a hundred short steps, so runs are joined.
constexpr std::int64_t most_joined_runs = 64;
constexpr int joined_quick_runs = 4;

template <class Walker>
class TypedLanes {
 public:
  TypedLanes(const Walker& walker, const LoopProgram& loops, const Pass& pass, TileQueue& queue)
      : walker_(walker),
        pass_(pass),
        queue_(queue),
        loop_(loops.direct),
        direct_(loops.direct, direct_constants(walker)),
        bins_(2 * static_cast<std::size_t>(walker.phases)) {
    if constexpr (Walker::is_perturbed) {
      if (loops.quick) quick_.emplace(*loops.quick, walker.code.loop_constants);
    }
  }

  void add(const Errand<Walker>& errand, Status status) {
    if (idle_.empty()) {
      idle_.push_back(static_cast<int>(errands_.size()));
      errands_.emplace_back();
    }
    const int index = idle_.back();
    idle_.pop_back();
    errands_[index] = errand;
    route(index, status);
  }

  /// For as long as some bin has that many pixels.
  void run_bins(std::size_t least) {
    for (;;) {
      const auto fullest = std::ranges::max_element(bins_, {}, &std::vector<int>::size);
      if (fullest->size() < least) return;
      const auto bin = static_cast<int>(fullest - bins_.begin());
      if (bin < walker_.phases) {
        run_block<LoopKind::direct>(direct_, *fullest, bin);
      } else if constexpr (Walker::is_perturbed) {
        if (quick_) run_block<LoopKind::quick>(*quick_, *fullest, bin - walker_.phases);
      }
    }
  }

 private:
  static constexpr bool is_program = Walker::key.step == StepKind::program;

  static const typename Walker::Own* direct_constants(const Walker& walker) {
    if constexpr (is_program) {
      return walker.constants;
    } else {
      return walker.own_code.loop_constants;
    }
  }

  /// Takes a pixel on until it needs a run, or is done with for this pass.
  void route(int index, Status status) {
    Errand<Walker>& errand = errands_[index];
    for (; status != Status::idle; --errand.quota) {
      if (status != Status::running) {
        status = pass_.close(walker_, errand.at, errand.pixel, status);
      } else if (errand.quota <= 0) {
        pass_.pause(walker_, errand.at, errand.pixel);
        queue_.note_left_work();
        break;
      } else if (const Next next = walker_.prepare(errand.pixel); next == Next::conclusion) {
        status = Status::stopped;
      } else if (next != Next::more_skips) {
        --errand.quota;
        bins_[(next == Next::quick_run ? walker_.phases : 0) + errand.pixel.state.phase].push_back(index);
        return;
      }
    }
    idle_.push_back(index);
  }

  /// The lanes stay full from the front: the last one takes the place of one that ends.
  template <LoopKind kind, Hardware T>
  void run_block(Interpreter<T>& interpreter, std::vector<int>& bin, int phase) {
    using Registers = Run<T, Walker::key.yield>;
    constexpr int registers = register_count(Walker::key.yield);
    std::array<const T*, block_lanes> rows{};
    int lanes = std::min(static_cast<int>(bin.size()), block_lanes);
    const int least_lanes = lanes / 2;
    int fewest_steps = INT_MAX;
    for (int lane = 0; lane < lanes; ++lane) {
      owners_[lane] = bin[bin.size() - lanes + lane];
      auto& pixel = errands_[owners_[lane]].pixel;
      Registers run;
      if constexpr (kind == LoopKind::direct) {
        run = walker_.begin_direct_run(pixel);
        run.steps = walker_.longest_direct_run(pixel, std::min(errands_[owners_[lane]].quota + 1, most_joined_runs));
      } else {
        run = walker_.begin_quick_run(pixel);
        run.steps = static_cast<int>(
            std::min(std::int64_t{joined_quick_runs} * walker_.run_length, walker_.limit - pixel.count));
        rows[lane] = walker_.table.quick_row(pixel.state.row);
      }
      for (int i = 0; i < registers; ++i) interpreter.lanes_of(i)[lane] = run.registers[i];
      if constexpr (is_program) {
        for (int i = 0; i < loop_.variables; ++i) interpreter.lanes_of(registers + i)[lane] = pixel.variables[i];
      }
      most_steps_[lane] = run.steps;
      fewest_steps = std::min(fewest_steps, run.steps);
    }
    bin.resize(bin.size() - lanes);

    const auto end_lane = [&](int lane, int steps, bool has_halted) {
      Registers run{.steps = steps, .has_halted = has_halted ? 1 : 0};
      --lanes;
      for (int i = 0; i < registers; ++i) {
        T* const values = interpreter.lanes_of(i);
        run.registers[i] = std::exchange(values[lane], values[lanes]);
      }
      const int owner = std::exchange(owners_[lane], owners_[lanes]);
      if constexpr (is_program) {
        for (int i = 0; i < loop_.variables; ++i) {
          T* const values = interpreter.lanes_of(registers + i);
          errands_[owner].pixel.variables[i] = std::exchange(values[lane], values[lanes]);
        }
      }
      errands_[owner].quota -= (steps - 1) / walker_.run_length;
      most_steps_[lane] = most_steps_[lanes];
      rows[lane] = rows[lanes];
      if constexpr (kind == LoopKind::direct) {
        route(owner, walker_.end_direct_run(errands_[owner].pixel, run));
      } else {
        route(owner, walker_.end_quick_run(errands_[owner].pixel, run));
      }
    };
    for (int steps = 1, run_end = walker_.run_length; lanes > 0; ++steps) {
      const std::span<const int> halted = interpreter.step(phase, lanes, rows, steps - 1);
      phase = static_cast<int>(loop_.phase_after(phase));
      for (const int lane : halted | std::views::reverse) end_lane(lane, steps, true);
      if (walker_.interest().in_patterns) visit_lanes<kind>(interpreter, lanes, steps);
      const bool is_run_end = kind == LoopKind::direct && steps == run_end;
      if (is_run_end) run_end += walker_.run_length;
      if (!is_run_end && steps < fewest_steps) continue;
      // A block that has thinned out is better made up anew.
      const bool is_thin = is_run_end && lanes < least_lanes;
      fewest_steps = INT_MAX;
      for (int lane = lanes; lane-- > 0;) {
        if (most_steps_[lane] == steps || is_thin || (is_run_end && meets_landmark(lane))) {
          end_lane(lane, steps, false);
        } else {
          fewest_steps = std::min(fewest_steps, most_steps_[lane]);
        }
      }
    }
  }

  template <Hardware T>
  static Complex<T> pair_in(const Interpreter<T>& interpreter, Register first, int lane) {
    return {interpreter.lanes_of(first)[lane], interpreter.lanes_of(first + 1)[lane]};
  }

  /// A program looks for its own when a run has ended.
  [[nodiscard]] bool meets_landmark([[maybe_unused]] int lane) const {
    if constexpr (is_program) {
      return false;
    } else {
      return walker_.is_landmark(errands_[owners_[lane]].pixel, pair_in(direct_, z_register, lane),
                                 pair_in(direct_, prev_register, lane));
    }
  }

  template <LoopKind kind, Hardware T>
  void visit_lanes(const Interpreter<T>& interpreter, int lanes, int steps) {
    for (int lane = 0; lane < lanes; ++lane) {
      const Complex<T> prev = pair_in(interpreter, prev_register, lane);
      if constexpr (kind == LoopKind::direct) {
        walker_.visit_direct_step(errands_[owners_[lane]].pixel, prev, steps);
      } else {
        walker_.visit_quick_step(errands_[owners_[lane]].pixel, prev, steps);
      }
    }
  }

  const Walker& walker_;
  const Pass& pass_;
  TileQueue& queue_;
  const Loop& loop_;
  Interpreter<typename Walker::Own> direct_;
  std::optional<Interpreter<typename Walker::Real>> quick_;
  std::vector<Errand<Walker>> errands_;
  std::vector<int> idle_;               ///< Errands that can be used again.
  std::vector<std::vector<int>> bins_;  ///< Of errands: for direct runs by phase, and then for quick ones.
  std::array<int, block_lanes> owners_{};
  std::array<int, block_lanes> most_steps_{};
};

}  // namespace

void walk_typed_tiles(const WalkJob& job, const Pass& pass, TileQueue& queue) {
  const auto walk = [&]<class Walker>(std::type_identity<Walker>) {
    const auto walker = job.as<Walker>();
    TypedLanes<Walker> lanes(walker, *job.loops, pass, queue);
    for (Tile tile; queue.take(tile); lanes.run_bins(block_lanes))
      open_each(walker, pass, queue, tile,
                [&](const Errand<Walker>& errand, Status status) { lanes.add(errand, status); });
    lanes.run_bins(1);
  };
  job.key.step == StepKind::program ? walk(std::type_identity<ProgramWalker>{}) : with_typed_walker(job.key, walk);
}

}  // namespace escapade
