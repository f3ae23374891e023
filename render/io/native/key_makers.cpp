#include "render/io/native/key_makers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "render/io/text/text.h"

namespace escapade {

const std::string& KeyValue::text() const {
  if (items.size() != 1) throw InputError(fmt::format("{} must be one value, not an array", label));
  return items[0];
}

std::vector<std::string> KeyValue::list() const {
  if (items.size() != 1) return items;
  std::string spaced = items[0];
  std::ranges::replace_if(
      spaced, [](char letter) { return std::string_view(",[]\"").find(letter) != std::string_view::npos; }, ' ');
  const std::vector<std::string_view> parts = words(spaced);
  return {parts.begin(), parts.end()};
}

void read_value(const KeyValue& value, std::string& text) { text = value.text(); }
std::string toml_of(const std::string& text) { return text.empty() ? "" : toml_string(text); }

void read_value(const KeyValue& value, Decimal& number) { number = parse_number(value.text(), value.label); }
std::string toml_of(const Decimal& number) { return fmt::format("\"{}\"", number.text()); }

void read_value(const KeyValue& value, double& number) { number = parse_real(value.text(), value.label); }
std::string toml_of(double number) { return toml_real(number); }

void read_value(const KeyValue& value, bool& is_on) { is_on = parse_switch(value.text(), value.label); }
std::string toml_of(bool is_on) { return is_on ? "true" : "false"; }

void read_value(const KeyValue& value, Colour& colour) { colour = parse_colour(value.text(), value.label); }
std::string toml_of(Colour colour) { return toml_string(colour_text(colour)); }

void read_value(const KeyValue& value, std::optional<Levels>& levels) {
  const std::vector<std::string> list = value.list();
  levels.reset();
  if (list.size() == 1 && lowercase(list[0]) == "auto") return;
  if (list.size() != level_count)
    throw InputError(fmt::format("{} must be {} numbers, not {}", value.label, level_count, list.size()));
  std::ranges::transform(list, levels.emplace().begin(),
                         [&value](const std::string& item) { return parse_real(item, value.label); });
}

std::string toml_of(const std::optional<Levels>& levels) {
  if (!levels) return "\"auto\"";
  std::vector<std::string> list(level_count);
  std::ranges::transform(*levels, list.begin(), toml_real);
  return fmt::format("[{}]", fmt::join(list, ", "));
}

void read_value(const KeyValue& value, std::vector<Stop>& stops) {
  const std::vector<std::string> list = value.list();
  if (list.size() % 2 != 0) throw InputError(fmt::format("each of {} must be a position and a colour", value.label));
  require_within(0.5 * static_cast<double>(list.size()), 1, most_stops, "the number of stops");
  stops.clear();
  for (std::size_t i = 0; i < list.size(); i += 2) stops.push_back(parse_stop(list[i], list[i + 1]));
  std::ranges::stable_sort(stops, {}, &Stop::position);
}

std::string toml_of(const std::vector<Stop>& stops) {
  std::string text;
  for (std::size_t i = 0; i < stops.size(); ++i) {
    text +=
        fmt::format("{}[{}, \"{}\"],", i % 4 == 0 ? "\n  " : " ", toml_real(stops[i].position), colour_text(stops[i]));
  }
  return text.empty() ? "" : "[" + text + "\n]";
}

void read_value(const KeyValue& value, Point& point) { point = parse_complex(value.text(), value.label); }
std::string toml_of(const Point& point) { return toml_string(complex_text(point, &Decimal::text)); }

void read_value(const KeyValue& value, std::optional<std::int64_t>& number) {
  number = parse_whole(value.text(), value.label);
}
std::string toml_of(std::optional<std::int64_t> number) { return number ? std::to_string(*number) : ""; }

void read_value(const KeyValue& value, std::optional<int>& step) {
  step.reset();
  if (lowercase(value.text()) != "all")
    step = static_cast<int>(parse_whole(value.text(), value.label, {0, most_orbit_steps}));
}
std::string toml_of(std::optional<int> step) { return step ? std::to_string(*step) : "\"all\""; }

void read_value(const KeyValue& value, std::optional<View>& view) {
  const std::vector<std::string> list = value.list();
  if (list.size() != 3 && list.size() != 7)
    throw InputError(
        fmt::format("{} must be re, im and zoom, and then either all or none of rotate, mirror, stretch and its angle",
                    value.label));
  const auto number = [&](std::size_t index) { return parse_number(list[index], value.label); };
  View read{{number(0), number(1)}, number(2)};
  if (list.size() == 7) {
    read.rotate = parse_real(list[3], value.label);
    read.mirror = parse_switch(list[4], value.label);
    read.stretch = {parse_real(list[5], value.label), parse_real(list[6], value.label)};
  }
  validate(Scene{.view = read});
  view = read;
}
std::string toml_of(const std::optional<View>& view) {
  if (!view) return "";
  return fmt::format("[{}, {}, {}, {}, {}, {}, {}]", toml_of(view->centre.re), toml_of(view->centre.im),
                     toml_of(view->zoom), toml_of(view->rotate), toml_of(view->mirror), toml_of(view->stretch.octaves),
                     toml_of(view->stretch.angle));
}

}  // namespace escapade
