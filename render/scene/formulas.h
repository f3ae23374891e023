// The formulas that have names, and where to start looking at any formula.
#pragma once

#include <array>
#include <optional>

#include "render/math/formula/formula.h"
#include "render/scene/view.h"

namespace escapade {

struct NamedFormula {
  const char* id;
  const char* title;
  std::uint32_t folds;
};

inline constexpr std::array named_formulas{
    NamedFormula{"mandelbrot", "Mandelbrot", 0},
    NamedFormula{"tricorn", "Tricorn", flip_im},
    NamedFormula{"burning-ship", "Burning Ship", fold_x | fold_y},
    NamedFormula{"celtic", "Celtic", fold_re},
    NamedFormula{"buffalo", "Buffalo", fold_re | fold_im},
    NamedFormula{"celtic-tricorn", "Celtic Tricorn", fold_re | flip_im},
    NamedFormula{"perpendicular-mandelbrot", "Perpendicular Mandelbrot", fold_x | flip_im},
    NamedFormula{"perpendicular-burning-ship", "Perpendicular Burning Ship", fold_y | flip_im},
    NamedFormula{"perpendicular-celtic", "Perpendicular Celtic", fold_x | fold_re | flip_im},
    NamedFormula{"perpendicular-buffalo", "Perpendicular Buffalo", fold_y | fold_re | flip_im}};

/// One for each Fold, in their order.
constexpr std::string_view fold_letters = "xyXYri";

/// Null if its folds have no name.
const NamedFormula* named(const Formula& formula);
std::string letters_of(const Formula& formula);
/// Such as "Burning Ship", "Mandelbrot of power 3" or "folds xYi of power 3".
std::string title_of(const Formula& formula);

/// The step itself, such as "z² + c" or "(|x| + i|y|)² + c".
std::string written_out(const Formula& formula);
/// Whether two ways of writing a step give the same one.
bool are_alike(const Formula& a, const Formula& b);
/// With the folds of a named formula, if it is alike.
Formula by_name_if_any(const Formula& formula);

/// Shows all of the formula's Mandelbrot set, not mirrored.
View whole_set_view(const Formula& formula);
/// Whether most of the set hangs below the real axis, so that people draw it mirrored, as they do the ship.
bool is_drawn_mirrored(const Formula& formula);
/// A value of c whose Julia set has plenty to look at.
Point inviting_c(const Formula& formula);

/// The c at which the fixed point in the direction `angle` multiplies by `multiplier`. At 1 that is the edge of the
/// set's main body, which for z^2 is the cardioid.
Complex<double> main_body_point(const Formula& formula, double angle, double multiplier);

}  // namespace escapade
