// The references that are kept on disk.
#include <random>

#include "render/io/text/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/nested.h"
#include "tests/support/typed_scenes.h"

namespace escapade::testing {
namespace {

class StoredReferences : public ::testing::Test {
 protected:
  static constexpr Size size{48, 27};

  /// As a new run of the program would.
  Counts render(const Scene& scene) {
    references = std::make_shared<ReferenceCache>(MemoryBudget::automatic, Shortcuts{.plain_points = 4096}, site);
    store().set_limit(limit);
    return render_counts(*cpu, scene, size, {.references = references});
  }

  bool is_read_back(const Scene& scene) { return render(scene).stats.reference_source == ReferenceSource::disk; }
  [[nodiscard]] ReferenceStore& store() const { return references->store(); }
  [[nodiscard]] std::filesystem::path only_entry() const { return site.folder / names_in(site.folder).at(0); }

  std::unique_ptr<Backend> cpu = make_cpu_backend();
  TempFolder folder;
  ReferenceStore::Site site{folder / "references", "this build", Seconds(0)};
  std::uintmax_t limit = 1 << 30;
  std::shared_ptr<ReferenceCache> references;
};

Scene view_near_i(std::string_view zoom) { return mandelbrot(point("0", "1"), zoom, 1000); }

Scene typed_view_near_i() {
  return typed_scene("z^2 + c + 1e-60 z^3",
                     {{"set", "mandelbrot"}, {"re", "0"}, {"im", "1"}, {"zoom", "1e30"}, {"iterations", "500"}});
}

TEST_F(StoredReferences, GiveTheVerySamePicture) {
  const Scene jumping = within(minibrot_near_i("1e52"), {-0.75, 0.01}, 3e4, 500);
  for (const Scene& scene : {plain_preset("deep-5e113"), plain_preset("flake-julia"), plain_preset("rigging-1e55"),
                             jumping, typed_view_near_i()}) {
    const Counts first = render(scene);
    EXPECT_EQ(first.stats.reference_source, ReferenceSource::computed) << write_scene(scene);
    const Counts second = render(scene);
    EXPECT_EQ(second.stats.reference_source, ReferenceSource::disk) << write_scene(scene);
    EXPECT_EQ(first.values, second.values) << write_scene(scene);
    EXPECT_TRUE(store().take_complaints().empty());
  }
}

TEST_F(StoredReferences, AnOrbitGoesOnFromWhereItWasStored) {
  const Minibrot minibrot = minibrot_near_i("1e52");
  const Scene whole = within(minibrot, {-0.75, 0.01}, 3e4, 500);
  render(within(minibrot, {-0.75, 0.01}, 3e4, 100));
  const Counts counts = render(whole);
  EXPECT_EQ(counts.stats.reference_source, ReferenceSource::disk);
  const Score result = score(sample_truth(whole, size, 40, Rule::long_orbit), counts);
  EXPECT_TRUE(result.passes()) << result;
}

TEST_F(StoredReferences, ServeOnlyTheViewsThatTheyFit) {
  const Scene scene = view_near_i("1e40");
  render(scene);
  Scene near = scene;
  near.view.centre = scene.view.point_at({0.3, 0.1});
  EXPECT_TRUE(is_read_back(near));
  Scene far = scene;
  far.view.centre = scene.view.point_at({1000, 0});
  Scene other_bailout = scene;
  other_bailout.bailout = 3;
  Scene other_power = scene;
  other_power.formula = Formula(3, 0);
  for (const Scene& other : {far, other_bailout, other_power, view_near_i("1e45"), view_near_i("1e20")})
    EXPECT_FALSE(is_read_back(other)) << write_scene(other);
}

TEST_F(StoredReferences, ADamagedOneIsOnlyBuiltAgain) {
  std::mt19937 random(5);
  for (const Scene& scene : {view_near_i("1e40"), typed_view_near_i()}) {
    const Counts right = render(scene);
    for (int trial = 0; trial < 20; ++trial) {
      std::string bytes = read_file(only_entry());
      const std::size_t place = random() % (trial < 10 ? 300 : bytes.size());
      if (trial % 3 == 0) {
        bytes.resize(place);
      } else {
        bytes[place] = static_cast<char>(bytes[place] ^ 1 << random() % 8);
      }
      write_file(only_entry(), bytes);
      const Counts again = render(scene);
      EXPECT_EQ(again.stats.reference_source, ReferenceSource::computed) << place;
      EXPECT_EQ(again.values, right.values) << place;
      EXPECT_TRUE(mentions(store().take_complaints().at(0), "damaged"));
    }
    store().empty();
  }
}

TEST_F(StoredReferences, OneOfAnotherBuildIsReplaced) {
  render(view_near_i("1e40"));
  site.maker = "the next build";
  EXPECT_FALSE(is_read_back(view_near_i("1e40")));
  EXPECT_TRUE(mentions(store().take_complaints().at(0), "another version"));
  EXPECT_TRUE(is_read_back(view_near_i("1e40")));
}

TEST_F(StoredReferences, TheLongestUnusedMakesRoom) {
  render(view_near_i("1e100"));
  limit = store().contents().bytes * 3;
  const std::filesystem::path oldest = only_entry();
  std::filesystem::last_write_time(oldest, std::filesystem::last_write_time(oldest) - std::chrono::hours(1));
  render(view_near_i("1e110"));
  render(view_near_i("1e120"));
  EXPECT_LE(store().contents().bytes, limit);
  EXPECT_EQ(store().contents().entries, 2);
  EXPECT_FALSE(std::filesystem::exists(oldest));
}

TEST_F(StoredReferences, NoneIsKeptThatIsQuickOrTooLargeOrUnwanted) {
  const Scene scene = view_near_i("1e40");
  limit = 100;
  render(scene);
  EXPECT_TRUE(mentions(store().take_complaints().at(0), "larger than the whole cache"));
  limit = 0;
  render(scene);
  limit = 1 << 30;
  site.least_time = Seconds(1000);
  render(scene);
  EXPECT_TRUE(names_in(site.folder).empty());
}

TEST_F(StoredReferences, AFolderThatCannotBeWrittenCostsOnlyAComplaint) {
  write_file(site.folder, "in the way");
  EXPECT_EQ(render(view_near_i("1e40")).values.size(), size.area());
  EXPECT_TRUE(mentions(store().take_complaints().at(0), "not kept in the cache"));
}

}  // namespace
}  // namespace escapade::testing
