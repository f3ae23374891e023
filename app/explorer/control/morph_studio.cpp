#include "app/explorer/control/morph_studio.h"

#include <algorithm>

namespace escapade {

MorphStudio::MorphStudio(Scene start) : start_(std::move(start)) { require_morphable(start_); }

std::size_t MorphStudio::known() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(steps_, [](const Step& step) { return step.found.has_value(); }));
}

Warp MorphStudio::warp(std::optional<ScreenOffset> cursor) const {
  std::vector<MorphMap> maps(steps_.size());
  std::ranges::transform(steps_, maps.begin(), &Step::map);
  if (cursor && steps_.size() < most_warp_steps)
    maps.push_back(expected_map(start_.formula.power(), {*cursor, reach_}));
  return warp_of(start_.formula.power(), maps);
}

void MorphStudio::add(MorphClick click) {
  if (known() == steps_.size()) ++questions_asked_;
  steps_.push_back({click, expected_map(start_.formula.power(), click), {}});
}

void MorphStudio::keep(ScreenOffset at) {
  require_within(static_cast<double>(steps_.size() + 1), 1, most_warp_steps, "the number of steps");
  if (!has_exact_preview(start_.formula.power()) && known() < steps_.size())
    throw InputError("with folds, the picture may still turn when the last step is found; wait for that");
  add({at, reach_});
}

void MorphStudio::follow(const MorphRecipe& recipe, int times) {
  require_within(static_cast<double>(steps_.size()) + times, 1, most_warp_steps, "the number of steps");
  for (int i = 0; i < times; ++i) add({recipe.at});
}

void MorphStudio::undo() {
  if (!steps_.empty()) steps_.pop_back();
  if (known() == steps_.size()) ++questions_asked_;
}

std::optional<MorphStudio::Question> MorphStudio::question() const {
  if (known() == steps_.size()) return std::nullopt;
  return Question{real_place(start_), steps_[known()].click};
}

void MorphStudio::answer(const MorphStep& step) {
  const std::size_t index = known();
  ++questions_asked_;
  steps_.at(index).found = step;
  MorphMap old_map = std::exchange(steps_[index].map, step.map);
  if (!has_exact_preview(start_.formula.power())) return;
  for (std::size_t later = index + 1; later < steps_.size(); ++later) {
    MorphClick& click = steps_[later].click;
    click.at = same_feature(start_.formula.power(), click.at, old_map, steps_[later - 1].map);
    old_map = std::exchange(steps_[later].map, expected_map(start_.formula.power(), click));
  }
}

void MorphStudio::give_up() {
  steps_.resize(known());
  ++questions_asked_;
}

Scene MorphStudio::real_place(Scene scene) const {
  for (const Step& step : steps_) {
    if (step.found) scene = morphed(std::move(scene), *step.found);
  }
  return scene;
}

}  // namespace escapade
