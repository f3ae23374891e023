// What the window is asked to show and do when it opens. What is left out comes from the stored state.
#pragma once

#include <filesystem>

#include "app/devices/backends.h"
#include "render/engine/plan/planner.h"
#include "render/io/document.h"

namespace escapade {

struct Launch {
  enum class Start : std::uint8_t { last_place, given_place };

  Start start = Start::last_place;
  /// Applies the file and the scene flags to what lies beneath them. Throws InputError or ChoiceNeeded.
  std::function<Document(const OpenContext&)> open;
  std::filesystem::path file;  ///< The one that `open` reads, if any.
  BackendChoice backend = BackendChoice::automatic;
  EngineOptions options;
  std::optional<Size> size;
  std::optional<int> samples;
  std::optional<int> reference_mebibytes;
  std::optional<int> cache_mebibytes;
  std::optional<double> ui_scale;
  std::optional<std::filesystem::path> screenshot_folder;
  std::vector<std::filesystem::path> formula_path;
  bool keeps_state = true;
  bool shows_panels = true;
};

}  // namespace escapade
