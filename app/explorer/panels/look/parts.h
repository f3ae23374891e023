// The tabs of the Look page, and what they share. Each edits a copy of the look. A row that does not apply is greyed
// out or left empty, so that nothing moves.
#pragma once

#include "app/explorer/control/commands.h"
#include "app/explorer/control/session.h"
#include "app/explorer/services/shelf.h"
#include "app/explorer/services/thumbnails.h"

namespace escapade::ui {

/// The built-in looks and the user's own, or near neighbours of the present one, as pictures of the present view.
class LookPicker {
 public:
  void draw(Look& look, const Session& session, Commands& commands, Shelf<Look>& looks, Thumbnails& thumbnails);

 private:
  /// True if it is clicked.
  bool draw_card(const std::string& key, const std::string& name, const Look& offered, const Look& present,
                 Thumbnails& thumbnails);
  void draw_shelf(Look& look, Commands& commands, Shelf<Look>& looks, Thumbnails& thumbnails);
  void draw_variations(Look& look, Thumbnails& thumbnails);

  Scene place_;  ///< Where the view last rested.
  std::optional<Look> varied_;
  std::uint32_t seed_ = 0;
  int cards_ = 0;
  float card_width_ = 0;
};

class LayerEditor {
 public:
  void draw(Look& look, const Session& session, Commands& commands);

 private:
  void draw_stack(Look& look);

  Region region_ = Region::outside;
  std::size_t chosen_ = 0;
};

class LightEditor {
 public:
  void draw(Look& look);

 private:
  void draw_sphere(Look& look, float side);
  void draw_lamp(Look& look);

  std::size_t chosen_ = 0;
};

void draw_swatches(Look& look, Commands& commands, Shelf<Palette>& palettes);
/// True if it has changed.
bool draw_gradient_editor(Palette& palette);
/// On the picture: one handle moves the layer's trap, and the other sizes and turns it.
void draw_trap_handles(Layer& layer, const Session& session);

}  // namespace escapade::ui
