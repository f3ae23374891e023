#include "render/engine/still/gate_ahead.h"

#include <fmt/format.h>

#include "render/navigate/gate.h"
#include "render/reference/memory_budget.h"

namespace escapade {
namespace {

constexpr double large_share = 0.03;
/// The points of a Julia set all meet the same gate.
constexpr std::size_t julia_probes = 3;
constexpr std::size_t mandelbrot_probes = 16;
/// Enough to have entered the gate, in all but the longest periods.
constexpr std::int64_t most_probe_steps = 1 << 22;
/// No reference orbit is longer.
constexpr std::int64_t longest_gate = std::int64_t{1} << 29;

}  // namespace

std::optional<std::int64_t> gate_ahead(const Scene& scene, Size size, const Survey& survey, std::int64_t limit,
                                       const std::stop_token& stop) {
  if (!scene.formula.is_power()) return std::nullopt;
  const Size cells = survey.cells();
  std::vector<ScreenOffset> open;
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      if (survey.samples()[y * cells.width + x].is_decided()) continue;
      open.push_back({((x + 0.5) / cells.width - 0.5) * size.width / size.height, 0.5 - (y + 0.5) / cells.height});
    }
  }
  if (static_cast<double>(open.size()) < large_share * static_cast<double>(cells.area())) return std::nullopt;

  const std::size_t probes = std::min(open.size(), scene.set == SetKind::julia ? julia_probes : mandelbrot_probes);
  for (std::size_t i = 0; i < probes; ++i) {
    // From the middle outwards, since views are usually centred on the gate.
    const std::size_t place = (probes + 1 + (i % 2 == 0 ? i : -i - 1)) * open.size() / (2 * probes + 2);
    const std::optional<double> length =
        gate_length(scene, scene.view.point_at(open[place]), std::min(limit, most_probe_steps), stop);
    if (length && *length > static_cast<double>(limit) / 2) return std::llround(*length);
  }
  return std::nullopt;
}

void climb_through(std::int64_t gate, Seconds patience, const Watcher& watcher,
                   const std::function<void(const Watcher&)>& climb) {
  const auto give_up = [gate] {
    throw std::runtime_error(
        fmt::format("much of this view may escape only after some {:.2g} iterations, which is too far for the "
                    "automatic limit; say how far to go with --iterations",
                    static_cast<double>(gate)));
  };
  if (gate > longest_gate) give_up();
  const Stopwatch clock;
  try {
    climb({watcher.stop, [&](double done) {
             watcher.report(done);
             if (clock.elapsed() > patience) give_up();
           }});
  } catch (const BudgetError&) {
    give_up();
  }
}

}  // namespace escapade
