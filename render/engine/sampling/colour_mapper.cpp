#include "render/engine/sampling/colour_mapper.h"

#include <algorithm>

namespace escapade {
namespace {

/// Counts mostly thin out upwards. Where they crowd at the top instead, that part of the view would be one colour.
double crowding(const Levels& levels) {
  const double high = levels[level_count - 3];
  return std::max(0.0, 1 - (high - levels[level_count / 2] + 1) / (0.3 * (high - levels[0]) + 1));
}

CountCycle count_cycle(const Look& look) {
  const double rate = look.density / look.cycle_length;
  return {static_cast<float>(exponent_of(look.cycle_scale)), static_cast<float>(rate),
          static_cast<std::uint64_t>(std::ldexp(rate - std::floor(rate), 64)), look.cycle_start};
}

}  // namespace

double spread(const Levels& levels) {
  // Mostly the bulk of the view; the share of its top keeps a flat view with a little detail from turning to noise.
  return 0.5 * (levels[level_count / 2] - levels[0]) + 0.1 * (levels[level_count - 3] - levels[0]) +
         0.01 * (levels.back() - levels[0]) + 0.25;
}

ColourMapper::ColourMapper(Backend& backend)
    : backend_(backend),
      tables_(backend.allocate(sizeof(ColourTables))),
      host_tables_(std::make_unique<ColourTables>()) {
  for (int i = 0; i <= encoding_entries + 1; ++i) {
    const double root = std::min(1.0, 1.0 * i / encoding_entries);
    host_tables_->encoding[i] = static_cast<float>(encode_srgb(root * root));
  }
}

ColourMap ColourMapper::map_for(const Scene& scene, std::int64_t limit, const Levels& levels) {
  const Look& look = scene.look;
  if (stops_ != look.palette.stops) {
    look.palette.tabulate(host_tables_->palette);
    backend_.copy(tables_.as<void>(), host_tables_.get(), sizeof(ColourTables));
    stops_ = look.palette.stops;
  }
  const Levels used = look.levels.value_or(levels);
  ColourMap colours{.tables = tables_.as<ColourTables>(),
                    .limit = limit,
                    .base_count = static_cast<std::int64_t>(used[0]),
                    .levels = {},
                    .inverse_spread = static_cast<float>(1 / spread(used)),
                    // However narrow the counts, they reach through most of the palette.
                    .turns_per_octave = static_cast<float>(
                        std::clamp(0.8 / std::log2(1.5 + (used.back() - used[0]) / spread(used)), 0.17, 0.4)),
                    .equalising = static_cast<float>(0.85 * crowding(used)),
                    .log2_bailout_norm = static_cast<float>(2 * std::log2(scene.bailout)),
                    .density = static_cast<float>(look.density),
                    .offset = static_cast<float>(look.offset - std::floor(look.offset)),
                    .light_angle = static_cast<float>(radians(look.light_angle)),
                    .light_height = static_cast<float>(std::sin(radians(look.light_height))),
                    .relief_strength = static_cast<float>(look.relief_strength),
                    .log2_line_width = static_cast<float>(std::log2(look.line_width)),
                    .cycle = count_cycle(look),
                    .inside = to_light(look.inside),
                    .outside = to_light(look.outside),
                    .driver = look.driver,
                    .shading = look.shading,
                    .interior = look.interior};
  for (std::size_t i = 0; i < used.size(); ++i)
    colours.levels[i] = static_cast<float>(used[i] - static_cast<double>(colours.base_count));
  return colours;
}

}  // namespace escapade
