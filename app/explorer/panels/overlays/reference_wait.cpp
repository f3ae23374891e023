#include "app/explorer/panels/overlays/reference_wait.h"

#include "app/export/forecast.h"

namespace escapade::ui {
namespace {

constexpr Seconds shortest_wait{0.7};
/// The surroundings are drawn anew whenever the wait has grown by this factor.
constexpr double wait_growth = 2;

/// They have an orbit of their own to wait for, so they stay well short of what the view's has reached.
Scene surroundings_of(Scene scene, double reached_octaves) {
  const double octaves = std::min(reached_octaves, scene.view.log2_zoom()) / 2;
  scene.view = scene.view.zoomed(octaves - scene.view.log2_zoom());
  scene.iterations.reset();
  scene.look.levels.reset();
  return scene;
}

}  // namespace

void WaitingPanel::draw(const Session& session, Thumbnails& thumbnails) {
  const RenderStatus& status = session.status();
  const ReferenceWait& wait = status.wait;
  if (status.stage != Stage::reference || wait.so_far < shortest_wait) {
    surroundings_.reset();
    return;
  }
  const bool is_blank = status.awaits_first_picture();
  if (is_blank && (!surroundings_ || (wait.so_far > wait_growth * chosen_at_ && !thumbnails.is_busy()))) {
    surroundings_ = surroundings_of(session.controller.scene(), wait.reached_octaves);
    chosen_at_ = wait.so_far;
  }

  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  begin_floating("wait", {screen.x - margin(), screen.y - status_height() - margin()}, {1, 1});
  const float width = em(20);
  ImGui::Dummy({width, 0});
  if (is_blank) {
    if (const gl::Texture* const picture = thumbnails.find("surroundings", *surroundings_, width);
        picture != nullptr && thumbnails.shows("surroundings", surroundings_->view.centre)) {
      ImGui::Image(to_gui(*picture), {width, width * Thumbnails::size.height / Thumbnails::size.width});
      note("This place, from further out");
    }
  }
  text("Computing the reference orbit");
  tip("A deep view is drawn from one orbit in high precision. That ends at the iteration limit at the latest, but an "
      "automatic limit may then rise.");
  note(time_left(wait));
  ImGui::End();
}

}  // namespace escapade::ui
