#include "app/explorer/services/state_store.h"

#include <fmt/format.h>

#include "render/io/film_file.h"
#include "render/io/library.h"
#include "render/io/text.h"
#include "render/platform/atomic_file.h"

namespace escapade {
namespace {

namespace fs = std::filesystem;

constexpr Seconds interval{0.5};
constexpr const char* scene_name = "last.escapade";
constexpr const char* other_name = "inset.escapade";
constexpr const char* keys_name = "strip.film";
constexpr const char* settings_name = "settings.toml";

}  // namespace

void StateStore::read(const fs::path& path, const std::function<void(std::string_view)>& parse) {
  std::error_code error;
  if (!fs::exists(path, error)) return;
  try {
    parse(decode_text(read_file(path)));
  } catch (const InputError& fault) {
    fs::path aside = path.string() + ".damaged";
    for (int number = 2; fs::exists(aside, error); ++number)
      aside = fmt::format("{}.damaged-{}", path.string(), number);
    fs::rename(path, aside, error);
    notices_.post(Severity::warning, fmt::format("{} could not be read ({}), and {}", path.string(), fault.what(),
                                                 error ? "could not be set aside: " + error.message()
                                                       : "was set aside as " + aside.filename().string()));
  }
}

StoredState StateStore::load() {
  StoredState state{Place(default_scene()), {}};
  read(folders_.config / settings_name, [&](std::string_view text) { state.settings = read_settings(text); });
  read(folders_.state / scene_name, [&](std::string_view text) { state.place = Place(read_scene(text).scene); });
  read(folders_.state / other_name, [&](std::string_view text) {
    if (const Scene other = read_scene(text).scene; other.set != state.place.scene.set) state.place.other = other.view;
  });
  read(folders_.state / keys_name, [&](std::string_view text) { state.keys = read_film(text).keys; });
  return state;
}

void StateStore::start_writing(const StoredState& state) {
  writing_.emplace([folders = folders_, state, old = written_](const Watcher&) {
    make_folder(folders.state);
    if (!old || old->place.scene != state.place.scene)
      write_file(folders.state / scene_name, write_scene(state.place.scene));
    if (!old || old->place.other != state.place.other || old->place.scene.set != state.place.scene.set) {
      write_file(folders.state / other_name,
                 write_scene(Scene{.set = opposite(state.place.scene.set), .view = state.place.other}));
    }
    if (!old || old->keys != state.keys) write_file(folders.state / keys_name, write_film(state.keys));
    if (old && old->settings == state.settings) return;
    make_folder(folders.config);
    write_file(folders.config / settings_name, write_settings(state.settings));
  });
  written_ = state;
  since_write_ = {};
}

void StateStore::finish_writing() {
  try {
    if (writing_) writing_->take();
  } catch (const std::exception& error) {
    if (!std::exchange(has_complained_, true))
      notices_.post(Severity::warning, fmt::format("the view and settings will not be remembered: {}", error.what()));
  }
  writing_.reset();
}

bool StateStore::keep(const StoredState& state) {
  if (writing_ && !writing_->ready()) return true;
  finish_writing();
  if (written_ == state) return false;
  if (since_write_.elapsed() >= interval) start_writing(state);
  return true;
}

void StateStore::flush(const StoredState& state) {
  finish_writing();
  start_writing(state);
  finish_writing();
}

}  // namespace escapade
