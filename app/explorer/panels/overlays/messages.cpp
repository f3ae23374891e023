#include <fmt/format.h>

#include "app/explorer/panels/overlays/messages.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {
namespace {

/// Jobs that end sooner than this are not worth a progress bar.
constexpr Seconds quiet_time{0.25};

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

void draw_messages(const Notices& notices, Jobs& jobs) {
  const auto is_shown = [](const Job& job) { return job.task.age() > quiet_time; };
  const bool has_jobs = std::ranges::any_of(jobs.running(), is_shown);
  if (notices.current().empty() && !has_jobs) return;
  Gui::wake_within(Seconds(0.4));
  const float screen = ImGui::GetIO().DisplaySize.x;
  ImGui::SetNextWindowPos({screen - margin(), margin()}, ImGuiCond_Always, {1, 0});
  ImGui::Begin("messages", nullptr,
               (fixed_window & ~ImGuiWindowFlags_NoBringToFrontOnFocus) | ImGuiWindowFlags_AlwaysAutoResize |
                   (has_jobs ? 0 : ImGuiWindowFlags_NoInputs));
  ImGui::PushTextWrapPos(std::min(em(30), screen - em(3)));
  for (const Notice& notice : notices.current()) {
    constexpr std::array colours{IM_COL32(235, 237, 245, 255), IM_COL32(255, 208, 112, 255),
                                 IM_COL32(255, 140, 130, 255)};
    ImGui::PushStyleColor(ImGuiCol_Text, colours[static_cast<std::size_t>(notice.severity)]);
    text(notice.text);
    ImGui::PopStyleColor();
  }
  for (Job& job : jobs.running()) {
    if (is_shown(job)) draw_job(job);
  }
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace escapade::ui
