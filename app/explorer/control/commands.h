// What a panel can ask of the window, beyond changing the Session.
#pragma once

#include <filesystem>

#include "app/explorer/control/actions.h"
#include "render/platform/watcher.h"
#include "render/scene/storyboard.h"

namespace escapade {

/// None of these throws: a failure becomes a message on screen.
class Commands {
 public:
  Commands() = default;
  Commands(const Commands&) = delete;
  Commands& operator=(const Commands&) = delete;
  virtual ~Commands() = default;

  virtual void perform(Action action) = 0;
  /// False if it failed.
  virtual bool attempt(const std::function<void()>& work) = 0;
  virtual void open_path(const std::filesystem::path& path) = 0;
  /// Of the file that waits for a choice, counted from 0.
  virtual void open_entry(int index) = 0;
  virtual void choose_folder() = 0;
  /// For the look's textures and image traps.
  virtual void choose_image() = 0;
  virtual void use_image(const std::filesystem::path& path) = 0;
  /// Runs a search in the background, unless one is running, and flies to the view that it gives.
  virtual void search(std::string title, std::function<View(const Watcher&)> find) = 0;
  /// The key frames that were there are saved first.
  virtual void replace_keys(Storyboard next) = 0;
};

}  // namespace escapade
