// What is found in the background and marked on the Mandelbrot set: the bulbs' periods, and the minibrot that M would
// take.
#pragma once

#include "app/explorer/control/session.h"
#include "app/explorer/services/jobs.h"
#include "render/navigate/bulb_periods.h"

namespace escapade::ui {

class Marks {
 public:
  void draw(const Session& session);

 private:
  void draw_periods(const Session& session, const Scene& scene);
  void draw_minibrot(const Session& session, const Scene& scene);

  Inquiry<std::pair<Scene, double>, std::pair<Formula, std::vector<BulbPeriod>>> periods_{Seconds(0.4)};
  Inquiry<std::pair<Scene, Point>, std::optional<Minibrot>> minibrot_{Seconds(0.1)};
};

}  // namespace escapade::ui
