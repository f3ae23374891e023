// Says why a settled view is flat, and offers the ways out.
#pragma once

#include "app/explorer/control/commands.h"
#include "app/explorer/control/session.h"
#include "app/explorer/services/exporter.h"
#include "app/explorer/services/jobs.h"

namespace escapade::ui {

class FlatAdvice {
 public:
  void draw(Session& session, Commands& commands, const Compute& compute);

 private:
  enum class Cause : std::uint8_t { outside, inside, limit_too_low, undecided, two_tone };

  std::optional<Cause> find_cause(const Session& session, const Compute& compute);

  std::shared_ptr<const Sketch> sketch_;
  Flatness flatness_ = Flatness::none;
  Inquiry<Scene, bool> escapes_later_;
};

}  // namespace escapade::ui
