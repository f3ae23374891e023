#include "app/explorer/panels/overlays/timeline_panel.h"

#include <fmt/format.h>

#include "app/explorer/panels/number_field.h"
#include "render/io/native/scene_file.h"

namespace escapade::ui {
namespace {

/// Where times lie in the panel.
struct Ruler {
  float left;
  float right;
  float top;
  double span;

  [[nodiscard]] float x_of(double time) const {
    return std::round(std::lerp(left, right, static_cast<float>(time / span)));
  }
  [[nodiscard]] double time_at(float x) const { return span * (x - left) / (right - left); }
  [[nodiscard]] float foot() const { return top + em(1.5F); }
};

ImVec2 key_card_size() { return {std::round(em(5.6F)), std::round(em(3.5F))}; }

std::string clock_text(double seconds, int places) {
  const double minutes = std::floor(seconds / 60);
  return fmt::format("{:.0f}:{:0{}.{}f}", minutes, seconds - 60 * minutes, places == 0 ? 2 : 3 + places, places);
}

void draw_ticks(ImDrawList& list, const Ruler& ruler, double length) {
  constexpr std::array gaps{1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0, 18000.0};
  const double gap = *std::find_if(gaps.begin(), gaps.end() - 1,
                                   [&](double step) { return ruler.x_of(step) - ruler.left > em(3.5F); });
  list.AddRectFilled({ruler.left, ruler.foot() - em(0.15F)}, {ruler.right, ruler.foot()},
                     ImGui::GetColorU32(ImGuiCol_Separator));
  list.AddRectFilled({ruler.left, ruler.foot() - em(0.15F)}, {ruler.x_of(length), ruler.foot()},
                     ImGui::GetColorU32(ImGuiCol_SliderGrab));
  for (int tick = 0; tick * gap <= ruler.span; ++tick) {
    const float x = ruler.x_of(tick * gap);
    list.AddLine({x, ruler.top + em(0.2F)}, {x, ruler.foot()}, ImGui::GetColorU32(ImGuiCol_Separator));
    list.AddText({x + em(0.25F), ruler.top}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                 clock_text(tick * gap, 0).c_str());
  }
}

/// Its mark is round if the film rests there.
void draw_key(ImDrawList& list, const Ruler& ruler, const Key& key, const gl::Texture* picture, bool is_current) {
  const float x = ruler.x_of(key.time);
  const ImVec2 low{x - key_card_size().x / 2, ruler.foot() + em(0.6F)};
  const ImVec2 high{low.x + key_card_size().x, low.y + key_card_size().y};
  list.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_PopupBg), em(0.3F));
  if (picture != nullptr) list.AddImageRounded(to_gui(*picture), low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, em(0.3F));
  list.AddRect(low, high, is_current ? IM_COL32_WHITE : ImGui::GetColorU32(ImGuiCol_Separator), em(0.3F), 0,
               em(is_current ? 0.12F : 0.06F));
  list.AddCircleFilled({x, ruler.foot() - em(0.07F)}, em(0.36F),
                       ImGui::GetColorU32(is_current ? ImGuiCol_Text : ImGuiCol_CheckMark),
                       key.easing == Easing::smooth ? 16 : 4);
}

std::optional<std::size_t> key_under(const Storyboard& keys, const Ruler& ruler, ImVec2 place) {
  const auto distance = [&](const Key& key) { return std::abs(ruler.x_of(key.time) - place.x); };
  const auto nearest = std::ranges::min_element(keys, {}, distance);
  if (nearest == keys.end() || place.y < ruler.foot() || distance(*nearest) > key_card_size().x / 2)
    return std::nullopt;
  return static_cast<std::size_t>(nearest - keys.begin());
}

void draw_transport(Session& session, Commands& commands) {
  const Timeline& timeline = session.timeline;
  ImGui::BeginDisabled(timeline.keys().size() < 2);
  action_button(commands, timeline.is_playing() ? "Pause###film" : "Play###film", Action::play_film, em(3.6F),
                chosen_if(timeline.is_playing()));
  Gui::name_item("Play");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(7.4F));
  const std::string clock = clock_text(timeline.playhead(), 1) + " / " + clock_text(timeline.length(), 1);
  if (double time = timeline.playhead();
      slider("#Playhead", time, 0, {0, std::max(timeline.length(), 1.0), clock.c_str()}, "The playhead, in seconds"))
    commands.attempt([&] { session.seek(time); });
  ImGui::EndDisabled();
  ImGui::SameLine();
  action_button(commands, "Add key", Action::add_key, 0);
}

void draw_current_key(Session& session) {
  Timeline& timeline = session.timeline;
  const std::optional<std::size_t> current = timeline.current_key();
  const std::size_t index = current.value_or(0);
  const Key key = current ? timeline.keys()[index] : Key{};
  ImGui::BeginDisabled(!current);
  ImGui::SameLine(0, em(1));
  ImGui::SetNextItemWidth(em(4.2F));
  const NumberRange range{
      0, std::max(2 * timeline.length(), 20.0), current ? "%.2f s" : "", Taper::linear, 0, Bounds{0, longest_film}};
  if (double time = key.time; slider("#Key time", time, current ? timeline.usual_time(index) : 0, range,
                                     "When the film gets to this key. Later ones move along."))
    timeline.move(index, time, LaterKeys::follow);
  ImGui::SameLine();
  if (bool rests = current && key.easing == Easing::smooth;
      checkbox("Ease", rests, "Come to rest at this key, instead of passing at full speed"))
    timeline.set_easing(index, rests ? Easing::smooth : Easing::linear);
  ImGui::SameLine();
  if (button("Update", 0)) timeline.replace(index, session.controller.scene());
  tip("Put the present view in this key's place");
  ImGui::SameLine();
  if (button("Remove##key", 0)) timeline.remove(index);
  ImGui::EndDisabled();
}

