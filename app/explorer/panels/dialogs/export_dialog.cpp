#include <fmt/format.h>

#include "app/explorer/panels/dialogs/export_dialog.h"
#include "app/explorer/panels/sidebar/sections.h"
#include "app/explorer/panels/widgets.h"
#include "render/io/text/names.h"

namespace escapade::ui {

void ExportDialog::open_for_keys(Session& session) {
  session.dialog = Dialog::exporting;
  film_.kind = FilmKind::keys;
  must_show_video_ = true;
}

FilmSpec ExportDialog::film_spec(const Session& session, Bookmarks& bookmarks) const {
  FilmSpec spec = film_;
  const Size size = parse_size(video_size_);
  spec.size = {size.width + size.width % 2, size.height + size.height % 2};
  spec.samples = static_cast<int>(video_samples_);
  if (spec.kind == FilmKind::keys) {
    spec.set_keys(session.keys);
  } else if (spec.kind == FilmKind::tour) {
    bookmarks.reload();
    for (const Bookmark& bookmark : bookmarks.all()) spec.scenes.insert(spec.scenes.begin(), bookmark.document.scene);
  } else if (spec.kind == FilmKind::zoom) {
    spec.scenes = {session.controller.scene()};
  } else {
    spec.scenes = {session.controller.place().scene_of(SetKind::julia)};
    spec.easing = Easing::linear;
    if (const auto radius = session.circle_radius()) spec.radius = Decimal::significant(*radius, 3);
  }
  return spec;
}

void ExportDialog::draw_video(Session& session, Commands& commands, Exporter& exporter, Bookmarks& bookmarks) {
  combo("Kind", film_.kind,
        std::array{"Zoom in to here", "c round a circle", "c along the cardioid", "Tour of the bookmarks",
                   "The key frames"},
        "A tour goes from the oldest bookmark to the newest. K adds a key frame.");
  text_row("Name", video_name_,
           "ffmpeg picks the format by the extension. A name without one is a folder of numbered PNGs.");
  text_row("Size", video_size_, "Width x height, in pixels. An odd side gets one more, as players need.");
  slider("Rate", film_.frames_per_second, {10, 120, "%.0f frames a second"}, "30 and 60 are usual");
  slider("Samples", video_samples_, sample_range, "Anti-aliasing");
  start_button(session, commands, "Render video", [&] { exporter.video(video_name_, film_spec(session, bookmarks)); });
  // What differs by kind comes last, so that nothing else moves.
  ImGui::Spacing();
  if (film_.kind != FilmKind::keys)
    slider("Length", film_.seconds, {1, 600, "%.0f s", Taper::logarithmic}, "How long the video runs");
  if (film_.kind == FilmKind::circle || film_.kind == FilmKind::cardioid) {
    slider("Turns", film_.turns, {1, 12, "%.0f"}, "How often c goes round in that time");
  } else {
    combo("Easing", film_.easing, std::array{"Constant speed", "Start and end at rest"},
          "How the motion begins and ends");
  }
  if (film_.kind == FilmKind::circle) draw_circle_radius(session);
}

void ExportDialog::draw_location(Session& session, Commands& commands, Exporter& exporter) {
  text_row("Name", location_name_, output_name_help);
  for (const auto& [words, extension] : {std::pair("Escapade scene", ".escapade"),
                                         {"Kalles Fraktaler", ".kfr"},
                                         {"Fraktaler 3", ".f3.toml"},
                                         {"Only the palette", ".palette"}}) {
    const std::string name = location_name_ + extension;
    start_button(session, commands, fmt::format("{} ({})", words, extension).c_str(), [&] {
      exporter.document(name, name.ends_with(".escapade") ? session.controller.scene() : session.as_seen());
    });
  }
}

void ExportDialog::draw(Session& session, Commands& commands, Exporter& exporter, Bookmarks& bookmarks) {
  begin_dock("export");
  ImGui::AlignTextToFramePadding();
  text("Export");
  ImGui::SameLine(ImGui::GetContentRegionMax().x - em(4));
  if (button("Close", em(4))) session.dialog = Dialog::none;
  if (ImGui::BeginTabBar("kinds")) {
    const auto tab = [](const char* title, bool is_wanted, const std::function<void()>& draw_tab) {
      const bool is_open = ImGui::BeginTabItem(title, nullptr, is_wanted ? ImGuiTabItemFlags_SetSelected : 0);
      Gui::name_item(title);
      if (!is_open) return;
      draw_tab();
      ImGui::EndTabItem();
    };
    tab("Poster", false, [&] { poster_.draw(session, commands, exporter); });
    tab("Video", std::exchange(must_show_video_, false), [&] { draw_video(session, commands, exporter, bookmarks); });
    tab("Location", false, [&] { draw_location(session, commands, exporter); });
    ImGui::EndTabBar();
  }
  ImGui::Spacing();
  note("Into " + exporter.folder().string());
  if (button("Another folder…", 0)) commands.choose_folder();
  ImGui::End();
}

}  // namespace escapade::ui
