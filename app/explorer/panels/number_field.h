// The one control for numbers. A drag changes one, finely with Shift and coarsely with Ctrl. A click lets the user type
// it, and a right click resets it.
#pragma once

#include "app/explorer/control/fields.h"
#include "app/explorer/control/number_range.h"
#include "app/explorer/panels/widgets.h"

namespace escapade::ui {

constexpr NumberRange sample_range{1, 1024, "%.0f samples", Taper::logarithmic, 1};

/// `usual` is what a reset gives. True if the value has changed.
bool slider(const char* words, double& value, double usual, const NumberRange& range, std::string_view help,
            std::string_view shortcut = "");
bool slider(const char* words, int& value, int usual, const NumberRange& range, std::string_view help);
/// For a row of look_numbers, which has its help and its limits.
void look_slider(const char* words, Look& look, double Look::* member, NumberRange range);
/// For a number of the scene that can have any length.
void scene_field(Session& session, Commands& commands, const char* words, Field field, std::string_view help,
                 std::string_view shortcut = "");

}  // namespace escapade::ui
