#include <fmt/format.h>

#include "app/explorer/panels/look/parts.h"
#include "app/explorer/panels/number_field.h"
#include "app/explorer/panels/widgets.h"
#include "render/io/native/layer_text.h"
#include "render/io/text/text.h"
#include "render/platform/folders.h"

namespace escapade::ui {
namespace {

/// For the settings that only some sources have.
constexpr int own_rows = 3;

enum class Role : std::uint8_t { source, mask };

bool choose_source(const char* words, Source& source, Region region, Role role) {
  std::vector<Source> offered;
  std::vector<const char*> titles;
  for (std::size_t i = 0; i < source_facts.size(); ++i) {
    if (!source_facts[i].serves(region) || (role == Role::mask && !can_mask(static_cast<Source>(i)))) continue;
    offered.push_back(static_cast<Source>(i));
    titles.push_back(source_facts[i].title);
  }
  int index = static_cast<int>(std::ranges::find(offered, source) - offered.begin());
  if (!combo_index(words, index, titles, facts_of(source).help, "")) return false;
  source = offered[index];
  return true;
}

void draw_source(Layer& layer, Region region, const Levels& levels) {
  Source source = layer.source;
  if (!choose_source("Source", source, region, Role::source)) return;
  Layer next = Layer::of(source);
  if (source != Source::slope && layer.source != Source::slope) next.blend = layer.blend;
  next.gradient = layer.gradient;
  next.opacity = layer.opacity;
  next.cycle_length = fitting_cycle_length(next.cycle_scale, levels);
  layer = next;
}

void draw_waves(Layer& layer, Commands& commands) {
  for (const auto& [part, words] :
       {std::pair(WavePart::hue, "Hue"), {WavePart::saturation, "Saturation"}, {WavePart::brightness, "Brightness"}}) {
    label(words);
    const std::optional<std::string> typed = text_field((std::string("##") + words).c_str(), waves_text(layer, part));
    Gui::name_item(words);
    tip("The lengths of its waves in counts, between commas. 300@0.25 has a phase, and @0.8 is a steady level.");
    if (Layer next = layer; typed && commands.attempt([&, own = part] { set_waves(next, own, *typed); })) layer = next;
  }
}

void draw_trap(Layer& layer) {
  ImGui::BeginDisabled(!layer.has(shape_settings));
  label_pair("Shape");
  combo("#Shape", layer.shape, std::array{"Cross", "Point", "Ring", "Line", "Square", "Lattice"},
        "Points are coloured by how near their orbits come to it");
  second_half();
  combo("#Style", layer.style, std::array{"Fill", "Solid", "Glow"},
        "Everywhere, only within its width, or fading over that");
  ImGui::EndDisabled();
  label_pair("Centre");
  look_slider("#Trap real", layer, &Layer::trap_re, {-2, 2, "%.3f"});
  second_half();
  look_slider("#Trap imaginary", layer, &Layer::trap_im, {-2, 2, "%.3f i"});
  label("Size");
  ImGui::SetNextItemWidth(share_of_row(3));
  look_slider("#Trap size", layer, &Layer::trap_size, {0.05, 10, "%.2f", Taper::logarithmic});
  ImGui::SameLine();
  ImGui::SetNextItemWidth(share_of_row(2));
  look_slider("#Trap turn", layer, &Layer::trap_angle, {-180, 180, "%.0f°"});
  second_half();
  ImGui::BeginDisabled(!layer.has(width_settings));
  look_slider("#Trap width", layer, &Layer::width, {1, 1000, "%.0f", Taper::logarithmic});
  ImGui::EndDisabled();
}

void draw_other_settings(Layer& layer, const Levels& levels) {
  if (layer.has(cycle_settings)) {
    label_pair("Rate");
    if (combo("#Scale", layer.cycle_scale, std::array{"Linear", "Root", "Log", "3rd root", "4th root"},
              "Roots and the logarithm slow the colours down as the counts grow"))
      layer.cycle_length = fitting_cycle_length(layer.cycle_scale, levels);
    second_half();
    look_slider("#Length", layer, &Layer::cycle_length, {0.01, 1e7, "%.5g", Taper::logarithmic});
  }
  if (layer.has(frequency_settings)) {
    const double step = layer.reads(Source::stripes) ? 2 : 1;
    slider("Frequency", layer.frequency, Layer::of(layer.source).frequency,
           {step, most_stripe_frequency, "%.0f", Taper::linear, step}, "How often it repeats in each turn about 0");
  }
  if (layer.has(width_settings)) look_slider("Width", layer, &Layer::width, {0.1, 1000, "%.3g", Taper::logarithmic});
  if (layer.has(angle_settings)) look_slider("Lit from", layer, &Layer::angle, {0, 360, "%.0f°"});
  if (layer.source == Source::count)
    combo("Range", layer.range, std::array{"Whole palette", "Past the darkest", "The bright part"},
          "Where in the palette the counts in view lie");
}

void draw_entry_settings(Layer& layer) {
  label_pair("Rule");
  combo("#Rule", layer.entry_rule,
        std::array{"Count", "Real", "Imaginary", "Sum", "Ratio", "Cells", "Potential", "Biomorph", "Given", "Angle",
                   "Nearest", "Nearest step", "Size"},
        "Where the entry's number comes from. The last four serve inside, for Fractint's formulas");
  second_half();
  combo("#Spread", layer.entry_spread, std::array{"Linear", "Log", "Old log", "Root"},
        "How the numbers up to the limit are spread over the 256 entries");
  label_pair("Range");
  auto first = static_cast<double>(layer.entry_first);
  auto limit = static_cast<double>(layer.entry_limit);
  if (slider("#First", first, 0, {0, limit, "%.0f", Taper::linear, 1},
             "With a spread, numbers up to this take the first entry"))
    layer.entry_first = std::llround(first);
  second_half();
  if (slider("#Limit", limit, 150, {2, 1e9, "%.0f", Taper::logarithmic, 1}, "The number that takes the last entry"))
    layer.entry_limit = std::llround(limit);
  ImGui::BeginDisabled(layer.entry_rule == EntryRule::count || layer.entry_rule == EntryRule::given ||
                       layer.entry_rule > EntryRule::angle);
  label_pair("Level");
  look_slider("#Entry level", layer, &Layer::entry_level, {0, 256, "%.0f"});
  second_half();
  look_slider("#Entry slope", layer, &Layer::entry_slope, {0, 2000, "%.0f"});
  ImGui::EndDisabled();
}

void draw_own_settings(Layer& layer, const Levels& levels, Commands& commands) {
  const float end = ImGui::GetCursorPosY() + own_rows * ImGui::GetFrameHeightWithSpacing();
  if (layer.has(wave_settings)) {
    draw_waves(layer, commands);
  } else if (layer.has(entry_settings)) {
    draw_entry_settings(layer);
  } else if (layer.has(placement_settings)) {
    draw_trap(layer);
  } else {
    draw_other_settings(layer, levels);
  }
  ImGui::SetCursorPosY(std::max(end, ImGui::GetCursorPosY()));
}

void draw_mapping(Layer& layer) {
  const Layer usual = Layer::of(layer.source);
  label_pair("Density");
  ImGui::BeginDisabled(!layer.has(density_settings));
  look_slider("#Layer density", layer, &Layer::density, {0.05, 20, "%.3g", Taper::logarithmic}, usual);
  ImGui::EndDisabled();
  second_half();
  ImGui::BeginDisabled(!layer.has(offset_settings));
  look_slider("#Layer offset", layer, &Layer::offset, {0, 1, "from %.2f"});
  ImGui::EndDisabled();
  ImGui::BeginDisabled(!layer.has(gradient_settings));
  label_pair("Drift, twist");
  look_slider("#Drift", layer, &Layer::drift, {0, 4, "%.2f"}, usual);
  second_half();
  look_slider("#Twist", layer, &Layer::twist, {-2, 2, "%.2f"});
  ImGui::EndDisabled();
}

void draw_compositing(Layer& layer, Region region) {
  label_pair("Blend");
  combo("#Blend", layer.blend,
        std::array{"Normal", "Multiply", "Screen", "Overlay", "Soft light", "Hard light", "Darken", "Lighten", "Add",
                   "Difference", "Average", "Hue", "Colour", "Luminance"},
        "How the layer is combined with those beneath it");
  second_half();
  look_slider("#Opacity", layer, &Layer::opacity, {0, 1, "%.2f"});
  choose_source("Mask", layer.mask, region, Role::mask);
  if (layer.mask == Source::stripes)
    layer.frequency = std::min(layer.frequency + layer.frequency % 2, most_stripe_frequency);
  ImGui::BeginDisabled(layer.mask == Source::none);
  label_pair("Ramp");
  look_slider("#Mask from", layer, &Layer::mask_from, {-0.5, 1.5, "from %.2f"});
  second_half();
  look_slider("#Mask to", layer, &Layer::mask_to, {-0.5, 1.5, "to %.2f"});
  ImGui::EndDisabled();
}

void draw_gradient(Layer& layer, const Palette& palette) {
  ImGui::BeginDisabled(!layer.has(gradient_settings));
  bool is_own = !layer.gradient.stops.empty();
  if (checkbox("Own colours", is_own, "Give the layer a gradient of its own, in place of the palette"))
    layer.gradient.stops = is_own ? palette.stops : std::vector<Stop>();
  ImGui::SameLine(em(5.4F));
  ImGui::SameLine(em(5.4F) + share_of_row(2) + ImGui::GetStyle().ItemSpacing.x);
  ImGui::SetNextItemWidth(-FLT_MIN);
  combo("#Curve", layer.curve, std::array{"Linear", "Root", "Square", "Log", "Steps"},
        "What the source's value goes through");
  ImGui::BeginDisabled(!is_own);
  Palette shown = is_own ? layer.gradient : palette;
  if (draw_gradient_editor(shown) && is_own) layer.gradient.stops = shown.stops;
  ImGui::EndDisabled();
  ImGui::EndDisabled();
}

void draw_image(Look& look, Commands& commands) {
  label("Image");
  ImGui::SetNextItemWidth(-em(2.4F));
  const auto& image = look.image.decoded;
  const std::optional<std::string> typed =
      text_field("##Image", image ? fmt::format("{}x{}", image->width, image->height) : "");
  Gui::name_item("Image");
  tip("The path of a PNG or JPEG, for textures and image traps. It is stored in the scene. Clear this to drop it.");
  if (typed && trim(*typed).empty()) look.image = {};
  if (typed && !trim(*typed).empty()) commands.use_image(typed_path(trim(*typed)));
  ImGui::SameLine();
  if (button("…", -FLT_MIN)) commands.choose_image();
  tip("Choose an image");
}

}  // namespace

void LayerEditor::draw_stack(Look& look) {
  ImGui::SetNextItemWidth(em(5.4F) - ImGui::GetStyle().ItemSpacing.x);
  combo("#Stack", region_, std::array{"Outer", "Inner"}, "The layers outside the set, or those inside it");
  std::vector<Layer>& layers = look.stack(region_);
  ImGui::SameLine();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.12F), ImGui::GetStyle().ItemSpacing.y});
  const float width = share_of_row(most_layers + 2);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (std::size_t i = 0; i < most_layers; ++i) {
    const bool is_there = i < layers.size();
    ImGui::BeginDisabled(i > layers.size());
    if (button(i == layers.size() ? "+" : std::to_string(i + 1).c_str(), width, chosen_if(is_there && i == chosen_))) {
      Layer added = Layer::of(region_ == Region::inside ? Source::multiplier
                              : i == 0                  ? Source::count
                                                        : Source::distance);
      if (i > 0) added.blend = BlendMode::soft_light;
      if (!is_there) layers.push_back(added);
      chosen_ = i;
    }
    tip(i < layers.size() ? fmt::format("Layer {} from the bottom: {}", i + 1, facts_of(layers[i].source).title)
                          : "Add a layer on top");
    ImGui::EndDisabled();
    ImGui::SameLine();
  }
  ImGui::BeginDisabled(chosen_ == 0 || chosen_ >= layers.size());
  if (button("<", width)) {
    std::swap(layers[chosen_], layers[chosen_ - 1]);
    --chosen_;
  }
  tip("Move the layer down the stack");
  ImGui::EndDisabled();
  ImGui::SameLine();
  ImGui::BeginDisabled(chosen_ >= layers.size());
  if (button("×", width)) layers.erase(layers.begin() + static_cast<std::ptrdiff_t>(chosen_));
  tip("Remove the layer");
  ImGui::EndDisabled();
  ImGui::PopStyleVar(2);
  chosen_ = std::min(chosen_, std::max<std::size_t>(layers.size(), 1) - 1);
}

void LayerEditor::draw(Look& look, const Session& session, Commands& commands) {
  draw_stack(look);
  std::vector<Layer>& layers = look.stack(region_);
  Layer missing{.source = Source::none};
  Layer& layer = layers.empty() ? missing : layers[chosen_];
  const Levels& levels = session.status().levels;
  ImGui::BeginDisabled(layers.empty());
  draw_source(layer, region_, levels);
  draw_own_settings(layer, levels, commands);
  draw_mapping(layer);
  draw_gradient(layer, look.palette);
  draw_compositing(layer, region_);
  ImGui::EndDisabled();
  draw_image(look, commands);
  if (layer.has(placement_settings)) draw_trap_handles(layer, session);
}

}  // namespace escapade::ui
