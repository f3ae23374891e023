// The sidebar's page for the look. It opens on ready-made ones, so that nobody has to see a layer.
#pragma once

#include "app/explorer/panels/look/parts.h"

namespace escapade::ui {

struct LookServices {
  Shelf<Palette>& palettes;
  Shelf<Look>& looks;
  Thumbnails& thumbnails;
};

class LookPage {
 public:
  explicit LookPage(const LookServices& services) : services_(services) {}

  void draw(Session& session, Commands& commands);

 private:
  enum class Tab : std::uint8_t { looks, palette, layers, light };

  void draw_tab_row();

  LookServices services_;
  Tab tab_ = Tab::looks;
  LookPicker picker_;
  LayerEditor layers_;
  LightEditor light_;
};

}  // namespace escapade::ui
