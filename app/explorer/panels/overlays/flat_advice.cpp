#include <fmt/format.h>

#include "app/explorer/panels/overlays/flat_advice.h"
#include "app/explorer/panels/widgets.h"
#include "render/engine/still/scout.h"

namespace escapade::ui {
namespace {

constexpr double backing_octaves = 5;

void seek_detail(const Session& session, Commands& commands, const Compute& compute) {
  commands.search("Looking for detail", [request = session.request(), compute](const Watcher& watcher) {
    View found;
    compute.with_renderer(
        [&](StillRenderer& renderer) { found = nearest_detail(renderer, request.scene, request.size, watcher); });
    return found;
  });
}

void draw_ways_out(Session& session, Commands& commands, const Compute& compute, Emphasis first) {
  Scene scene = session.controller.scene();
  if (button("Nearest detail", 0, first)) seek_detail(session, commands, compute);
  ImGui::SameLine();
  if (button("Zoom out", 0)) {
    scene.view = scene.view.zoomed(-std::clamp(scene.view.log2_zoom(), 1.0, backing_octaves));
    session.visit(scene);
  }
  ImGui::SameLine();
  ImGui::BeginDisabled(!session.controller.can_undo());
  action_button(commands, "Back", Action::undo, 0);
  ImGui::EndDisabled();
}

}  // namespace

std::optional<FlatAdvice::Cause> FlatAdvice::find_cause(const Session& session, const Compute& compute) {
  const Scene& scene = session.controller.scene();
  const RenderStatus& status = session.status();
  const bool is_at_rest = status.has_every_sample() && !session.controller.is_dragging() &&
                          !session.controller.is_moving_view() && !session.timeline.is_playing() &&
                          session.morph_state == Morphing::off;
  if (!session.shows_panels || !is_at_rest || !status.sketch || !status.sketch->maps(scene) ||
      status.sketch->view() != scene.view) {
    escapes_later_.drop();
    return std::nullopt;
  }
  if (std::exchange(sketch_, status.sketch) != status.sketch) flatness_ = sketch_->flatness();
  if (flatness_ == Flatness::outside) return Cause::outside;
  if (flatness_ == Flatness::inside) return Cause::inside;
  if (flatness_ == Flatness::none) {
    const bool is_blank =
        scene.look.is_two_tone() && !scene.look.has_relief && !scene.look.has_lines && !sketch_->has_interior();
    return is_blank ? std::optional(Cause::two_tone) : std::nullopt;
  }
  if (!scene.iterations) return Cause::undecided;
  Scene question = scene;
  question.look = {};
  const bool* const escapes = escapes_later_.ask(question, [question, size = session.request().size,
                                                            compute](const Watcher& watcher) {
    bool found = false;
    try {
      compute.with_renderer([&](StillRenderer& renderer) { found = escapes_later(renderer, question, size, watcher); });
    } catch (const BudgetError&) {
      return false;
    }
    return found;
  });
  if (escapes_later_.is_pending()) Gui::wake_within(Seconds(0.02));
  return escapes != nullptr && *escapes && !escapes_later_.is_pending() ? Cause::limit_too_low : Cause::undecided;
}

void FlatAdvice::draw(Session& session, Commands& commands, const Compute& compute) {
  const std::optional<Cause> cause = find_cause(session, compute);
  if (!cause || session.dialog != Dialog::none) return;
  Scene scene = session.controller.scene();
  const Cursor middle = session.controller.pane().middle();
  begin_floating("advice", {static_cast<float>(middle.x), static_cast<float>(1.3 * middle.y)}, {0.5F, 0.5F});
  switch (*cause) {
    case Cause::outside: text("All of this view is outside the set."); break;
    case Cause::inside: text("All of this view is inside the set."); break;
    case Cause::undecided:
      text(fmt::format("Nothing here escapes in {} iterations.\nIt is probably inside the set.",
                       session.status().limit));
      break;
    case Cause::limit_too_low:
      text(fmt::format("The limit is too low: everything here takes\nmore than {} iterations to escape.",
                       session.status().limit));
      break;
    case Cause::two_tone:
      text("Two-tone draws only points that never escape.\nHere the set is dust or threads, too thin to hit.");
      break;
  }
  ImGui::Spacing();
  if (cause == Cause::limit_too_low) {
    scene.iterations.reset();
    if (button("Raise the limit", 0, Emphasis::chosen)) session.controller.edit(scene);
    ImGui::SameLine();
  }
  if (cause == Cause::two_tone) {
    scene.look.has_lines = true;
    if (button("Draw its filaments", 0, Emphasis::chosen)) session.controller.edit(scene);
  } else {
    draw_ways_out(session, commands, compute, chosen_if(cause != Cause::limit_too_low));
  }
  ImGui::End();
}

}  // namespace escapade::ui
