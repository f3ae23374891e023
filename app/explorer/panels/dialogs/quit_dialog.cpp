#include "app/explorer/panels/dialogs/quit_dialog.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {

void draw_quit(Session& session, Jobs& jobs) {
  begin_dialog(session, "Quit", {em(24), 0});
  const bool is_waiting = session.leaving == Leaving::after_jobs;
  wrapped(is_waiting ? "Escapade will quit when these are saved:" : "These are still being saved:");
  for (const Job& job : jobs.running()) {
    if (job.kind != JobKind::search) note(job.title);
  }
  ImGui::Spacing();
  if (!is_waiting) {
    if (button("Wait for them, then quit", -FLT_MIN, Emphasis::chosen)) session.leaving = Leaving::after_jobs;
    tip("If one of them fails, the window stays open");
  }
  if (jobs.has(JobKind::file)) {
    if (button("Cancel the exports and quit", -FLT_MIN)) {
      jobs.cancel(JobKind::file);
      session.leaving = Leaving::after_jobs;
    }
    tip("Screenshots are still finished, and a folder of PNGs keeps its whole frames");
  }
  if (button("Keep exploring", -FLT_MIN)) session.dialog = Dialog::none;
  tip("They go on in the background", shortcut_text(Action::cancel));
  ImGui::End();
}

}  // namespace escapade::ui
