#include "app/explorer/services/state_store.h"

#include <fmt/format.h>

#include "app/explorer/services/bookmarks.h"
#include "render/io/native/film_file.h"
#include "render/io/native/library.h"
#include "render/io/text/text.h"
#include "render/platform/atomic_file.h"

namespace escapade {
namespace {

namespace fs = std::filesystem;

constexpr Seconds interval{0.5};
constexpr const char* scene_name = "last.escapade";
constexpr const char* other_name = "inset.escapade";
constexpr const char* keys_name = "strip.film";
constexpr const char* settings_name = "settings.toml";

/// Empty if there is no such file.
std::string text_of(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) ? decode_text(read_file(path)) : "";
}

fs::path copy_aside(const std::string& text, const fs::path& folder, std::string_view extension) {
  make_folder(folder);
  return write_file(folder / (time_stamp() + std::string(extension)), text, IfExists::take_new_name);
}

}  // namespace

StateStore::Known StateStore::read(const fs::path& path, const Parser& parse) {
  std::error_code error;
  if (!fs::exists(path, error)) return {};
  Known known;
  try {
    known.text = text_of(path);
    try {
      parse(known.text, OpenContext::UnknownKeys::refuse);
    } catch (const InputError&) {
      known.must_be_copied = true;
      parse(known.text, OpenContext::UnknownKeys::pass_over);
    }
  } catch (const NewerFormat& fault) {
    notices_.post(Severity::warning, fmt::format("{} is not used, but it is kept: {}", path.string(), fault.what()));
  } catch (const InputError& fault) {
    known = {};
    fs::path aside = path.string() + ".damaged";
    for (int number = 2; fs::exists(aside, error); ++number)
      aside = fmt::format("{}.damaged-{}", path.string(), number);
    fs::rename(path, aside, error);
    notices_.post(Severity::warning, fmt::format("{} could not be read ({}), and {}", path.string(), fault.what(),
                                                 error ? "could not be set aside: " + error.message()
                                                       : "was set aside as " + aside.filename().string()));
  }
  return known;
}

StoredState StateStore::load() {
  using UnknownKeys = OpenContext::UnknownKeys;
  StoredState state{Place(default_scene()), {}};
  std::vector<std::string> complaints;
  read(folders_.config / settings_name,
       [&](std::string_view text, UnknownKeys) { state.settings = read_settings(text, complaints); });
  for (const std::string& complaint : complaints)
    notices_.post(Severity::warning, fmt::format("a setting is not used: {}", complaint));
  last_view_ = read(folders_.state / scene_name, [&](std::string_view text, UnknownKeys unknown) {
    state.place = Place(read_scene(TomlTree(text), plain_context(unknown)).scene);
  });
  read(folders_.state / other_name, [&](std::string_view text, UnknownKeys unknown) {
    const Scene other = read_scene(TomlTree(text), plain_context(unknown)).scene;
    if (other.set != state.place.scene.set) state.place.other = other.view;
  });
  strip_ = read(folders_.state / keys_name,
                [&](std::string_view text, UnknownKeys unknown) { state.keys = read_film(text, unknown); });
  written_ = state;
  return state;
}

std::vector<std::string> StateStore::write(const StoredState& before, const StoredState& after) {
  std::vector<std::string> news;
  make_folder(folders_.state);
  if (before.place != after.place || last_view_.text.empty()) {
    if (last_view_.must_be_copied && !last_view_.text.empty())
      copy_aside(last_view_.text, folders_.data / "views", ".escapade");
    last_view_ = {write_scene(after.place.scene)};
    write_file(folders_.state / scene_name, last_view_.text);
    write_file(folders_.state / other_name,
               write_scene(Scene{.set = opposite(after.place.scene.set), .view = after.place.other}));
  }
  const fs::path settings = folders_.config / settings_name;
  if (before.settings != after.settings || !fs::exists(settings)) {
    make_folder(folders_.config);
    write_file(settings, updated_settings(text_of(settings), before.settings, after.settings));
  }
  if (before.keys != after.keys) {
    const std::string stored = text_of(folders_.state / keys_name);
    if ((strip_.must_be_copied || stored != strip_.text) && stored.find("[[key]]") != std::string::npos) {
      news.push_back("The key frames of another window or version are in " +
                     copy_aside(stored, folders_.data / "films", film_extension).string());
    }
    strip_ = {write_film(after.keys)};
    write_file(folders_.state / keys_name, strip_.text);
  }
  return news;
}

void StateStore::start_writing(const StoredState& state) {
  writing_.emplace(
      [this, state, before = std::exchange(written_, state)](const Watcher&) { return write(before, state); });
  has_written_ = true;
  since_write_ = {};
}

void StateStore::finish_writing() {
  try {
    for (const std::string& line : writing_ ? writing_->take() : std::vector<std::string>())
      notices_.post(Severity::news, line);
  } catch (const std::exception& error) {
    if (!std::exchange(has_complained_, true))
      notices_.post(Severity::warning, fmt::format("the view and settings will not be remembered: {}", error.what()));
  }
  writing_.reset();
}

bool StateStore::keep(const StoredState& state) {
  if (writing_ && !writing_->ready()) return true;
  finish_writing();
  if (has_written_ && written_ == state) return false;
  if (since_write_.elapsed() >= interval) start_writing(state);
  return true;
}

void StateStore::flush(const StoredState& state) {
  finish_writing();
  start_writing(state);
  finish_writing();
}

}  // namespace escapade
