// Finds minibrots of a typed formula: values of c at which the orbit of a critical start comes back to it.
#pragma once

#include "render/navigate/minibrot.h"

namespace escapade {

/// The first, by its period, whose nucleus a disc of the view leads to and `is_wanted` takes.
std::optional<Minibrot> find_typed_minibrot(const Scene& scene, ScreenOffset centre, double radius,
                                            std::int64_t periods_below,
                                            const std::function<bool(const Point&)>& is_wanted, const Watcher& watcher);

}  // namespace escapade
