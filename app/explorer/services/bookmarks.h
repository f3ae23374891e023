// Bookmarks are scene files in one folder. With a file each, neither a second window nor a kill can lose one.
#pragma once

#include <filesystem>

#include "app/explorer/services/notices.h"
#include "render/io/document.h"

namespace escapade {

struct Bookmark {
  std::filesystem::path path;
  Document document;
};

/// Changes throw std::runtime_error if they cannot be made.
class Bookmarks {
 public:
  Bookmarks(std::filesystem::path folder, Notices& notices) : folder_(std::move(folder)), notices_(notices) {}

  /// Reads the folder again, for what other windows have done. A damaged file is reported, and left where it is.
  void reload();
  /// Newest first.
  [[nodiscard]] const std::vector<Bookmark>& all() const { return bookmarks_; }

  /// Gives the name that it made up.
  std::string add(const Scene& scene);
  /// Changes only that line of the file.
  void rename(const std::filesystem::path& path, const std::string& name);
  /// Moves the file to the subfolder "deleted".
  void remove(const std::filesystem::path& path);

 private:
  std::filesystem::path folder_;
  Notices& notices_;
  std::vector<Bookmark> bookmarks_;
};

/// Local time, as 2031-04-09-154502.
std::string time_stamp();

/// Such as "1.5" or "4.2e113".
std::string short_zoom(const View& view);

}  // namespace escapade
