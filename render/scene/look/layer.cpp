#include "render/scene/look/layer.h"

#include <cmath>

#include "render/scene/view.h"

namespace escapade {

static_assert(source_facts.size() == static_cast<std::size_t>(Source::attraction) + 1);

double exponent_of(CycleScale scale) {
  return std::array{1.0, 0.5, 0.0, 1.0 / 3, 0.25}[static_cast<std::size_t>(scale)];
}

Layer Layer::of(Source source) {
  Layer layer{.source = source};
  switch (source) {
    case Source::stripes: layer.drift = 0.5; break;
    case Source::trap: layer.drift = 0.25; break;
    case Source::nearness: layer.curve = Curve::log; [[fallthrough]];
    case Source::glow:
    case Source::multiplier: layer.density = 0.5; break;
    case Source::slope: layer.blend = BlendMode::hard_light; break;
    case Source::decomposition:
    case Source::field_lines: layer.frequency = 1; break;
    case Source::waves:
      layer.waves = {{WavePart::hue, 2000},
                     {WavePart::saturation, 0, 0.6},
                     {WavePart::brightness, 0, 1},
                     {WavePart::brightness, 30}};
      break;
    default: break;
  }
  return layer;
}

bool Layer::has(std::uint32_t settings) const {
  const std::uint32_t of_mask = mask == Source::none ? 0 : mask_settings | (facts_of(mask).settings & ~graded);
  return ((facts_of(source).settings | of_mask) & settings) != 0;
}

EntryMap Layer::entry_map() const {
  return {entry_rule,
          entry_spread,
          false,
          entry_lag,
          entry_limit,
          entry_first,
          static_cast<float>(entry_level),
          static_cast<float>(entry_slope)};
}

std::optional<Pattern> Layer::pattern_of(Source own) const {
  const auto outline = [this](TrapShape of) {
    const double turn = radians(trap_angle);
    return TrapOutline(of, complex_from<float>(Complex<double>{trap_re, trap_im}),
                       complex_from<float>(Complex<double>{trap_size * std::cos(turn), trap_size * std::sin(turn)}));
  };
  switch (own) {
    case Source::stripes: return Pattern::stripes(frequency);
    case Source::triangle: return Pattern(PatternKind::triangle);
    case Source::curvature: return Pattern(PatternKind::curvature);
    case Source::domain: return Pattern(PatternKind::domain);
    case Source::trap: return Pattern::trap(outline(shape));
    case Source::image_trap: return Pattern::trap(outline(TrapShape::square), PatternKind::image_trap);
    default: return std::nullopt;
  }
}

}  // namespace escapade
