// Keeps the last view, the settings and the key frames on disk as they change, so that they outlive a crash too.
// Other windows, and newer versions, keep theirs in the same files. So only what has changed here is written, and what
// this window could not put back is first copied aside.
#pragma once

#include "app/explorer/control/controller.h"
#include "app/explorer/control/settings.h"
#include "app/explorer/services/notices.h"
#include "render/io/document.h"
#include "render/platform/folders.h"
#include "render/scene/storyboard.h"

namespace escapade {

struct StoredState {
  Place place;
  Settings settings;
  Storyboard keys;

  bool operator==(const StoredState&) const = default;
};

class StateStore {
 public:
  StateStore(Folders folders, Notices& notices) : folders_(std::move(folders)), notices_(notices) {}

  /// A damaged file is set aside, with a message, and its defaults are used.
  StoredState load();
  /// Whether `load` found a view.
  [[nodiscard]] bool has_last_view() const { return !last_view_.text.empty(); }
  /// That view is about to give way to one from the command line, and is to be copied aside then.
  void preserve_last_view() { last_view_.must_be_copied = true; }
  /// Call often. It writes in the background, at most about twice a second, and says whether writing is still due.
  bool keep(const StoredState& state);
  /// Writes now, and waits.
  void flush(const StoredState& state);

 private:
  /// A file as this window last read or wrote it.
  struct Known {
    std::string text;
    bool must_be_copied = false;
  };

  using Parser = std::function<void(std::string_view, OpenContext::UnknownKeys)>;

  Known read(const std::filesystem::path& path, const Parser& parse);
  /// Runs in the background. Gives what the user should be told.
  std::vector<std::string> write(const StoredState& before, const StoredState& after);
  void start_writing(const StoredState& state);
  void finish_writing();

  Folders folders_;
  Notices& notices_;
  StoredState written_{Place(Scene()), {}};
  bool has_written_ = false;
  Known last_view_;
  Known strip_;
  std::optional<Task<std::vector<std::string>>> writing_;
  Stopwatch since_write_;
  bool has_complained_ = false;
};

}  // namespace escapade
