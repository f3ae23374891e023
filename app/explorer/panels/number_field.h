// The one control for numbers. A drag changes one, finely with Shift and coarsely with Ctrl. A click lets the user type
// it, and a right click resets it.
#pragma once

#include "app/explorer/control/fields.h"
#include "app/explorer/control/number_range.h"
#include "app/explorer/panels/widgets.h"
#include "render/scene/look/numbers.h"

namespace escapade::ui {

constexpr NumberRange sample_range{1, 1024, "%.0f samples", Taper::logarithmic, 1};

/// `usual` is what a reset gives. True if the value has changed.
bool slider(const char* words, double& value, double usual, const NumberRange& range, std::string_view help,
            std::string_view shortcut = "");
bool slider(const char* words, int& value, int usual, const NumberRange& range, std::string_view help);
/// For a number of a Look, a Layer or a Lamp. Its table has its help and its limits.
template <class Owner>
void look_slider(const char* words, Owner& owner, double Owner::* member, NumberRange range, const Owner& usual = {}) {
  const Number<Owner>& number = number_of(owner, member);
  range.typable = {number.least, number.most};
  slider(words, owner.*member, usual.*member, range, number.help);
}
/// For a number of the scene that can have any length.
void scene_field(Session& session, Commands& commands, const char* words, Field field, std::string_view help,
                 std::string_view shortcut = "");

}  // namespace escapade::ui
