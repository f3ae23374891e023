// The Scene: everything that decides a picture, as one value. Undo, files and the command line all deal in Scenes.
#pragma once

#include "render/scene/formula/formula.h"
#include "render/scene/look/look.h"
#include "render/scene/view.h"

namespace escapade {

inline SetKind opposite(SetKind set) { return set == SetKind::julia ? SetKind::mandelbrot : SetKind::julia; }

struct Iteration;
struct ProgramSetting;

struct Scene {
  SetKind set = SetKind::julia;
  View view = home_view(SetKind::julia);
  Point c{Decimal::parse("-0.8"), Decimal::parse("0.156")};
  std::optional<std::int64_t> iterations;  ///< None means automatic.
  double bailout = 256;                    ///< A radius. A typed formula can turn its test off.
  Look look;
  Formula formula;

  /// Followed in place of the look's own, which they must cover: those of samples that are there already, or that a
  /// file is to have. They change no colour, and are never stored.
  std::optional<Channels> held_channels;

  [[nodiscard]] Channels channels() const { return held_channels ? *held_channels : look.channels(); }

  /// Only for a typed formula.
  [[nodiscard]] Iteration iteration() const;

  [[nodiscard]] ProgramSetting setting() const;

  /// Shows the whole set.
  static View home_view(SetKind set, const Formula& formula = {});

  /// The same formula, set, bailout and, where it matters, c.
  [[nodiscard]] bool same_iteration(const Scene& other) const {
    return formula == other.formula && set == other.set && bailout == other.bailout &&
           (set == SetKind::mandelbrot || c == other.c);
  }

  bool operator==(const Scene&) const = default;
};

/// The view of the whole set, the way up that people know it.
View upright_home(SetKind set, const Formula& formula);
/// The c that a formula starts with.
Point home_c(const Formula& formula);

/// The bailout that a formula starts with.
double home_bailout(const Formula& formula);

/// Each throws InputError, naming the limit that was passed.
void validate(const Scene& scene);
void validate(Size size);
void require_within(double value, double low, double high, std::string_view what);

}  // namespace escapade
