#include "render/engine/sampling/colour_mapper.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace escapade {
namespace {

float single(double value) { return static_cast<float>(value); }

/// Counts mostly thin out upwards. Where they crowd at the top instead, that part of the view would be one colour.
double crowding(const Levels& levels) {
  const double high = levels[level_count - 3];
  return std::max(0.0, 1 - (high - levels[level_count / 2] + 1) / (0.3 * (high - levels[0]) + 1));
}

CountFit fit_to(const Levels& levels) {
  // However narrow the counts, they reach through most of the palette.
  const double turns_per_octave = 0.8 / std::log2(1.5 + (levels.back() - levels[0]) / spread(levels));
  CountFit fit{.base = static_cast<std::int64_t>(levels[0]),
               .levels = {},
               .inverse_spread = single(1 / spread(levels)),
               .turns_per_octave = single(std::clamp(turns_per_octave, 0.17, 0.4)),
               .equalising = single(0.85 * crowding(levels))};
  for (std::size_t i = 0; i < levels.size(); ++i) fit.levels[i] = single(levels[i] - static_cast<double>(fit.base));
  return fit;
}

CountCycle count_cycle(const Layer& layer, double rate) {
  return {single(exponent_of(layer.cycle_scale)), single(rate),
          static_cast<std::uint64_t>(std::ldexp(rate - std::floor(rate), 64)), layer.cycle_start};
}

/// Those outside, and then those inside.
std::vector<const Layer*> all_layers(const Look& look) {
  std::vector<const Layer*> all;
  for (const Region region : both_regions) {
    for (const Layer& layer : look.stack(region)) all.push_back(&layer);
  }
  return all;
}

void tabulate(Transfer& transfer) {
  for (int i = 0; i <= Transfer::steps + 1; ++i) {
    const double share = std::min(1.0, 1.0 * i / Transfer::steps);
    transfer.encoded[i] = single(encode_srgb(share * share));
    transfer.linear[i] = single(decode_srgb(share));
  }
  for (int byte = 0; byte < 256; ++byte) transfer.of_byte[byte] = single(decode_srgb(byte / 255.0));
}

void tabulate(const Palette& palette, Gradient& gradient) {
  palette.tabulate(gradient.colours);
  std::array<double, 4> sum{};
  for (int i = 0; i <= Gradient::steps; ++i) {
    gradient.sums[i] = {single(sum[0]), single(sum[1]), single(sum[2]), single(sum[3])};
    const Light mean = mix(gradient.colours[i], gradient.colours[std::min(i + 1, Gradient::steps)], 0.5F);
    const std::array parts{mean.red, mean.green, mean.blue, mean.weight};
    for (std::size_t part = 0; part < sum.size(); ++part) sum[part] += 1.0 * parts[part] / Gradient::steps;
  }
  const Light mean = gradient.sums[Gradient::steps];
  Light dark{0, 0, 0, mean.weight};
  float count = 0;
  for (const Light colour : gradient.colours) {
    const float share = luminance(colour) <= 1.001F * luminance(mean) ? 1 : 0;
    dark = plus(dark, colour, share);
    count += share;
  }
  gradient.dark = dark * (1 / std::max(count, 1.0F));
}

void tabulate_waves(const Layer& layer, std::span<WaveMap> table) {
  std::ranges::transform(layer.waves, table.begin(), [&layer](const Wave& wave) {
    const bool is_level = wave.length == 0;
    const double phase = wave.phase + layer.offset;
    return WaveMap{count_cycle(layer, is_level ? 0 : layer.density / wave.length),
                   single(is_level ? wave.phase : phase - std::floor(phase)),
                   1 / static_cast<float>(std::ranges::count(layer.waves, wave.part, &Wave::part)), wave.part};
  });
}

Signal signal_of(const Layer& layer, Source source, double density, const CountFit& fit, const Channels& channels) {
  const std::optional<Pattern> pattern = layer.pattern_of(source);
  return {.cycle = count_cycle(layer, density / layer.cycle_length),
          .source = source,
          .plane = channels.plane_of(pattern.value_or(Pattern())).value_or(Plane::first_pattern),
          .style = layer.style,
          .evening = source == Source::histogram        ? 1
                     : layer.range == CountRange::whole ? fit.equalising
                                                        : 0,
          .width = single(layer.width / 1000),
          .frequency = static_cast<float>(layer.frequency),
          .angle = single(radians(layer.angle))};
}

LayerMap layer_map(const Look& look, const Layer& layer, int index, const CountFit& fit, const Channels& channels) {
  const bool is_graded = layer.has(gradient_settings);
  const bool takes_palette = is_graded && layer.gradient.stops.empty();
  const double master = takes_palette ? look.density : 1;
  const double density = master * layer.density;
  const CountRange range = layer.source == Source::count ? layer.range : CountRange::whole;
  const double start = range == CountRange::whole ? 0 : range == CountRange::raised ? 0.1 : 0.36;
  const double shift = start * density + layer.offset * master + (takes_palette ? look.offset : 0);
  const double ramp = layer.mask_to - layer.mask_from;
  const bool is_cycle = layer.source == Source::cycle;
  return {.signal = signal_of(layer, layer.source, density, fit, channels),
          .mask = signal_of(layer, layer.mask, 1, fit, channels),
          .mask_from = single(layer.mask_from),
          .mask_rate = single(1 / std::copysign(std::max(std::abs(ramp), 1e-6), ramp)),
          // A cycle has its density in it, to stay exact.
          .scale = single(is_cycle                      ? 1
                          : range == CountRange::bright ? density / 2
                                                        : density),
          .count_scale = std::cmp_less(index, look.layers.size()) ? single(layer.drift * master) : 0,
          .twist = single(layer.twist),
          .shift = single(shift - std::floor(shift)),
          .opacity = single(layer.opacity),
          .curve = is_cycle ? Curve::linear : layer.curve,
          .blend = layer.blend,
          .gradient = static_cast<std::uint8_t>(is_graded && !takes_palette ? 1 + index : 0),
          .waves = static_cast<std::uint8_t>(layer.waves.size())};
}

FinishMap finish_of(const Look& look) {
  return {look.exposure == 0 && look.contrast == 1 && look.saturation == 1 && look.shoulder == 0,
          single(std::exp2(look.exposure)), single(look.contrast), single(look.saturation), single(look.shoulder)};
}

bool is_plain(const Look& look) {
  if (look.layers.size() != 1 || !look.inside_layers.empty()) return false;
  const Layer& layer = look.layers[0];
  return layer == Layer{.density = layer.density, .offset = layer.offset} && !look.channels().fills_any() &&
         finish_of(look).is_neutral && look.palette.is_opaque();
}

}  // namespace

