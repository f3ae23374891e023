#include "render/io/film_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/scene_file.h"
#include "render/io/text.h"

namespace escapade {
namespace {

constexpr int film_format = 1;

Key read_key(TomlTree tree, std::size_t number, std::vector<std::string>& warnings) try {
  const std::optional<double> time = tree.real("time");
  if (!time) throw InputError("it has no time");
  require_within(*time, 0, longest_film, "time");
  const Document document = read_scene(std::move(tree));
  for (const std::string& warning : document.warnings)
    warnings.push_back(fmt::format("key frame {}: {}", number, warning));
  return {document.scene, *time};
} catch (const InputError& error) {
  throw InputError(fmt::format("key frame {}: {}", number, error.what()));
}

}  // namespace

FilmFile read_film(std::string_view text) {
  TomlTree tree(text);
  if (const std::int64_t format = tree.whole("film").value_or(film_format); format != film_format)
    throw InputError(fmt::format("it is a film of format {}, and this Escapade reads format {}", format, film_format));
  const std::optional<std::size_t> count = tree.length("key");
  if (!count && !tree.has("film")) throw InputError("it has no key frames, each of which starts with [[key]]");
  require_within(static_cast<double>(count.value_or(0)), 0, most_keys, "the number of key frames");
  FilmFile film;
  for (std::size_t i = 0; i < count.value_or(0); ++i)
    film.keys.push_back(read_key(tree.table(fmt::format("key.{}", i)), i + 1, film.warnings));
  for (const std::string& key : tree.unread_keys())
    film.warnings.push_back(fmt::format("the unknown key {} was ignored", in_quotes(key)));
  std::ranges::stable_sort(film.keys, {}, &Key::time);
  if (const auto twin = std::ranges::adjacent_find(film.keys, {}, &Key::time); twin != film.keys.end())
    throw InputError(fmt::format("two key frames have the time {}", twin->time));
  return film;
}

std::string write_film(const Storyboard& keys) {
  std::string text = fmt::format("film = {}\n", film_format);
  for (const Key& key : keys)
    text += fmt::format("\n[[key]]\ntime = {}\n{}", toml_real(key.time), write_scene(key.scene));
  return text;
}

bool is_film_file(const std::filesystem::path& path) { return lowercase(path.extension().string()) == film_extension; }

FilmFile open_film(const std::filesystem::path& path) try {
  return read_film(decode_text(read_file(path)));
} catch (const InputError& error) {
  throw InputError(fmt::format("cannot open {}: {}", path.string(), error.what()));
}

}  // namespace escapade
