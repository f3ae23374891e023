// The keys with which Kalles Fraktaler names a formula.
#pragma once

#include "render/io/peers/keys.h"
#include "render/scene/formula/formula.h"

namespace escapade {

/// Throws InputError for one that Escapade does not have.
Formula read_kalles_formula(const Keys& keys);
/// Whole lines.
std::string write_kalles_formula(const Formula& formula);

}  // namespace escapade