double spread(const Levels& levels) {
  // Mostly the bulk of the view; the share of its top keeps a flat view with a little detail from turning to noise.
  return 0.5 * (levels[level_count / 2] - levels[0]) + 0.1 * (levels[level_count - 3] - levels[0]) +
         0.01 * (levels.back() - levels[0]) + 0.25;
}

Memory transfer_on(Backend& backend) {
  const auto transfer = std::make_unique<Transfer>();
  tabulate(*transfer);
  Memory memory = backend.allocate(sizeof(Transfer));
  backend.copy(memory.as<void>(), transfer.get(), sizeof(Transfer));
  return memory;
}

ColourMapper::ColourMapper(Backend& backend) : backend_(backend), host_tables_(std::make_unique<ColourTables>()) {
  tabulate(host_tables_->transfer);
}

/// `part` lies in the host's tables.
template <class Part>
void ColourMapper::upload(const Part& part) {
  const auto offset =
      reinterpret_cast<const std::byte*>(&part) - reinterpret_cast<const std::byte*>(host_tables_.get());
  backend_.copy(tables_->as<std::byte>() + offset, &part, sizeof part);
}

void ColourMapper::update_tables(const Scene& scene) {
  const Look& look = scene.look;
  const Channels channels = scene.channels();
  const std::vector<const Layer*> layers = all_layers(look);
  std::vector<const Palette*> palettes{&look.palette};
  for (const Layer* const layer : layers) palettes.push_back(&layer->gradient);
  const auto is_stale = [&](std::size_t i) {
    return (i == 0 || !palettes[i]->stops.empty()) && stops_[i] != palettes[i]->stops;
  };

  // Samples of the earlier channels stay on screen for a while, in the colours that they had.
  const bool has_new_channels = std::exchange(channels_, channels) != channels;
  bool must_replace = !tables_;
  for (std::size_t i = 0; i < palettes.size(); ++i) must_replace |= has_new_channels && is_stale(i);
  if (must_replace) {
    backend_.finish();
    tables_ = std::make_shared<Memory>(backend_.allocate(sizeof(ColourTables)));
    stops_ = {};
    upload(host_tables_->transfer);
  }
  for (std::size_t i = 0; i < palettes.size(); ++i) {
    if (!is_stale(i)) continue;
    tabulate(*palettes[i], host_tables_->gradients[i]);
    upload(host_tables_->gradients[i]);
    stops_[i] = palettes[i]->stops;
  }
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (layers[i]->reads(Source::entry)) {
      EntryMap& entries = host_tables_->entries[i] = layers[i]->entry_map();
      entries.skips_first_test = entries.lag == 1 && scene.set == SetKind::mandelbrot && scene.formula.is_quadratic();
      upload(entries);
    }
    if (layers[i]->source != Source::waves) continue;
    tabulate_waves(*layers[i], host_tables_->waves[i]);
    upload(host_tables_->waves[i]);
  }
}

