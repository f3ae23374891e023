// The Export page's tab for videos.
#include <fmt/format.h>

#include "app/explorer/panels/sidebar/pages.h"
#include "render/io/text/text.h"
#include "render/platform/folders.h"
#include "render/scene/limits.h"

namespace escapade::ui {
namespace {

bool moves_c(FilmKind kind) { return kind == FilmKind::circle || kind == FilmKind::cardioid; }

FilmSpec film_of(const Session& session, Bookmarks& bookmarks) {
  const VideoChoices& video = session.exports.video;
  FilmSpec spec = video.film;
  spec.zoom = spec.kind == FilmKind::zoom ? spec.zoom : ZoomStyle{.has_depth_caption = spec.zoom.has_depth_caption};
  spec.scenes = {session.controller.scene()};
  if (!moves_c(spec.kind) && spec.kind != FilmKind::keys) spec.speed = video.speed;
  if (moves_c(spec.kind) || spec.kind == FilmKind::loop) {
    spec.easing = Easing::linear;
    spec.zoom = {};
  }
  switch (spec.kind) {
    case FilmKind::zoom:
      if (video.start_digits > 0) spec.zoom.start = zoom_from(wide_exp2(video.start_digits * std::log2(10)));
      break;
    case FilmKind::circle:
    case FilmKind::cardioid:
      spec.scenes = {session.controller.place().scene_of(SetKind::julia)};
      if (const auto radius = session.circle_radius()) spec.radius = Decimal::significant(*radius, 3);
      break;
    case FilmKind::tour:
      bookmarks.reload();
      spec.scenes.clear();
      for (const Bookmark& bookmark : bookmarks.all()) spec.scenes.insert(spec.scenes.begin(), bookmark.document.scene);
      break;
    case FilmKind::keys: spec.set_keys(session.timeline.keys()); break;
    case FilmKind::loop:
      if (const auto& point = session.endless_point; point && point->start.same_iteration(spec.scenes[0]))
        spec.similarity = point->similarity;
      break;
  }
  return spec;
}

void draw_pace(Session& session) {
  VideoChoices& video = session.exports.video;
  FilmSpec& film = video.film;
  if (moves_c(film.kind)) {
    label_pair("Length");
    slider("#Length", film.seconds, FilmSpec().seconds,
           {1, 600, "%.3g s", Taper::logarithmic, 0, Bounds{0.01, longest_film}}, "How long the video runs");
    second_half();
    slider("#Turns", film.turns, 1, {1, 12, "%.0f turns", Taper::linear, 1}, "How often c goes round in that time");
    return;
  }
  ImGui::BeginDisabled(film.kind == FilmKind::keys);
  slider("Speed", video.speed, VideoChoices().speed,
         {0.1, 50, "%.2g doublings a second", Taper::logarithmic, 0, Bounds{1e-3, 1e4}},
         "How fast the zoom goes. Key frames have their own times.");
  ImGui::EndDisabled();
}

void draw_zoom_style(VideoChoices& video, double depth_digits) {
  FilmSpec& film = video.film;
  const ZoomStyle usual = VideoChoices().film.zoom;
  ImGui::BeginDisabled(film.kind != FilmKind::zoom);
  label_pair("Start, hold");
  slider("#Start", video.start_digits, 0,
         {0, std::max(depth_digits, 1.0), video.start_digits > 0 ? "1e%.0f" : "Whole set", Taper::linear, 1},
         "The zoom of the first frame, as a power of 10");
  second_half();
  slider("#Hold", film.zoom.hold, usual.hold, {0, 20, "%.1f s", Taper::linear, 0, Bounds{0, longest_film}},
         "How long the film stays on its last view");
  slider("Spin", film.zoom.spin, usual.spin, {-45, 45, "%.1f° a second", Taper::linear, 0, Bounds{-3600, 3600}},
         "Turns the picture as it zooms. Such a film takes longer to render.");
  slider("Drift", film.zoom.drift, usual.drift,
         {-0.25, 0.25, "%.3f turns a second", Taper::linear, 0, Bounds{-100, 100}},
         "Moves the palette on, so that the colours change with the depth");
  ImGui::EndDisabled();

  ImGui::BeginDisabled(film.kind != FilmKind::zoom && film.kind != FilmKind::tour);
  bool is_eased = film.easing == Easing::smooth;
  if (checkbox("Ease", is_eased, "Start and end at rest")) film.easing = is_eased ? Easing::smooth : Easing::linear;
  ImGui::EndDisabled();
  ImGui::SameLine(em(5.4F));
  ImGui::BeginDisabled(moves_c(film.kind) || film.kind == FilmKind::loop);
  checkbox("Depth caption", film.zoom.has_depth_caption, "Write the zoom into each frame");
  ImGui::EndDisabled();
}

/// Of a zoom to the present view.
std::string length_text(const VideoChoices& video, double depth_digits) {
  const double doublings = std::max((depth_digits - video.start_digits) * std::log2(10), 2.0);
  const long seconds = std::lround(doublings / video.speed + video.film.zoom.hold);
  return fmt::format("Render video, about {}:{:02}###Render video", seconds / 60, seconds % 60);
}

}  // namespace

void draw_video_tab(Session& session, Commands& commands, Exporter& exporter, Bookmarks& bookmarks) {
  VideoChoices& video = session.exports.video;
  FilmSpec& film = video.film;
  const double depth_digits = session.controller.scene().view.log2_zoom() * std::log10(2);
  text_row("Name", video.name,
           "ffmpeg picks the format by the extension. A name without one is a folder of numbered PNGs.");
  combo("Kind", film.kind,
        std::array{"Zoom in to here", "c round a circle", "c along the cardioid", "Tour of the bookmarks",
                   "The key frames", "The endless zoom"},
        "A tour goes from the oldest bookmark to the newest. K adds a key frame, and E starts an endless zoom.");
  draw_pace(session);
  draw_zoom_style(video, depth_digits);
  ImGui::Separator();
  draw_size_row(film.size, FilmSpec().size, 2, "In pixels. Players need both to be even.");
  label_pair("Rate, blur");
  slider("#Rate", film.frames_per_second, FilmSpec().frames_per_second,
         {10, 120, "%.5g fps", Taper::linear, 0, Bounds{0.1, 1000}}, "Frames a second: 30 and 60 are usual");
  second_half();
  slider("#Motion blur", film.shutter, 0, {0, 1, film.shutter > 0 ? "%.2f" : "No blur"},
         "Motion blur, over this share of each frame's time. 0.5 calms the sparkle of a zoom.");
  label_pair("Quality");
  slider("#Samples", film.samples, FilmSpec().samples, sample_range,
         "Anti-aliasing: the most samples that a pixel takes");
  second_half();
  combo("#Encoding", video.quality, std::array{"Low", "Medium", "High", "Best"},
        "The encoder's quality. A higher one makes a larger file.");
  text_row("Sound", video.sound, "The path of a sound file, or nothing");
  start_button(
      commands, film.kind == FilmKind::zoom ? length_text(video, depth_digits).c_str() : "Render video###Render video",
      [&] { exporter.video(video.name, film_of(session, bookmarks), {video.quality, typed_path(trim(video.sound))}); });
  Gui::name_item("Render video");
}

}  // namespace escapade::ui
