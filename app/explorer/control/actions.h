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
  first_picture,
  swap,
  side_by_side,
  undo,
  redo,
  autopilot,
  dive,
  minibrot,
  formulas,
  unskew,
  play,
  gallery,
  bookmark,
  more_iterations,
  fewer_iterations,
  next_palette,
  next_look,
  lock_colours,
  morph,
  drop_morph_step,
  fly_to_morph,
  endless_zoom,
  add_key,
  timeline,
  play_film,
  orbit,
  pin_orbit,
  orbit_of_c,
  step_back,
  step_on,
  grid,
  periods,
  screenshot,
  open,
  export_picture,
  copy,
  copy_look,
  paste,
  hide,
  full_screen,
  settings,
  help,
  cancel,
  quit,
};

/// The list of controls has a heading before each of these.
struct ActionGroup {
  Action first;
  const char* heading;
};

inline constexpr std::array action_groups{ActionGroup{Action::left, "Moving"},
                                          ActionGroup{Action::autopilot, "Finding"},
                                          ActionGroup{Action::more_iterations, "The look"},
                                          ActionGroup{Action::morph, "The studio"},
                                          ActionGroup{Action::orbit, "Lessons"},
                                          ActionGroup{Action::screenshot, "Files"},
                                          ActionGroup{Action::hide, "The window"}};

enum class Chord : std::uint8_t { plain, control };

enum class Effect : std::uint8_t {
  edits,             ///< Changes the scene, as a step that can be undone.
  edits_while_held,  ///< The same, and again whenever the key repeats.
  other,
  other_while_held,
};

struct Binding {
  Action action;
  const char* key;  ///< As it is printed on the keyboard.
  Chord chord;
  Effect effect;
  const char* description;
};

