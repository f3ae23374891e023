// The preferences that are no part of a scene.
#pragma once

#include "render/scene/flight.h"

namespace escapade {

struct Settings {
  Size window;          ///< Empty until there has been one.
  int samples = 0;      ///< 0 picks a number that suits the backend.
  double ui_scale = 0;  ///< 0 follows the monitor.
  int reference_mebibytes = 4096;
  bool follow_c = true;
  bool show_inset = true;
  bool fly = true;
  CPathKind path = CPathKind::cardioid;
  double path_seconds = 90;   ///< For one turn of c.
  double cycle_seconds = 12;  ///< For one turn of the palette.
  double minibrot_share = 1;
  bool side_by_side = false;
  bool overlays_in_screenshots = false;
  bool has_seen_hint = false;

  bool operator==(const Settings&) const = default;
};

/// Throws InputError.
Settings read_settings(std::string_view text);
std::string write_settings(const Settings& settings);

}  // namespace escapade
