// The export dialog's tab for posters. It shows the crop on the picture.
#pragma once

#include "app/explorer/control/commands.h"
#include "app/explorer/control/session.h"
#include "app/explorer/services/exporter.h"

namespace escapade::ui {

class PosterTab {
 public:
  void draw(Session& session, Commands& commands, Exporter& exporter);

 private:
  void draw_pixel_size(const Session& session);
  void draw_paper_size();
  [[nodiscard]] bool is_on_paper() const { return paper_ != 0; }
  /// Throws InputError.
  [[nodiscard]] Size size() const;

  std::string name_ = "poster.png";
  int paper_ = 0;  ///< A size in pixels, then the named papers, then any other.
  std::string pixel_size_;
  std::string other_paper_ = "40x30cm";
  bool is_portrait_ = false;
  int resolution_ = 1;
  double samples_ = 16;
  bool has_deep_colour_ = false;
};

}  // namespace escapade::ui
