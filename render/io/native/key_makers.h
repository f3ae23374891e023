// What the rows of the table of scene keys are made from.
#pragma once

#include "render/io/native/scene_keys.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/toml_tree.h"

namespace escapade {

// Each kind of value has a pair of functions, to read it and to write it.
void read_value(const KeyValue& value, std::string& text);
std::string toml_of(const std::string& text);
void read_value(const KeyValue& value, Decimal& number);
std::string toml_of(const Decimal& number);
void read_value(const KeyValue& value, double& number);
std::string toml_of(double number);
void read_value(const KeyValue& value, bool& is_on);
std::string toml_of(bool is_on);
void read_value(const KeyValue& value, Colour& colour);
std::string toml_of(Colour colour);
void read_value(const KeyValue& value, std::optional<Levels>& levels);
std::string toml_of(const std::optional<Levels>& levels);
void read_value(const KeyValue& value, std::vector<Stop>& stops);
std::string toml_of(const std::vector<Stop>& stops);
void read_value(const KeyValue& value, Point& point);
std::string toml_of(const Point& point);
void read_value(const KeyValue& value, std::optional<std::int64_t>& number);
std::string toml_of(std::optional<std::int64_t> number);
void read_value(const KeyValue& value, std::optional<int>& step);
std::string toml_of(std::optional<int> step);
void read_value(const KeyValue& value, std::optional<View>& view);
std::string toml_of(const std::optional<View>& view);

struct About {
  const char* name;
  const char* value_name;
  const char* help;
};

/// `part` gives a reference to the key's member of a Document.
template <class Part>
SceneKey plain_key(About about, Part part) {
  return {about.name, about.value_name, about.help,
          [part](Document& document, const KeyValue& value) { read_value(value, part(document)); },
          [part](const Document& document) { return toml_of(part(document)); }};
}

template <class Part>
SceneKey whole_key(About about, WholeRange range, Part part) {
  return {about.name, about.value_name, about.help,
          [part, range](Document& document, const KeyValue& value) {
            auto& number = part(document);
            number =
                static_cast<std::remove_reference_t<decltype(number)>>(parse_whole(value.text(), value.label, range));
          },
          [part](const Document& document) { return std::to_string(part(document)); }};
}

template <class Part>
SceneKey named_key(About about, std::span<const char* const> names, Part part) {
  return {about.name, about.value_name, about.help,
          [part, names](Document& document, const KeyValue& value) {
            auto& choice = part(document);
            choice = parse_name<std::remove_reference_t<decltype(choice)>>(names, value.text(), value.label);
          },
          [part, names](const Document& document) { return toml_string(name_of(names, part(document))); }};
}

// NOLINTBEGIN(*-macro-usage, *-macro-parentheses): a pointer to a member cannot reach into members of members.
#define ESCAPADE_PART(path) [](auto& document) -> auto& { return document.path; }
// NOLINTEND(*-macro-usage, *-macro-parentheses)

/// Those of the look, with the shorthands for it.
std::vector<SceneKey> look_keys();

}  // namespace escapade
