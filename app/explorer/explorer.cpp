#include "app/explorer/explorer.h"

#include <fmt/format.h>
#include "app/explorer/panels/dialogs/gallery.h"
#include "app/explorer/panels/dialogs/help.h"
#include "app/explorer/panels/dialogs/open_dialogs.h"
#include "app/explorer/panels/dialogs/quit_dialog.h"
#include "app/explorer/panels/overlays/messages.h"
#include "app/explorer/panels/overlays/status_line.h"
#include "app/explorer/panels/overlays/toolbar.h"
#include "app/explorer/panels/sidebar/sidebar.h"

#include "app/explorer/panels/dialogs/settings_dialog.h"
#include "render/io/native/film_file.h"
#include "render/io/native/library.h"
#include "render/io/native/scene_file.h"
#include "render/platform/program.h"
#include "render/platform/system.h"

namespace escapade {
namespace {

constexpr Seconds inset_budget{0.001};
/// ImGui needs a few frames to settle after input, and its tooltips come a little later still.
constexpr Seconds afterglow{0.6};
constexpr Seconds longest_tick{0.1};

std::optional<StateStore> make_store(const Launch& launch, const Folders& folders, Notices& notices) {
  if (!launch.keeps_state) return std::nullopt;
  return std::optional<StateStore>(std::in_place, folders, notices);
}

}  // namespace

Explorer::Start Explorer::prepare(const Launch& launch, const Surroundings& surroundings) {
  const StoredState stored = store_ ? store_->load() : StoredState{Place(default_scene()), {}};
  Start start{.state = stored, .stored_settings = stored.settings, .folders = surroundings.folders};
  Settings& settings = start.state.settings;
  settings.window = launch.size.value_or(settings.window);
  settings.samples = launch.samples.value_or(settings.samples);
  settings.reference_mebibytes = launch.reference_mebibytes.value_or(settings.reference_mebibytes);
  settings.cache_mebibytes = launch.cache_mebibytes.value_or(settings.cache_mebibytes);
  settings.ui_scale = launch.ui_scale.value_or(settings.ui_scale);
  start.folders.pictures = launch.screenshot_folder.value_or(start.folders.pictures);

  // A place on the command line means the same as it does to `render`, whatever was open last.
  const bool is_given = launch.start == Launch::Start::given_place;
  try {
    if (is_film_file(launch.file)) {
      open_film(launch.file);
      start.undecided_file = launch.file;
      return start;
    }
    OpenContext context =
        is_given ? plain_context() : OpenContext{.base = stored.place.scene, .origins = Origins::all(Origin::input)};
    context.size = settings.window.empty() ? Size{1280, 800} : settings.window;
    const Document document = launch.open(context);
    if (store_ && store_->has_last_view() && document.scene != stored.place.scene) {
      store_->preserve_last_view();
      start.last_place = stored.place;
    }
    if (is_given) start.state.place = Place(document.scene);
    start.state.place.scene = document.scene;
    start.lesson = document.lesson;
    post_remarks(document, notices_);
  } catch (const ChoiceNeeded&) {
    start.undecided_file = launch.file;
  }
  return start;
}

Explorer::Explorer(const Launch& launch, const Surroundings& surroundings)
    : notices_(surroundings.say),
      store_(make_store(launch, surroundings.folders, notices_)),
      start_(prepare(launch, surroundings)),
      window_(start_.state.settings.window.empty() ? std::nullopt : std::optional(start_.state.settings.window),
              launch.size ? Sizing::exact : Sizing::within_screen),
      gui_(window_),
      canvas_(launch.backend, launch.options, surroundings.gpu, Window::wake),
      second_canvas_(launch.backend == BackendChoice::cpu ? BackendChoice::cpu : BackendChoice::automatic,
                     launch.options, surroundings.gpu, Window::wake),
      space_(window_, notices_, canvas_, second_canvas_, start_.state, start_.folders, launch.options) {
  if (start_.last_place) space_.controller.remember(*start_.last_place);
  if (space_.settings.is_maximised && !launch.size) window_.maximise();
  space_.shows_panels = launch.shows_panels;
  // Without the panels, nothing would tell why a place that was asked for gets half the window.
  if (!launch.shows_panels) space_.settings.side_by_side = start_.state.settings.side_by_side = false;
  if (start_.lesson) space_.teach(*start_.lesson);
  arrange();
  space_.formula_path = launch.formula_path;
  if (start_.undecided_file) space_.open_path(*start_.undecided_file);
  // The status line goes on saying so, and a machine without a card need not be warned at every start.
  reported_.fallback = canvas_.fallback_reason();
  if (!reported_.fallback.empty() && has_nvidia_card()) surroundings.say("using the CPU: " + reported_.fallback);
  for (const std::string& reason : canvas_.backend().passed_over) notices_.post(Severity::warning, reason);
}

StoredState Explorer::state_to_store() const {
  StoredState state{space_.controller.place(), space_.settings, space_.timeline.keys()};
  if (!window_.surface().empty()) {
    state.settings.window = window_.windowed_size();
    state.settings.is_maximised = window_.is_maximised();
  }
  // What a flag set, and the user has not changed since, holds for this run only.
  const auto unless_flag = [&](auto Settings::* member) {
    if (state.settings.*member == start_.state.settings.*member)
      state.settings.*member = start_.stored_settings.*member;
  };
  unless_flag(&Settings::samples);
  unless_flag(&Settings::side_by_side);
  unless_flag(&Settings::ui_scale);
  unless_flag(&Settings::reference_mebibytes);
  unless_flag(&Settings::cache_mebibytes);
  return state;
}

void Explorer::apply_settings() {
  const Settings& settings = space_.settings;
  if (Gui::is_dragging()) return;
  ReferenceCache& references = *space_.compute.options.references;
  references.store().set_limit(static_cast<std::uintmax_t>(settings.cache_mebibytes) << 20);
  const std::size_t budget_before = references.budget().limit();
  references.budget().set_limit(static_cast<std::size_t>(settings.reference_mebibytes) << 20);
  const std::size_t jobs = space_.jobs.running().size();
  // A picture that lacked memory may have it now.
  if (std::exchange(jobs_running_, jobs) > jobs || references.budget().limit() > budget_before) {
    canvas_.retry();
    second_canvas_.retry();
  }
}

void Explorer::draw_panels() {
  Session& session = space_;
  Commands& commands = space_;
  overlay_.draw(session);
  const std::optional<Request> inset = ui::inset_request(session);
  shows_second_ = inset || session.controller.layout().is_split();
  // The inset of a deep view has orbits of its own, which must not hold up the first picture.
  if (inset && !session.status().awaits_first_picture()) second_canvas_.refresh(*inset, {}, inset_budget);
  if (session.shows_panels) {
    sidebar_.draw(session, commands, {second_canvas_, canvas_.route()});
    ui::draw_toolbar(session, commands);
    ui::draw_status_line(session, canvas_, frame_time_);
    hint_.draw(session);
    waiting_panel_.draw(session, space_.thumbnails);
    if (session.shows_timeline) timeline_panel_.draw(session, commands, space_.thumbnails, space_.exporter);
  }
  advice_.draw(session, commands, space_.compute);
  switch (session.dialog) {
    case Dialog::help: ui::draw_help(session); break;
    case Dialog::gallery:
      ui::draw_gallery(session, commands, space_.thumbnails, space_.bookmarks, space_.screenshots);
      break;
    case Dialog::formulas: formula_dialog_.draw(session, commands, space_.thumbnails); break;
    case Dialog::settings: ui::draw_settings(session, commands, *space_.compute.options.references); break;
    case Dialog::open_path: ui::draw_open_path(session, commands); break;
    case Dialog::entries: ui::draw_entries(session, commands, space_.thumbnails, space_.browser); break;
    case Dialog::quitting: ui::draw_quit(session, space_.jobs); break;
    case Dialog::none: break;
  }
  for (const std::string& complaint : gui_.take_complaints()) notices_.post(Severity::failure, complaint);
  if (const std::string remark = session.controller.take_remark(); !remark.empty())
    notices_.post(Severity::news, remark);
  ui::draw_messages(notices_, space_.jobs);
}

void Explorer::report_trouble() {
  const auto is_news = [](std::string& reported, const std::string& text) {
    return std::exchange(reported, text) != text && !text.empty();
  };
  const auto fallback_text = [](const Canvas& canvas) {
    return canvas.route() == Route::copy ? fmt::format("copying frames through the host: {}; {}",
                                                       canvas.fallback_reason(), hybrid_graphics_hint())
                                         : "carrying on with the CPU: " + canvas.fallback_reason();
  };
  if (is_news(reported_.fallback, canvas_.fallback_reason())) notices_.post(Severity::warning, fallback_text(canvas_));
  if (is_news(reported_.failure, space_.status().failure)) notices_.post(Severity::failure, reported_.failure);
  for (const std::string& complaint : space_.compute.options.references->store().take_complaints())
    notices_.post(Severity::warning, complaint);
  // What has made both pictures fall back is said once.
  if (is_news(reported_.inset_fallback, second_canvas_.fallback_reason()) && second_canvas_.route() != canvas_.route())
    notices_.post(Severity::warning, "the inset is " + fallback_text(second_canvas_));
  if (is_news(reported_.inset_failure, second_canvas_.picture().status.failure) &&
      reported_.inset_failure != reported_.failure)
    notices_.post(Severity::failure, "in the inset, " + reported_.inset_failure);
}

void Explorer::draw(const std::vector<InputEvent>& events) {
  const Stopwatch clock;
  // Time spent asleep is not time that an animation has run.
  const Seconds elapsed =
      std::min(std::exchange(since_frame_, {}).elapsed(), was_animating_ ? longest_tick : Seconds(1.0 / 60));
  const Surface surface = window_.surface();
  arrange();
  if (!events.empty()) since_input_ = {};
  notices_.guard([&] {
    for (const InputEvent& event : events) route(event, space_);
  });
  if (const auto path = space_.file_chooser.poll()) space_.open_path(*path);
  if (const auto path = space_.folder_chooser.poll()) space_.exporter.set_folder(*path);
  if (const auto path = space_.image_chooser.poll()) space_.use_image(*path);
  if (window_.take_close_request()) space_.quit();
  // The user must get to see why a file was not saved.
  if (!space_.jobs.collect() && space_.dialog == Dialog::quitting) space_.dialog = Dialog::none;
  if (space_.dialog != Dialog::quitting) space_.leaving = Leaving::no;
  space_.thumbnails.collect(notices_);
  notices_.expire();
  apply_settings();
  notices_.guard([&] { space_.morph_finder.serve(space_); });
  notices_.guard([&] { space_.tick(elapsed); });
  if (!surface.empty()) {
    arrange();
    const Request request = space_.request();
    refresh_pictures();
    draw_pictures();
    report_trouble();
    gui_.begin_frame(gui_scale(), surface, events);
    draw_panels();
    gui_.draw();
    const bool can_wait = is_rendering() && !space_.is_animating() && space_.leaving == Leaving::no;
    if (!can_wait && std::exchange(space_.wants_overlaid_screenshot, false))
      notices_.guard([this] { save_overlaid_screenshot(); });
    if (is_rendering() || request != space_.request()) {
      since_input_ = {};
      frame_time_ = clock.elapsed();
    }
  }
  was_animating_ = space_.is_animating();
  must_store_ = store_ && store_->keep(state_to_store());
}

std::optional<Seconds> Explorer::patience() {
  const bool visible = !window_.surface().empty();
  const auto wants = [visible](const Canvas& canvas, bool resting) {
    return visible && canvas.needs_frames() && (canvas.picture().status.stage == Stage::resting) == resting;
  };
  if ((visible && gui_.has_input_left()) || wants(canvas_, false) || (shows_second_ && wants(second_canvas_, false)))
    return Seconds{};
  if (space_.is_animating() || wants(canvas_, true) || (shows_second_ && wants(second_canvas_, true))) {
    // Where the swap does not wait for the monitor, this keeps the loop from starving the renderer.
    return Seconds(canvas_.route() == Route::cpu ? 0.012 : 0.004) - since_frame_.elapsed();
  }
  if (since_input_.elapsed() < afterglow / 6) return Seconds(0.02);
  const bool is_waiting = since_input_.elapsed() < afterglow || !space_.jobs.running().empty() || must_store_ ||
                          space_.morph_finder.is_busy() || space_.file_chooser.is_open() ||
                          space_.folder_chooser.is_open() || space_.image_chooser.is_open();
  const std::optional<Seconds> wanted = visible ? gui_.wanted_wake() : std::nullopt;
  return is_waiting ? std::min(wanted.value_or(Seconds(1)), Seconds(0.1)) : wanted;
}

bool Explorer::has_ended() const { return space_.leaving != Leaving::no && !space_.jobs.is_saving(); }

void Explorer::run() {
  window_.on_repaint([this] {
    draw({});
    window_.present();
  });
  for (std::optional<Seconds> wait = Seconds{}; !has_ended(); wait = patience()) {
    draw(window_.wait(wait));
    window_.present();
  }
  if (store_) store_->flush(state_to_store());
}

}  // namespace escapade
