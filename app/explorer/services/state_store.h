// Keeps the last view, the settings and the key frames on disk as they change, so that they outlive a crash too.
#pragma once

#include "app/explorer/control/controller.h"
#include "app/explorer/services/notices.h"
#include "app/explorer/services/settings.h"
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

  /// A file that cannot be read is set aside, with a message, and its defaults are used.
  StoredState load();
  /// Call often. It writes in the background, at most about twice a second, and says whether writing is still due.
  bool keep(const StoredState& state);
  /// Writes now, and waits.
  void flush(const StoredState& state);

 private:
  void read(const std::filesystem::path& path, const std::function<void(std::string_view)>& parse);
  void start_writing(const StoredState& state);
  void finish_writing();

  Folders folders_;
  Notices& notices_;
  std::optional<StoredState> written_;
  std::optional<Task<void>> writing_;
  Stopwatch since_write_;
  bool has_complained_ = false;
};

}  // namespace escapade
