#include "app/explorer/panels/panels.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {

void draw_quit(Workspace& space) {
  begin_dialog(space, "Quit", {em(24), 0});
  const bool is_waiting = space.leaving == Leaving::after_jobs;
  wrapped(is_waiting ? "Escapade will quit when these are saved:" : "These are still being saved:");
  for (const Job& job : space.jobs.running()) {
    if (job.kind != JobKind::search) note(job.title);
  }
  ImGui::Spacing();
  if (!is_waiting) {
    if (button("Wait for them, then quit", -FLT_MIN, Emphasis::chosen)) space.leaving = Leaving::after_jobs;
    tip("If one of them fails, the window stays open");
  }
  if (space.jobs.has(JobKind::file)) {
    if (button("Cancel the exports and quit", -FLT_MIN)) {
      space.jobs.cancel(JobKind::file);
      space.leaving = Leaving::after_jobs;
    }
    tip("Screenshots are still finished, and a folder of PNGs keeps its whole frames");
  }
  if (button("Keep exploring", -FLT_MIN)) space.dialog = Dialog::none;
  tip("They go on in the background", shortcut_text(Action::cancel));
  ImGui::End();
}

}  // namespace escapade::ui
