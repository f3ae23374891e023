// Asks for a file or a folder through the desktop's own dialog, without blocking the window.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

namespace escapade {

class FileChooser {
 public:
  enum class Kind : std::uint8_t { file, folder };

  explicit FileChooser(Kind kind) : kind_(kind) {}

  /// False if the system has no such dialog.
  bool open();
  [[nodiscard]] bool is_open() const { return dialog_ != nullptr; }
  /// The choice, once it has been made.
  std::optional<std::filesystem::path> poll();

 private:
  struct Dialog;

  Kind kind_;
  std::shared_ptr<Dialog> dialog_;
};

}  // namespace escapade
