#include "app/explorer/services/browser.h"

#include <fmt/format.h>

#include "render/io/open.h"

namespace escapade {
namespace {

Document entry_of(const Opener& open, OpenContext context, std::size_t index) {
  context.entry = fmt::format("#{}", index + 1);
  return open(context);
}

Browser::Preview preview_of(const Opener& open, const OpenContext& context) {
  std::string remark;
  try {
    try {
      return {open(context).scene, ""};
    } catch (const ChoiceNeeded& choice) {
      remark = fmt::format("{} entries", choice.names->size());
      return {entry_of(open, context, 0).scene, remark};
    }
  } catch (const InputError& error) {
    return {std::nullopt, remark.empty() ? error.what() : remark};
  }
}

}  // namespace

void Browser::show_entries(const std::string& title, const std::vector<std::string>& names, const Opener& open,
                           const OpenContext& context) {
  forget_previews();
  context_ = context;
  Page& page = entries_.emplace(Page{title, {}});
  for (std::size_t i = 0; i < names.size(); ++i)
    page.items.push_back({names[i], [open, i](const OpenContext& own) { return entry_of(open, own, i); }});
}

void Browser::show_folder(const std::filesystem::path& folder, const OpenContext& context) {
  Page page{folder.string(), {}};
  for (const std::filesystem::path& path : location_files_in(folder))
    page.items.push_back({path.filename().string(), [path](const OpenContext& own) { return open_file(path, own); }});
  go_back();
  context_ = context;
  folder_ = std::move(page);
}

void Browser::go_back() {
  forget_previews();
  entries_.reset();
}

void Browser::close() {
  go_back();
  folder_.reset();
}

void Browser::forget_previews() {
  reading_.reset();
  previews_.clear();
}

const Browser::Preview* Browser::preview(std::size_t index) {
  if (reading_ && reading_->second.ready()) {
    previews_[reading_->first] = reading_->second.take();
    reading_.reset();
  }
  if (const auto found = previews_.find(index); found != previews_.end()) return &found->second;
  if (!reading_) {
    reading_.emplace(index, Task<Preview>([open = items().at(index).open, context = context_](const Watcher&) {
                       return preview_of(open, context);
                     }));
  }
  return nullptr;
}

}  // namespace escapade