void draw_film_buttons(Session& session, Commands& commands, Exporter& exporter) {
  ImGui::SameLine(0, em(1));
  ImGui::BeginDisabled(session.timeline.keys().empty());
  if (button("Video…", 0)) {
    session.exports.kind = ExportKind::video;
    session.exports.video.film.kind = FilmKind::keys;
    session.turn_to(Page::exporting);
  }
  ImGui::SameLine();
  if (button("Save", 0)) commands.attempt([&] { exporter.key_frames("film", session.timeline.keys()); });
  tip("As a file that opens here again, and that 'escapade video' renders");
  ImGui::SameLine();
  if (button("Clear", 0)) commands.attempt([&] { commands.replace_keys({}); });
  tip("Start a new film. This one is kept among the earlier ones.");
  ImGui::EndDisabled();
  ImGui::SameLine(std::max(ImGui::GetContentRegionMax().x - em(1.6F),
                           ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x + em(0.4F)));
  action_button(commands, "×##timeline", Action::timeline, em(1.6F));
}

}  // namespace

void TimelinePanel::draw_track(Session& session, Commands& commands, Thumbnails& thumbnails) {
  Timeline& timeline = session.timeline;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 room{std::max(ImGui::GetContentRegionAvail().x, em(8)),
                    std::max(ImGui::GetContentRegionAvail().y, 1.0F)};
  ImGui::InvisibleButton("track", room);
  Gui::name_item("track");
  tip("Click or drag the ruler to move the playhead. Drag a key to move it in time; with Shift, the later ones move "
      "too.");
  if (!Gui::is_dragging()) span_ = std::max(1.1 * timeline.length(), 10.0);
  const Ruler ruler{corner.x + key_card_size().x / 2, corner.x + room.x - key_card_size().x / 2, corner.y, span_};

  const double pointed = ruler.time_at(ImGui::GetMousePos().x);
  if (ImGui::IsItemActivated()) {
    held_key_ = key_under(timeline.keys(), ruler, ImGui::GetMousePos());
    grip_ = held_key_ ? pointed - timeline.keys()[*held_key_].time : 0;
    commands.attempt([&] { session.seek(held_key_ ? timeline.keys()[*held_key_].time : pointed); });
  } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3) &&
             ImGui::GetIO().MouseDelta.x != 0) {
    if (held_key_ && *held_key_ < timeline.keys().size()) {
      held_key_ = timeline.move(*held_key_, std::round(10 * (pointed - grip_)) / 10,
                                Gui::modifiers().shift ? LaterKeys::follow : LaterKeys::stay);
    } else {
      commands.attempt([&] { session.seek(pointed); });
    }
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_ticks(list, ruler, timeline.length());
  const Storyboard& keys = timeline.keys();
  for (std::size_t i = 0; i < keys.size(); ++i) {
    // There may be hundreds, and one that the next hides needs no picture.
    const bool is_hidden = i + 1 < keys.size() && ruler.x_of(keys[i + 1].time) - ruler.x_of(keys[i].time) < em(1);
    draw_key(list, ruler, keys[i],
             is_hidden ? nullptr : thumbnails.find(meaning_of(keys[i].scene), keys[i].scene, em(6)),
             timeline.current_key() == i);
    Gui::name_place(fmt::format("key {}", i + 1), {ruler.x_of(keys[i].time), ruler.foot() + em(2)});
  }
  if (thumbnails.is_busy()) Gui::wake_within(Seconds(0.02));
  if (keys.size() < 2)
    list.AddText({ruler.left + em(4), ruler.foot() + em(1.8F)}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                 "Go to a view, or change c or the colours, and press K.");
  const float x = ruler.x_of(timeline.playhead());
  list.AddLine({x, ruler.top}, {x, timeline.current_key() ? ruler.foot() - em(0.4F) : corner.y + room.y}, amber,
               em(0.11F));
  list.AddTriangleFilled({x - em(0.35F), ruler.top}, {x + em(0.4F), ruler.top}, {x, ruler.top + em(0.5F)}, amber);
}

void TimelinePanel::draw(Session& session, Commands& commands, Thumbnails& thumbnails, Exporter& exporter) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float height = std::floor(em(Gui::timeline_ems));
  begin_dock("timeline", {dock_width(), screen.y - status_height() - height}, {screen.x - dock_width(), height});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.25F), em(0.4F)});
  draw_transport(session, commands);
  draw_current_key(session);
  draw_film_buttons(session, commands, exporter);
  ImGui::PopStyleVar();
  draw_track(session, commands, thumbnails);
  ImGui::End();
}

}  // namespace escapade::ui
