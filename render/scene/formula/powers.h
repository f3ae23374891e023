// The powers and folds that have names, and where to start looking at any of them.
#pragma once

#include <array>
#include <optional>

#include "render/math/formula/folded_power.h"
#include "render/scene/view.h"

namespace escapade {

struct NamedPower {
  const char* id;
  const char* title;
  std::uint32_t folds;
};

inline constexpr std::array named_powers{
    NamedPower{"mandelbrot", "Mandelbrot", 0},
    NamedPower{"tricorn", "Tricorn", flip_im},
    NamedPower{"burning-ship", "Burning Ship", fold_x | fold_y},
    NamedPower{"celtic", "Celtic", fold_re},
    NamedPower{"buffalo", "Buffalo", fold_re | fold_im},
    NamedPower{"celtic-tricorn", "Celtic Tricorn", fold_re | flip_im},
    NamedPower{"perpendicular-mandelbrot", "Perpendicular Mandelbrot", fold_x | flip_im},
    NamedPower{"perpendicular-burning-ship", "Perpendicular Burning Ship", fold_y | flip_im},
    NamedPower{"perpendicular-celtic", "Perpendicular Celtic", fold_x | fold_re | flip_im},
    NamedPower{"perpendicular-buffalo", "Perpendicular Buffalo", fold_y | fold_re | flip_im}};

/// One for each Fold, in their order.
constexpr std::string_view fold_letters = "xyXYri";

/// Null if its folds have no name.
const NamedPower* named(const FoldedPower& formula);
/// Null if none has this name. Case does not matter, and spaces and underscores count as hyphens.
const NamedPower* power_named(std::string_view name);
/// A name as it is compared with ids.
std::string as_id(std::string_view name);
/// The step, with its c, in the language of typed formulas.
std::string expression_of(const FoldedPower& formula);
/// Its name if that says all, and else its expression.
std::string step_text(const FoldedPower& formula);
std::string letters_of(const FoldedPower& formula);
/// Such as "Burning Ship", "Mandelbrot of power 3" or "folds xYi of power 3".
std::string title_of(const FoldedPower& formula);

/// The step itself, such as "z² + c" or "(|x| + i|y|)² + c".
std::string written_out(const FoldedPower& formula);
/// Whether two ways of writing a step give the same one.
bool are_alike(const FoldedPower& a, const FoldedPower& b);
/// With the folds of a named formula, if it is alike.
FoldedPower by_name_if_any(const FoldedPower& formula);

/// Shows all of the formula's Mandelbrot set, not mirrored.
View whole_set_view(const FoldedPower& formula);
/// Whether most of the set hangs below the real axis, so that people draw it mirrored, as they do the ship.
bool is_drawn_mirrored(const FoldedPower& formula);
/// A value of c whose Julia set has plenty to look at.
Point inviting_c(const FoldedPower& formula);

/// The c at which the fixed point in the direction `angle` multiplies by `multiplier`. At 1 that is the edge of the
/// set's main body, which for z^2 is the cardioid.
Complex<double> main_body_point(const FoldedPower& formula, double angle, double multiplier);

}  // namespace escapade
