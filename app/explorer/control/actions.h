// The commands that have keys. One table serves the keyboard, the tooltips and the list of controls.
#pragma once

#include <array>

#include "app/explorer/control/controller.h"

namespace escapade {

enum class Action : std::uint8_t {
  left,
  right,
  up,
  down,
  zoom_in,
  zoom_out,
  hold_in,
  hold_out,
  home,
  swap,
  dive,
  minibrot,
  undo,
  redo,
  more_iterations,
  fewer_iterations,
  next_palette,
  next_colouring,
  lock_colours,
  orbit,
  play,
  gallery,
  bookmark,
  screenshot,
  open,
  export_picture,
  copy,
  paste,
  hide,
  full_screen,
  help,
  cancel,
  quit,
};

struct Binding {
  Action action;
  const char* key;  ///< As it is printed on the keyboard.
  bool control;
  const char* description;
};

/// In the order of the enumerators.
constexpr std::array bindings{Binding{Action::left, "Left", false, "Move left"},
                              Binding{Action::right, "Right", false, "Move right"},
                              Binding{Action::up, "Up", false, "Move up"},
                              Binding{Action::down, "Down", false, "Move down"},
                              Binding{Action::zoom_in, "+", false, "Zoom in"},
                              Binding{Action::zoom_out, "-", false, "Zoom out"},
                              Binding{Action::hold_in, "Z", false, "Hold to keep zooming in at the cursor"},
                              Binding{Action::hold_out, "X", false, "Hold to keep zooming out"},
                              Binding{Action::home, "Home", false, "Show the whole set"},
                              Binding{Action::swap, "Space", false, "Swap the Julia and Mandelbrot sets"},
                              Binding{Action::dive, "D", false, "Dive to where the Julia set mirrors the map"},
                              Binding{Action::minibrot, "M", false, "Find a minibrot and fly to it"},
                              Binding{Action::undo, "Z", true, "Undo"},
                              Binding{Action::redo, "Y", true, "Redo"},
                              Binding{Action::more_iterations, "PgUp", false, "Double the iterations"},
                              Binding{Action::fewer_iterations, "PgDn", false, "Halve the iterations"},
                              Binding{Action::next_palette, "P", false, "Next palette"},
                              Binding{Action::next_colouring, "C", false, "Next colouring"},
                              Binding{Action::lock_colours, "L", false, "Lock the colours, so that they stop adapting"},
                              Binding{Action::orbit, "O", false, "Show the orbit of the point under the cursor"},
                              Binding{Action::play, "A", false, "Play or pause the animation of c"},
                              Binding{Action::gallery, "G", false, "Gallery and bookmarks"},
                              Binding{Action::bookmark, "B", false, "Bookmark this view"},
                              Binding{Action::screenshot, "F12", false, "Save a screenshot with its scene inside"},
                              Binding{Action::open, "O", true, "Open a scene, location or palette"},
                              Binding{Action::export_picture, "E", true, "Export a poster, video or location"},
                              Binding{Action::copy, "C", true, "Copy the scene as text"},
                              Binding{Action::paste, "V", true, "Paste a scene, location or palette"},
                              Binding{Action::hide, "H", false, "Hide or show the panels"},
                              Binding{Action::full_screen, "F11", false, "Full screen"},
                              Binding{Action::help, "F1", false, "List the controls"},
                              Binding{Action::cancel, "Esc", false, "Close a dialog, or cancel the search"},
                              Binding{Action::quit, "Q", true, "Quit"}};

inline const Binding& binding_of(Action action) { return bindings[static_cast<std::size_t>(action)]; }

inline std::string shortcut_text(Action action) {
  return std::string(binding_of(action).control ? "Ctrl+" : "") + binding_of(action).key;
}

inline std::optional<Action> action_for(std::string_view key, Modifiers modifiers) {
  if (key == "Z" && modifiers == Modifiers{true, true}) return Action::redo;
  // Plus needs Shift on many keyboards.
  if (key == "=") key = "+";
  for (const Binding& binding : bindings) {
    if (key == binding.key && modifiers.control == binding.control) return binding.action;
  }
  return std::nullopt;
}

inline bool changes_scene(Action action) { return action <= Action::lock_colours || action == Action::play; }

inline bool repeats(Action action) {
  return action <= Action::zoom_out || action == Action::undo || action == Action::redo;
}

}  // namespace escapade
