// The steps of a Julia morphing: those that the user has kept, and how far their real places are known.
#pragma once

#include "app/explorer/control/number_range.h"
#include "render/navigate/morph.h"

namespace escapade {

/// A step that is taken again and again turns any pattern into a Julia set. These lead to one of a known shape.
struct MorphRecipe {
  const char* name;
  const char* help;
  ScreenOffset at;
};

inline constexpr std::array morph_recipes{MorphRecipe{"Tree", "Branches that fork, and fork again", {0, 0.309}},
                                          MorphRecipe{"Line", "A chain of copies, end to end", {-0.5, 0}},
                                          MorphRecipe{"Spiral", "Arms that wind round each other", {-0.2155, 0.1315}}};

inline constexpr NumberRange reach_range{0.05, 4, "×%.2f", Taper::logarithmic};

class MorphStudio {
 public:
  struct Step {
    MorphClick click;
    MorphMap map;  ///< As expected, until the step is found.
    std::optional<MorphStep> found;
  };

  /// The first step whose real place is not known, and the real place before it.
  struct Question {
    Scene scene;
    MorphClick click;
  };

  /// Throws InputError for a scene that cannot be morphed.
  explicit MorphStudio(Scene start);

  /// Whether the steps start from the place that this scene shows.
  [[nodiscard]] bool starts_at(const Scene& scene) const {
    return scene.same_iteration(start_) && scene.view == start_.view;
  }
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  /// The picture so far, and with a cursor the step that a click there would add.
  [[nodiscard]] Warp warp(std::optional<ScreenOffset> cursor = {}) const;

  /// Both throw InputError, saying why no step can be added.
  void keep(ScreenOffset at);
  void follow(const MorphRecipe& recipe, int times);
  void undo();
  void set_reach(double reach) { reach_ = reach; }
  [[nodiscard]] double reach() const { return reach_; }

  [[nodiscard]] std::optional<Question> question() const;
  /// Grows whenever `question` changes.
  [[nodiscard]] int questions_asked() const { return questions_asked_; }
  /// The minibrot is never just where the click was, so the later steps move to keep to their parts of the pattern.
  void answer(const MorphStep& step);
  /// The question has no answer: its step and the later ones go.
  void give_up();

  /// `scene`, which is at the start, after all the steps that are known.
  [[nodiscard]] Scene real_place(Scene scene) const;

 private:
  [[nodiscard]] std::size_t known() const;
  void add(MorphClick click);

  Scene start_;
  std::vector<Step> steps_;
  double reach_ = 1;
  int questions_asked_ = 0;
};

}  // namespace escapade
