// The preferences that are no part of a scene.
#pragma once

#include "render/reference/store/reference_store.h"
#include "render/scene/flight.h"

#include <vector>

namespace escapade {

struct Settings {
  Size window;  ///< Empty until there has been one.
  bool is_maximised = false;
  int samples = 0;              ///< 0 picks a number that suits the backend.
  double ui_scale = 0;          ///< 0 follows the monitor.
  int reference_mebibytes = 0;  ///< 0 follows the machine and the card.
  bool follow_c = true;
  bool show_inset = true;
  bool fly = true;
  CPathKind path = CPathKind::cardioid;
  double path_seconds = 90;   ///< For one turn of c.
  double cycle_seconds = 12;  ///< For one turn of the palette.
  double minibrot_share = 1;
  double endless_speed = 1;  ///< Doublings a second.
  bool side_by_side = false;
  bool overlays_in_screenshots = false;
  bool has_seen_hint = false;
  int cache_mebibytes = usual_store_mebibytes;  ///< Of references on disk.

  bool operator==(const Settings&) const = default;
};

/// A value that cannot be used keeps its default, and adds to `complaints`. Throws InputError if the text is not TOML.
Settings read_settings(std::string_view text, std::vector<std::string>& complaints);

/// The text of a settings file with only those keys rewritten that have changed, so that what another window or a newer
/// Escapade has stored in it stays. An empty text gets every key.
std::string updated_settings(std::string text, const Settings& before, const Settings& after);

}  // namespace escapade