/// In the order of the enumerators.
constexpr std::array bindings{
    Binding{Action::left, "Left", Chord::plain, Effect::edits_while_held, "Move left"},
    Binding{Action::right, "Right", Chord::plain, Effect::edits_while_held, "Move right"},
    Binding{Action::up, "Up", Chord::plain, Effect::edits_while_held, "Move up"},
    Binding{Action::down, "Down", Chord::plain, Effect::edits_while_held, "Move down"},
    Binding{Action::zoom_in, "+", Chord::plain, Effect::edits_while_held, "Zoom in"},
    Binding{Action::zoom_out, "-", Chord::plain, Effect::edits_while_held, "Zoom out"},
    Binding{Action::hold_in, "Z", Chord::plain, Effect::edits, "Hold to zoom in at the detail by the cursor"},
    Binding{Action::hold_out, "X", Chord::plain, Effect::edits, "Hold to keep zooming out"},
    Binding{Action::home, "Home", Chord::plain, Effect::edits, "Show the whole set"},
    Binding{Action::first_picture, "Home", Chord::control, Effect::edits, "Back to the first picture"},
    Binding{Action::swap, "Space", Chord::plain, Effect::edits, "Swap the Julia and Mandelbrot sets"},
    Binding{Action::side_by_side, "S", Chord::plain, Effect::other, "Show both sets side by side"},
    Binding{Action::undo, "Z", Chord::control, Effect::edits_while_held, "Undo"},
    Binding{Action::redo, "Y", Chord::control, Effect::edits_while_held, "Redo"},
    Binding{Action::autopilot, "W", Chord::plain, Effect::edits, "Start or stop the autopilot"},
    Binding{Action::dive, "D", Chord::plain, Effect::edits, "Dive to where the Julia set mirrors the map"},
    Binding{Action::minibrot, "M", Chord::plain, Effect::edits, "Fly to a minibrot near the cursor"},
    Binding{Action::formulas, "F", Chord::plain, Effect::other, "Choose or type a formula"},
    Binding{Action::unskew, "U", Chord::plain, Effect::edits, "Take the skew out of a deep view"},
    Binding{Action::play, "A", Chord::plain, Effect::edits, "Play or pause the animation of c"},
    Binding{Action::gallery, "G", Chord::plain, Effect::other, "Gallery, bookmarks and screenshots"},
    Binding{Action::bookmark, "B", Chord::plain, Effect::other, "Bookmark this view"},
    Binding{Action::more_iterations, "PgUp", Chord::plain, Effect::edits, "Double the iterations"},
    Binding{Action::fewer_iterations, "PgDn", Chord::plain, Effect::edits, "Halve the iterations"},
    Binding{Action::next_palette, "P", Chord::plain, Effect::edits, "Next palette"},
    Binding{Action::next_look, "C", Chord::plain, Effect::edits, "Next look"},
    Binding{Action::lock_colours, "L", Chord::plain, Effect::edits, "Lock the colours, so that they stop adapting"},
    Binding{Action::morph, "J", Chord::plain, Effect::other, "Start or leave Julia morphing"},
    Binding{Action::drop_morph_step, "Backspace", Chord::plain, Effect::other, "Undo the last morphing step"},
    Binding{Action::fly_to_morph, "Enter", Chord::plain, Effect::edits,
            "Fly to its real place, and then to its minibrot"},
    Binding{Action::endless_zoom, "E", Chord::plain, Effect::edits, "Zoom for ever near the cursor, or stop"},
    Binding{Action::add_key, "K", Chord::plain, Effect::other, "Add this view to a film as a key frame"},
    Binding{Action::timeline, "T", Chord::plain, Effect::other, "Show or hide the film's timeline"},
    Binding{Action::play_film, "V", Chord::plain, Effect::edits, "Play or pause the film"},
    Binding{Action::orbit, "O", Chord::plain, Effect::other, "Show the orbit of the point under the cursor"},
    Binding{Action::pin_orbit, "I", Chord::plain, Effect::other, "Pin that orbit, or let it go"},
    Binding{Action::orbit_of_c, "Q", Chord::plain, Effect::other, "Show the orbit that decides c, in both sets"},
    Binding{Action::step_back, ",", Chord::plain, Effect::other_while_held, "One step back along the orbit"},
    Binding{Action::step_on, ".", Chord::plain, Effect::other_while_held, "One step on along it"},
    Binding{Action::grid, "R", Chord::plain, Effect::other, "Show axes and a grid"},
    Binding{Action::periods, "N", Chord::plain, Effect::other, "Label the bulbs with their periods"},
    Binding{Action::screenshot, "F12", Chord::plain, Effect::other, "Save a screenshot with its scene inside"},
    Binding{Action::open, "O", Chord::control, Effect::other, "Open a scene, location or palette"},
    Binding{Action::export_picture, "E", Chord::control, Effect::other, "Export a poster, video or location"},
    Binding{Action::copy, "C", Chord::control, Effect::other, "Copy the scene as text"},
    Binding{Action::copy_look, "L", Chord::control, Effect::other, "Copy the look alone, to paste at another place"},
    Binding{Action::paste, "V", Chord::control, Effect::other, "Paste a scene, location or palette"},
    Binding{Action::hide, "H", Chord::plain, Effect::other, "Hide or show the panels"},
    Binding{Action::full_screen, "F11", Chord::plain, Effect::other, "Full screen"},
    Binding{Action::settings, ",", Chord::control, Effect::other, "Settings"},
    Binding{Action::help, "F1", Chord::plain, Effect::other, "List the controls"},
    Binding{Action::cancel, "Esc", Chord::plain, Effect::other, "Close what is open; stop what is running"},
    Binding{Action::quit, "Q", Chord::control, Effect::other, "Quit"}};

inline const Binding& binding_of(Action action) { return bindings[static_cast<std::size_t>(action)]; }

inline std::string shortcut_text(Action action) {
  return std::string(binding_of(action).chord == Chord::control ? "Ctrl+" : "") + binding_of(action).key;
}

inline std::optional<Action> action_for(std::string_view key, Modifiers modifiers) {
  if (key == "Z" && modifiers == Modifiers{.shift = true, .control = true}) return Action::redo;
  // Plus needs Shift on many keyboards.
  if (key == "=") key = "+";
  for (const Binding& binding : bindings) {
    if (key == binding.key && modifiers.control == (binding.chord == Chord::control)) return binding.action;
  }
  return std::nullopt;
}

inline bool changes_scene(Action action) {
  return binding_of(action).effect == Effect::edits || binding_of(action).effect == Effect::edits_while_held;
}

inline bool repeats(Action action) {
  return binding_of(action).effect == Effect::edits_while_held || binding_of(action).effect == Effect::other_while_held;
}

}  // namespace escapade
