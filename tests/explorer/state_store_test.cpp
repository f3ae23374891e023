// What the window keeps by itself survives other windows and other versions.
#include "app/explorer/services/state_store.h"

#include "render/io/native/film_file.h"
#include "render/io/native/scene_file.h"
#include "render/io/text/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/scenes.h"

namespace escapade::testing {
namespace {

class StoredStates : public ::testing::Test {
 protected:
  StoredStates() {
    make_folder(folders.config);
    make_folder(folders.state);
  }

  /// The only file in a folder of copies.
  [[nodiscard]] std::string copy_in(const char* name) const {
    const std::vector<std::string> names = names_in(folders.data / name);
    return names.size() == 1 ? read_file(folders.data / name / names[0]) : "";
  }

  TempFolder folder;
  Folders folders{folder / "config", folder / "state", folder / "data", folder / "pictures"};
  std::string said;
  Notices notices{[this](const std::string& line) { said += line; }};
};

TEST_F(StoredStates, TwoWindowsKeepEachOthersSettingsAndKeyFrames) {
  StateStore first(folders, notices);
  StateStore second(folders, notices);
  StoredState one = first.load();
  StoredState other = second.load();
  one.settings.samples = 7;
  one.keys.push_back({named_preset("rabbit").scene});
  first.flush(one);
  other.settings.fly = false;
  second.flush(other);
  const StoredState both = StateStore(folders, notices).load();
  EXPECT_EQ(std::tie(both.settings.samples, both.settings.fly, both.keys), std::tuple(7, false, one.keys));

  other.keys.push_back({named_preset("seahorse").scene});
  second.flush(other);
  EXPECT_EQ(read_film(copy_in("films")), one.keys);
}

TEST_F(StoredStates, WhatANewerVersionStoredIsKept) {
  const std::string strip = "film = 1\n[[key]]\ntime = 0\nzoom = 4\nfog = 0.5\n";
  write_file(folders.config / "settings.toml", "format = 1\nsamples = 9\npath = \"spiral\"\nglow = true\n");
  write_file(folders.state / "strip.film", strip);
  write_file(folders.state / "last.escapade", "format = 99\n");
  StateStore store(folders, notices);
  StoredState state = store.load();
  EXPECT_EQ(std::pair(state.settings.samples, state.keys.size()), std::pair(9, std::size_t{1}));
  EXPECT_TRUE(mentions(said, "spiral"));
  EXPECT_TRUE(mentions(said, "newer Escapade"));

  state.settings.samples = 2;
  state.keys.clear();
  state.place = Place(named_preset("rabbit").scene);
  store.flush(state);
  EXPECT_EQ(read_file(folders.config / "settings.toml"), "format = 1\nsamples = 2\npath = \"spiral\"\nglow = true\n");
  EXPECT_EQ(copy_in("films"), strip);
  EXPECT_EQ(copy_in("views"), "format = 99\n");
}

TEST_F(StoredStates, AViewFromTheCommandLineDoesNotEndTheLastOne) {
  write_file(folders.state / "last.escapade", write_scene(named_preset("flake").scene));
  StateStore store(folders, notices);
  StoredState state = store.load();
  store.preserve_last_view();
  state.place = Place(default_scene());
  store.flush(state);
  EXPECT_EQ(read_scene(copy_in("views")).scene, named_preset("flake").scene);
}

TEST_F(StoredStates, TheLongestStripIsReadBack) {
  Scene scene = default_scene();
  scene.look.palette = even_palette("long", std::vector<Colour>(400));
  StateStore store(folders, notices);
  StoredState state = store.load();
  for (int i = 0; i < 500; ++i) state.keys.push_back({scene, 1.0 * i});
  store.flush(state);
  EXPECT_EQ(StateStore(folders, notices).load().keys, state.keys);
  EXPECT_EQ(said, "");
}

}  // namespace
}  // namespace escapade::testing
