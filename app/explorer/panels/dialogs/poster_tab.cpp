#include <fmt/format.h>

#include "app/explorer/panels/dialogs/poster_tab.h"
#include "app/explorer/panels/widgets.h"
#include "render/io/images/jpeg.h"
#include "render/io/text/names.h"
#include "render/io/text/paper.h"

namespace escapade::ui {
namespace {

constexpr std::array<double, 4> resolutions{150, 300, 360, 600};
constexpr int other_paper = paper_names.size() + 1;

/// Dims what a poster of this many view heights leaves out.
void draw_crop(const Pane& pane, Complex<double> extent) {
  const ImVec2 low = to_gui(pane.surface.cursor_at({-extent.re / 2, extent.im / 2}));
  const ImVec2 high = to_gui(pane.surface.cursor_at({extent.re / 2, -extent.im / 2}));
  const ImVec2 first = to_gui(pane.top_left());
  const ImVec2 last = to_gui(pane.bottom_right());
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  constexpr ImU32 veil = IM_COL32(12, 13, 18, 200);
  list.PushClipRect(first, last);
  list.AddRectFilled(first, {last.x, low.y}, veil);
  list.AddRectFilled({first.x, high.y}, last, veil);
  list.AddRectFilled({first.x, low.y}, {std::max(low.x, first.x), high.y}, veil);
  list.AddRectFilled({std::min(high.x, last.x), low.y}, {last.x, high.y}, veil);
  list.AddRect(low, high, IM_COL32_WHITE);
  list.PopClipRect();
}

void draw_format_choice(std::string& name) {
  label("Format");
  const float width = share_of_row(2);
  for (const bool is_jpeg : {false, true}) {
    if (is_jpeg) ImGui::SameLine();
    if (button(is_jpeg ? "JPEG" : "PNG", width, chosen_if(is_jpeg_name(name) == is_jpeg)))
      name = std::filesystem::path(name).replace_extension(is_jpeg ? ".jpg" : ".png").string();
    tip("Either has the scene inside. A JPEG is much smaller, and is what most print shops take.");
  }
}

}  // namespace

Size PosterTab::size() const {
  if (!is_on_paper()) return parse_size(pixel_size_);
  const Paper paper = parse_paper(paper_ == other_paper ? other_paper_ : paper_names.at(paper_ - 1));
  return (is_portrait_ ? paper.upright() : paper.sideways()).pixels(resolutions.at(resolution_));
}

void PosterTab::draw_pixel_size(const Session& session) {
  const Size window = session.request().size;
  const auto times = [window](int factor) {
    return fmt::format("{}x{}", window.width * factor, window.height * factor);
  };
  if (pixel_size_.empty() && !Gui::is_typing()) pixel_size_ = times(4);
  text_row("Size", pixel_size_, "Up to 65536 a side. The poster shows the same height of the plane as the window.");
  label("Window");
  const float width = share_of_row(5);
  for (const int factor : {1, 2, 4, 8, 16}) {
    if (factor > 1) ImGui::SameLine();
    if (button(fmt::format("×{}", factor).c_str(), width, chosen_if(pixel_size_ == times(factor))))
      pixel_size_ = times(factor);
    tip("A multiple of the window's size, framed as a screenshot is");
  }
}

void PosterTab::draw_paper_size() {
  combo("DPI", resolution_, std::array{"150", "300", "360", "600"},
        "Dots an inch, which the file stores. Most prints want 300.");
  if (paper_ == other_paper) text_row("Size", other_paper_, "In mm, cm or in");
  label("");
  checkbox("Portrait", is_portrait_, "Stand the paper upright");
}

void PosterTab::draw(Session& session, Commands& commands, Exporter& exporter) {
  std::vector<const char*> papers{"None: by pixels"};
  papers.insert(papers.end(), paper_names.begin(), paper_names.end());
  papers.push_back("Another size");
  text_row("Name", name_, output_name_help);
  draw_format_choice(name_);
  slider("Samples", samples_, sample_range, "Anti-aliasing");
  combo("Paper", paper_, papers, "The picture shows what the poster will");
  const float rows_end = ImGui::GetCursorPosY() + 3 * ImGui::GetFrameHeightWithSpacing();
  is_on_paper() ? draw_paper_size() : draw_pixel_size(session);
  ImGui::SetCursorPosY(rows_end);
  ImGui::BeginDisabled(is_jpeg_name(name_));
  checkbox("16 bits a channel", has_deep_colour_, "For further editing; the file is much larger");
  ImGui::EndDisabled();

  // A poster on paper is the largest that fits what is on screen.
  const auto height_of = [&](Size pixels) {
    return is_on_paper() ? std::min(2 * session.controller.pane().half_width() * pixels.height / pixels.width, 1.0) : 1;
  };
  start_button(session, commands, "Save poster", [&] {
    const StillSpec spec{size(), static_cast<int>(samples_),
                         has_deep_colour_ && !is_jpeg_name(name_) ? BitDepth::sixteen : BitDepth::eight};
    Scene scene = session.as_seen();
    if (height_of(spec.size) < 1) scene.view = scene.view.zoomed(-std::log2(height_of(spec.size)));
    exporter.poster(name_, scene, spec, is_on_paper() ? std::optional(resolutions.at(resolution_)) : std::nullopt);
  });
  try {
    const Size pixels = size();
    draw_crop(session.controller.pane(),
              scaled(Complex<double>{1.0 * pixels.width / pixels.height, 1}, height_of(pixels)));
    note(fmt::format("{} × {} pixels\nDrag and zoom to frame it.", pixels.width, pixels.height));
  } catch (const InputError& error) {
    note(error.what());
  }
}

}  // namespace escapade::ui
