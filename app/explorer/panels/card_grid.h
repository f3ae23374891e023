// Lays small pictures of scenes out in rows that fill a dialog.
#pragma once

#include "app/explorer/panels/widgets.h"
#include "app/explorer/services/thumbnails.h"

namespace escapade::ui {

struct Card {
  std::string key;  ///< Names the picture.
  std::string name;
  std::string help;
  Emphasis emphasis = Emphasis::plain;
};

/// True if it is clicked. Without a scene it stays blank.
bool draw_card_picture(Thumbnails& thumbnails, const Card& card, const Scene* scene, float width);

class CardGrid {
 public:
  CardGrid() : CardGrid(9.2F) {}
  explicit CardGrid(float least_ems);

  /// Begins a group, for the caller to add to and end. True if its picture is clicked.
  bool begin_card(Thumbnails& thumbnails, const Card& card, const Scene& scene);
  void draw_caption(std::string_view caption) const;
  void end_card(std::string_view caption) const;

  [[nodiscard]] int across() const { return across_; }
  [[nodiscard]] float width() const { return width_; }

 private:
  int across_;
  float width_;
  int count_ = 0;
};

}  // namespace escapade::ui
