#include <fmt/format.h>

#include "app/explorer/panels/panels.h"
#include "app/explorer/panels/widgets.h"
#include "render/io/names.h"

namespace escapade::ui {
namespace {

constexpr Range sample_range{1, 1024, "%.0f a pixel", Taper::logarithmic};
constexpr const char* name_help = "A name in the folder below, or a full path";

/// Closes the dialog if the export starts.
void start_button(Workspace& space, const char* words, const std::function<void()>& start) {
  ImGui::Spacing();
  const bool pressed = button(words, -FLT_MIN, Emphasis::chosen);
  tip("It runs in the background, and you can go on exploring");
  if (!pressed) return;
  space.notices.guard([&] {
    start();
    space.dialog = Dialog::none;
  });
}

}  // namespace

void ExportDialog::draw_poster(Workspace& space) {
  const Size window = space.request().size;
  const auto times = [window](int factor) {
    return fmt::format("{}x{}", window.width * factor, window.height * factor);
  };
  if (poster_size_.empty()) poster_size_ = times(4);
  text_row("Name", poster_name_, name_help);
  text_row("Size", poster_size_, "Up to 65536 a side. The poster shows the same height of the plane as the window.");
  label("Window");
  const float width = share_of_row(5);
  for (const int factor : {1, 2, 4, 8, 16}) {
    if (factor > 1) ImGui::SameLine();
    if (button(fmt::format("×{}", factor).c_str(), width, chosen_if(poster_size_ == times(factor))))
      poster_size_ = times(factor);
    tip("A multiple of the window's size, framed exactly as you see it");
  }
  slider("Samples", poster_samples_, sample_range, "Anti-aliasing");
  checkbox("16 bits a channel", deep_colour_, "For further editing; the file is much larger");
  start_button(space, "Save poster", [&] {
    const StillSpec spec{parse_size(poster_size_), static_cast<int>(poster_samples_),
                         deep_colour_ ? BitDepth::sixteen : BitDepth::eight};
    space.exporter.poster(poster_name_, space.as_seen(), spec, space.compute());
  });
}

void ExportDialog::draw_video(Workspace& space) {
  combo(
      "Kind", film_.kind,
      std::array{"Zoom from the overview to here", "c round a circle", "c along the cardioid", "Tour of the bookmarks"},
      "A tour goes from the oldest bookmark to the newest");
  text_row("Name", video_name_,
           "ffmpeg picks the format by the extension. A name without one is a folder of numbered PNGs.");
  text_row("Size", video_size_, "Width x height, in pixels");
  slider("Length", film_.seconds, {1, 600, "%.0f s", Taper::logarithmic}, "How long the video runs");
  slider("Rate", film_.frames_per_second, {10, 120, "%.0f frames a second"}, "30 and 60 are usual");
  slider("Samples", video_samples_, sample_range, "Anti-aliasing");
  combo("Easing", film_.easing, std::array{"Constant speed", "Start and end at rest"},
        "How the motion begins and ends");
  start_button(space, "Render video", [&] {
    FilmSpec spec = film_;
    spec.size = parse_size(video_size_);
    spec.samples = static_cast<int>(video_samples_);
    if (spec.kind != FilmKind::tour) spec.scenes = {space.controller.scene()};
    if (spec.kind == FilmKind::tour) {
      space.bookmarks.reload();
      for (const Bookmark& bookmark : space.bookmarks.all())
        spec.scenes.insert(spec.scenes.begin(), bookmark.document.scene);
    }
    space.exporter.video(video_name_, spec, space.compute());
  });
}

void ExportDialog::draw_location(Workspace& space) {
  text_row("Name", location_name_, name_help);
  for (const auto& [words, extension] : {std::pair("Escapade scene", ".escapade"),
                                         {"Kalles Fraktaler", ".kfr"},
                                         {"Fraktaler 3", ".f3.toml"},
                                         {"Only the palette", ".palette"}}) {
    const std::string name = location_name_ + extension;
    start_button(space, fmt::format("{} ({})", words, extension).c_str(), [&] {
      space.exporter.document(name, name.ends_with(".escapade") ? space.controller.scene() : space.as_seen());
    });
  }
}

void ExportDialog::draw(Workspace& space) {
  begin_dialog(space, "Export", {em(25), 0});
  if (ImGui::BeginTabBar("kinds")) {
    for (const auto& [title, draw_tab] : {std::pair("Poster", &ExportDialog::draw_poster),
                                          {"Video", &ExportDialog::draw_video},
                                          {"Location", &ExportDialog::draw_location}}) {
      if (!ImGui::BeginTabItem(title)) continue;
      (this->*draw_tab)(space);
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }
  note("Into " + space.exporter.folder().string());
  ImGui::End();
}

}  // namespace escapade::ui
