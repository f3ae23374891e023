#include "render/io/native/film_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/native/scene_file.h"
#include "render/io/native/scene_keys.h"
#include "render/io/text/names.h"
#include "render/io/text/text.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr int film_format = 2;
/// As many as the longest text has, if it is all palettes.
constexpr std::ptrdiff_t most_items = 3'000'000;

/// Puts the number of the key frame into the message of any error.
template <class Work>
auto for_key(std::size_t index, const Work& work) try {
  return work();
} catch (const NewerFormat&) {
  throw;
} catch (const InputError& error) {
  throw InputError(fmt::format("key frame {}: {}", index + 1, error.what()));
}

double time_of(TomlTree& key) {
  const std::optional<double> time = key.real("time");
  if (!time) throw InputError("it has no time");
  require_within(*time, 0, longest_film, "time");
  return *time;
}

}  // namespace

Storyboard read_film(std::string_view text, OpenContext::UnknownKeys unknown_keys) {
  TomlTree tree(text, most_items);
  require_known_format(tree.whole("film").value_or(film_format), film_format);
  const std::optional<std::size_t> count = tree.length("key");
  if (!count && !tree.has("film")) throw InputError("it has no key frames, each of which starts with [[key]]");
  require_within(static_cast<double>(count.value_or(0)), 0, most_keys, "the number of key frames");
  if (const auto unknown = tree.unread_keys(); !unknown.empty() && unknown_keys == OpenContext::UnknownKeys::refuse) {
    throw InputError(fmt::format("it has the unknown key {} above its key frames{}", in_quotes(unknown[0]),
                                 is_scene_key(unknown[0]) ? "; move it under the first [[key]]" : ""));
  }
  std::vector<TomlTree> tables;
  std::vector<Easing> easings;
  std::map<double, std::size_t> order;
  for (std::size_t i = 0; i < count.value_or(0); ++i) {
    tables.push_back(tree.table(fmt::format("key.{}", i)));
    const double time = for_key(i, [&] { return time_of(tables[i]); });
    easings.push_back(for_key(
        i, [&] { return parse_name<Easing>(easing_names, tables[i].text("easing").value_or("smooth"), "easing"); }));
    if (!order.emplace(time, i).second) throw InputError(fmt::format("two key frames have the time {}", time));
  }
  Storyboard keys;
  OpenContext before = plain_context(unknown_keys);
  for (const auto& [time, index] : order) {
    before.base = for_key(index, [&, at = index] { return read_scene(std::move(tables[at]), before); }).scene;
    before.origins = Origins::all(Origin::input);
    keys.push_back({before.base, time, easings[index]});
  }
  return keys;
}

std::string write_film(const Storyboard& keys) {
  std::string text = fmt::format("film = {}\n", film_format);
  for (const Key& key : keys)
    text += fmt::format("\n[[key]]\ntime = {}\neasing = \"{}\"\n{}", toml_real(key.time),
                        name_of(easing_names, key.easing), write_scene(key.scene));
  if (text.size() > limits::text_bytes)
    throw InputError(fmt::format("the key frames would be past the limit of {} MiB", limits::text_bytes >> 20));
  return text;
}

bool is_film_file(const std::filesystem::path& path) { return lowercase(path.extension().string()) == film_extension; }

Storyboard open_film(const std::filesystem::path& path) try {
  return read_film(decode_text(read_file(path)));
} catch (const InputError& error) {
  throw InputError(fmt::format("cannot open {}: {}", path.string(), error.what()));
}

}  // namespace escapade
