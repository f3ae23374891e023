// A dot on the picture that can be dragged.
#pragma once

#include "app/explorer/control/controller.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {

/// Where a pane shows the points of a plane that need not be its own.
class HandlePlane {
 public:
  HandlePlane(const Pane& pane, View view) : surface_(pane.surface), view_(std::move(view)) {}

  [[nodiscard]] ImVec2 place_of(Complex<double> z) const {
    return to_gui(surface_.cursor_at(view_.screen_offset(normalised(z) - view_.centre.to_wide())));
  }
  [[nodiscard]] Complex<double> at(ImVec2 place) const {
    return view_.centre.to_complex() + narrowed(view_.plane_offset(surface_.offset_of({place.x, place.y})));
  }

 private:
  Surface surface_;
  View view_;
};

/// It stays within the pane. True while it is dragged.
bool drag_handle(const char* name, ImVec2 place, const Pane& pane, const char* help, std::string_view caption = "");

}  // namespace escapade::ui
