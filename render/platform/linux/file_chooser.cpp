#include "render/platform/file_chooser.h"

#include <utility>

#include "render/platform/process.h"

namespace escapade {

struct FileChooser::Dialog : Process {
  using Process::Process;
};

bool FileChooser::open() {
  using Words = std::vector<std::string>;
  const bool is_file = kind_ == Kind::file;
  for (const Words& words : {Words{"zenity", "--file-selection", is_file ? "--title=Open in Escapade" : "--directory"},
                             Words{"kdialog", is_file ? "--getopenfilename" : "--getexistingdirectory"}}) {
    try {
      if (!dialog_) dialog_ = std::make_shared<Dialog>(words, Process::Keep::output);
    } catch (const MissingProgram&) {
      continue;
    }
  }
  return is_open();
}

std::optional<std::filesystem::path> FileChooser::poll() {
  const std::optional<int> status = dialog_ ? dialog_->poll() : std::nullopt;
  if (!status) return std::nullopt;
  std::string path = std::exchange(dialog_, nullptr)->kept_text();
  if (path.ends_with('\n')) path.pop_back();
  return status == 0 && !path.empty() ? std::optional<std::filesystem::path>(path) : std::nullopt;
}

}  // namespace escapade
