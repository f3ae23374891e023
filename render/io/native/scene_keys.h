// The keys of a scene. Scene files, film keys, flags and typed places all set a scene through this one table.
#pragma once

#include <functional>
#include <map>

#include "render/io/document.h"

namespace escapade {

/// What a file or a flag gives for a key.
struct KeyValue {
  std::vector<std::string> items;  ///< One, or those of an array.
  std::string label;               ///< For messages: "zoom (line 3)" or "--zoom".

  /// Throws InputError for an array.
  [[nodiscard]] const std::string& text() const;
  /// The items of an array, or the words of a text.
  [[nodiscard]] std::vector<std::string> list() const;
};

/// By the key's name.
using KeyValues = std::map<std::string, KeyValue, std::less<>>;

/// Under which heading the help lists a key.
enum class KeyTopic : std::uint8_t { place, look, lesson };

/// A shorthand sets other keys, and is never written.
enum class KeyUse : std::uint8_t { stored, shorthand };

struct SceneKey {
  const char* name;        ///< Its flag has hyphens for the underscores.
  const char* value_name;  ///< For the help. Null for a key that is true or false.
  const char* help;
  std::function<void(Document&, const KeyValue&)> read;
  /// As TOML. Empty where the key is left out.
  std::function<std::string(const Document&)> write;
  KeyTopic topic = KeyTopic::place;
  KeyUse use = KeyUse::stored;
};

/// In the order in which they are read and written.
const std::vector<SceneKey>& scene_keys();
bool is_scene_key(std::string_view name);

/// Sets the keys that are given. The rest comes from `beneath`, by the rules in docs/files.md. Throws InputError.
Document with_keys(const Document& beneath, const KeyValues& values);

}  // namespace escapade
