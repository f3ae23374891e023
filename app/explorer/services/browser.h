// The entries of a file, or the files of a folder, waiting for a choice. Each is read in the background once it is in
// sight.
#pragma once

#include <map>

#include "render/io/document.h"
#include "render/platform/task.h"

namespace escapade {

using Opener = std::function<Document(const OpenContext&)>;

class Browser {
 public:
  struct Item {
    std::string name;
    Opener open;
  };

  struct Preview {
    std::optional<Scene> scene;  ///< Of a file that has several entries, the first.
    std::string remark;          ///< Why there is none, or how many entries there are.
  };

  /// If a folder is shown, it can be gone back to.
  void show_entries(const std::string& title, const std::vector<std::string>& names, const Opener& open,
                    const OpenContext& context);
  /// Throws InputError.
  void show_folder(const std::filesystem::path& folder, const OpenContext& context);
  [[nodiscard]] bool can_go_back() const { return folder_.has_value() && entries_.has_value(); }
  void go_back();
  void close();

  [[nodiscard]] const std::string& title() const { return shown().title; }
  [[nodiscard]] const std::vector<Item>& items() const { return shown().items; }
  /// Null until it has been read.
  const Preview* preview(std::size_t index);

 private:
  struct Page {
    std::string title;
    std::vector<Item> items;
  };

  [[nodiscard]] const Page& shown() const { return entries_ ? *entries_ : folder_ ? *folder_ : blank_; }
  void forget_previews();

  Page blank_;
  std::optional<Page> folder_;
  std::optional<Page> entries_;
  OpenContext context_;
  std::map<std::size_t, Preview> previews_;
  std::optional<std::pair<std::size_t, Task<Preview>>> reading_;
};

}  // namespace escapade
