// Asks for a file through the desktop's own dialog, without blocking the window.
#pragma once

#include "render/platform/process.h"

namespace escapade {

class FileChooser {
 public:
  /// False if neither zenity nor kdialog is installed.
  bool open() {
    using Words = std::vector<std::string>;
    for (const Words& words :
         {Words{"zenity", "--file-selection", "--title=Open in Escapade"}, Words{"kdialog", "--getopenfilename"}}) {
      try {
        if (!dialog_) dialog_ = std::make_unique<Process>(words, Process::Keep::output);
      } catch (const MissingProgram&) {
        continue;
      }
    }
    return is_open();
  }

  [[nodiscard]] bool is_open() const { return dialog_ != nullptr; }

  /// The file, once one has been chosen.
  std::optional<std::filesystem::path> poll() {
    const std::optional<int> status = dialog_ ? dialog_->poll() : std::nullopt;
    if (!status) return std::nullopt;
    std::string path = std::exchange(dialog_, nullptr)->kept_text();
    if (path.ends_with('\n')) path.pop_back();
    return status == 0 && !path.empty() ? std::optional<std::filesystem::path>(path) : std::nullopt;
  }

 private:
  std::unique_ptr<Process> dialog_;
};

}  // namespace escapade
