#include <fmt/format.h>

#include "app/explorer/panels/overlays/messages.h"
#include "app/explorer/panels/widgets.h"
#include "render/platform/system.h"

namespace escapade::ui {
namespace {

/// Jobs that end sooner than this are not worth a progress bar.
constexpr Seconds quiet_time{0.25};

/// Gives what the user wants to see, if anything.
std::optional<std::filesystem::path> draw_file_buttons(const std::filesystem::path& file) {
  ImGui::PushID(file.string().c_str());
  std::optional<std::filesystem::path> wanted;
  if (button("Open##saved", 0)) wanted = file;
  ImGui::SameLine();
  if (button("Show folder", 0)) wanted = file.parent_path().empty() ? "." : file.parent_path();
  ImGui::PopID();
  return wanted;
}

void draw_job(Job& job) {
  ImGui::PushID(&job);
  text(job.title);
  const double done = job.task.progress();
  // A search cannot tell how long it has to go.
  const std::string words =
      job.kind == JobKind::search ? fmt::format("{:.0f}%", 100 * done) : job.forecast.describe(done, job.task.age());
  ImGui::ProgressBar(static_cast<float>(done), {em(15), 0}, words.c_str());
  ImGui::SameLine();
  if (ImGui::Button("Cancel")) job.task.cancel();
  tip("Stop, and leave nothing behind", job.kind == JobKind::search ? shortcut_text(Action::cancel) : "");
  ImGui::PopID();
}

}  // namespace

void draw_messages(Notices& notices, Jobs& jobs) {
  const auto is_shown = [](const Job& job) { return job.task.age() > quiet_time; };
  const bool has_jobs = std::ranges::any_of(jobs.running(), is_shown);
  if (notices.current().empty() && !has_jobs) return;
  Gui::wake_within(Seconds(0.4));
  const bool has_files =
      std::ranges::any_of(notices.current(), [](const Notice& notice) { return !notice.file.empty(); });
  std::optional<std::filesystem::path> wanted;
  const float screen = ImGui::GetIO().DisplaySize.x;
  ImGui::SetNextWindowPos({screen - margin(), margin()}, ImGuiCond_Always, {1, 0});
  ImGui::Begin("messages", nullptr,
               (fixed_window & ~ImGuiWindowFlags_NoBringToFrontOnFocus) | ImGuiWindowFlags_AlwaysAutoResize |
                   (has_jobs || has_files ? 0 : ImGuiWindowFlags_NoInputs));
  ImGui::PushTextWrapPos(std::min(em(28), screen - em(3)));
  for (const Notice& notice : notices.current()) {
    constexpr std::array colours{IM_COL32(235, 237, 245, 255), IM_COL32(255, 208, 112, 255),
                                 IM_COL32(255, 140, 130, 255)};
    ImGui::PushStyleColor(ImGuiCol_Text, colours[static_cast<std::size_t>(notice.severity)]);
    text(notice.text);
    ImGui::PopStyleColor();
    if (notice.file.empty()) continue;
    if (const auto chosen = draw_file_buttons(notice.file)) wanted = chosen;
  }
  for (Job& job : jobs.running()) {
    if (is_shown(job)) draw_job(job);
  }
  ImGui::PopTextWrapPos();
  ImGui::End();
  if (wanted) notices.guard([&] { open_in_desktop(*wanted); });
}

}  // namespace escapade::ui