void ColourMapper::update_image(const LookImage& image) {
  if (image == image_) return;
  backend_.finish();
  texels_.reset();
  image_ = {};
  if (!image.decoded) return;
  const std::span texels(image.decoded->texels);
  texels_ = std::make_shared<Memory>(backend_.allocate(texels.size_bytes()));
  backend_.copy(texels_->as<void>(), texels.data(), texels.size_bytes());
  image_ = image;
}

Colours ColourMapper::colours_for(const Scene& scene, std::int64_t limit, const Levels& levels, SampleDensity density) {
  const Look& look = scene.look;
  const Channels channels = scene.channels();
  const Channels needed = look.channels();
  update_tables(scene);
  update_image(look.image);

  // The count changes by 1 / (distance ln degree) for a move of 1. Each of k samples stands for 1 / sqrt(k) of a pixel.
  const double sample_width = 1 / (density.rows * std::sqrt(density.samples));
  ColourMap map{.tables = tables_->as<ColourTables>(),
                .image = {},
                .limit = limit,
                .fit = fit_to(look.levels.value_or(levels)),
                .formula = scene.formula.nearest_power(),
                .log2_bailout_norm = single(2 * std::log2(scene.bailout)),
                .filter_counts = single(look.filter * sample_width / std::log(scene.formula.degree())),
                .inside = to_light(look.inside),
                .outside = to_light(look.outside),
                .layers = {},
                .outside_layers = static_cast<int>(look.layers.size()),
                .inside_layers = static_cast<int>(look.inside_layers.size()),
                .has_cycle = needed.has_cycle,
                .has_end = needed.has_end,
                .is_plain = is_plain(look),
                .has_bulbs = scene.set == SetKind::mandelbrot,
                .has_lines = look.has_lines,
                .has_root_layer =
                    std::ranges::any_of(look.layers, [](const Layer& layer) { return layer.source == Source::root; }),
                .log2_line_width = single(std::log2(look.line_width)),
                .lighting = look.lighting(),
                .finish = finish_of(look)};
  if (texels_) map.image = {texels_->as<std::uint32_t>(), image_.decoded->width, image_.decoded->height};
  int index = 0;
  for (const Layer* const layer : all_layers(look)) {
    map.layers[index] = layer_map(look, *layer, index, map.fit, channels);
    map.layers[index].signal.entries = map.layers[index].mask.entries = &map.tables->entries[index];
    ++index;
  }
  return {map, tables_, texels_};
}

}  // namespace escapade
