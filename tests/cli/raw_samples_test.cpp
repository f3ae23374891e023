// EXR files, colouring them again, strips, and motion blur. Files are read here by the library alone.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfIntAttribute.h>
#include <ImfOutputFile.h>
#include <ImfStringAttribute.h>

#include <fmt/format.h>
#include <complex>
#include <numbers>

#include "app/export/strips.h"
#include "tests/cli/cli.h"
#include "tests/support/oracle.h"

namespace escapade::testing {
namespace {

constexpr Size exr_size{96, 64};

class ExrFile {
 public:
  explicit ExrFile(const std::filesystem::path& path) : file_(path.string().c_str()) {}

  [[nodiscard]] const Imf::Header& header() const { return file_.header(); }

  template <class T>
  std::vector<T> channel(const char* name) {
    EXPECT_NE(header().channels().findChannel(name), nullptr) << name;
    const Imath::Box2i box = header().dataWindow();
    std::vector<T> values(Size{box.max.x + 1, box.max.y + 1}.area());
    Imf::FrameBuffer buffer;
    buffer.insert(name, Imf::Slice::Make(std::is_integral_v<T> ? Imf::UINT : Imf::FLOAT, values.data(), box));
    file_.setFrameBuffer(buffer);
    file_.readPixels(0, box.max.y);
    return values;
  }

 private:
  Imf::InputFile file_;
};

class RawSamples : public Cli {
 protected:
  static Words place() { return {"--centre=-0.16+1.035i", "--zoom", "60", "--iterations", "500", "--size", "96x64"}; }

  void render(const Words& words) { ASSERT_EQ(run(Words{"render", "--backend", "cpu"} + words), 0) << errors; }

  Image picture(const Words& words) {
    render(words + Words{"-o", folder / "out.png"});
    return read_png(folder / "out.png");
  }
};

TEST_F(RawSamples, AnExrHasTheChannelsThatThePeersUse) {
  render(place() + Words{"-o", folder / "a.exr"});
  const Scene scene = info(place());
  ExrFile file(folder / "a.exr");
  EXPECT_EQ(file.header().typedAttribute<Imf::IntAttribute>("Iterations").value(), 500);
  EXPECT_EQ(file.header().typedAttribute<Imf::IntAttribute>("IterationsBias").value(), 1024);
  const auto counts = file.channel<std::uint32_t>("N");
  const auto fractions = file.channel<float>("NF");
  const auto phases = file.channel<float>("T");
  const auto right = file.channel<float>("DEX");
  const auto up = file.channel<float>("DEY");
  const auto red = file.channel<float>("R");
  const Image image = picture(place());
  int outside = 0;
  for (int i = 0; i < exr_size.width * exr_size.height; i += 41) {
    const int x = i % exr_size.width;
    const int y = i / exr_size.width;
    EXPECT_NEAR(255 * encode_srgb(red[i]), image.at(x, y).red, 1.5);
    const auto orbit = true_orbit(scene, exr_size, x, y);
    if (counts[i] == UINT32_MAX) {
      EXPECT_TRUE(orbit.empty() && phases[i] == 0 && right[i] == 0);
    }
    if (std::hypot(right[i], up[i]) < 1) continue;
    ++outside;
    ASSERT_EQ(counts[i], orbit.size() + 1024);
    EXPECT_NEAR(fractions[i], 1 - std::log2(std::log(std::abs(orbit.back())) / std::log(256)), 0.01);
    EXPECT_NEAR(std::remainder(phases[i] - std::arg(orbit.back()) / (2 * std::numbers::pi), 1), 0, 0.01);
    EXPECT_LE(true_count(scene, exr_size, x + 0.3 * right[i], y - 0.3 * up[i]), std::ssize(orbit));
  }
  EXPECT_GT(outside, 50);
}

TEST_F(RawSamples, ALimitPastThirtyTwoBitsTakesTwoWords) {
  render({"--centre=-0.2", "--zoom", "4", "--size", "8x2", "--iterations", "5e9", "-o", folder / "a.exr"});
  ExrFile file(folder / "a.exr");
  EXPECT_EQ(file.header().typedAttribute<Imf::StringAttribute>("Iterations").value(), "5000000000");
  const auto low = file.channel<std::uint32_t>("N0");
  const auto high = file.channel<std::uint32_t>("N1");
  EXPECT_EQ(std::pair(low[3], high[3]), std::pair(UINT32_MAX, UINT32_MAX));
  EXPECT_TRUE(low[7] > 1024 && low[7] < 1040 && high[7] == 0);
  EXPECT_EQ(picture({folder / "a.exr"}).at(3, 0), Colour{});
}

TEST_F(RawSamples, ColouringAgainGivesThePictureOfThatLookWithoutIterating) {
  for (const auto& [stored, wanted] :
       {std::pair("smooth", "satin"), {"smooth", "rays"}, {"gold-leaf", "gold-leaf"}, {"blossom", "blossom"}}) {
    render(place() + Words{"--look", stored, "-o", folder / "a.exr"});
    const Image again = picture({folder / "a.exr", "--look", wanted, "--stats"});
    EXPECT_TRUE(mentions(output, R"("arithmetic": "none")"));
    EXPECT_LT(mean_difference(picture(place() + Words{"--look", wanted}), again), 0.1) << wanted;
  }
  render({folder / "a.exr", "--look", "rays", "--size", "48x32", "-o", folder / "b.exr"});
  EXPECT_EQ(picture({folder / "b.exr"}).size, (Size{48, 32}));
  const Image whole = picture({folder / "a.exr", "--size", "48x32"});
  EXPECT_TRUE(std::ranges::equal(picture({folder / "a.exr", "--size", "48x32", "--rows", "30:"}).rgb,
                                 std::span(whole.rgb).last(std::size_t{2} * 48 * 3)));
  render({folder / "a.exr", "--zoom", "70", "--stats"});
  EXPECT_FALSE(mentions(output, "none"));
}

TEST_F(RawSamples, WhatCannotBeColouredIsRefusedByName) {
  render(place() + Words{"-o", folder / "a.exr"});
  const std::string whole = read_file(folder / "a.exr");
  write_file(folder / "cut.exr", whole.substr(0, whole.size() / 2));
  write_file(folder / "head.exr", whole.substr(0, 100));
  write_file(folder / "text.exr", "zoom = 3");
  for (const auto& [words, cause] :
       std::vector<std::pair<Words, const char*>>{{{folder / "a.exr", "--look", "silk"}, "lacks stripes"},
                                                  {{folder / "a.exr", "--inside-layers", "period"}, "cycles inside"},
                                                  {{folder / "a.exr", "--size", "50x30"}, "96x64"},
                                                  {{folder / "a.exr", "--samples", "4"}, "--size"},
                                                  {{folder / "cut.exr"}, "damaged"},
                                                  {{folder / "head.exr"}, "damaged"},
                                                  {{folder / "text.exr"}, "not an EXR"}}) {
    EXPECT_EQ(run(Words{"render", "-o", folder / "no.png"} + words), 2);
    EXPECT_TRUE(mentions(errors, cause));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "no.png"));
}

TEST_F(RawSamples, ThePeersFilesAreColouredToo) {
  const Words look{"--cycle-length", "7", "--palette", "ember"};
  const Image expected = picture(place() + look);
  render(place() + Words{"-o", folder / "own.exr"});
  ASSERT_EQ(run(Words{"convert", "-o", folder / "a.f3.toml"} + place()), 0);
  ExrFile own(folder / "own.exr");
  for (const auto& [keyword, shortfall] : {std::pair("KallesFraktaler2+", 1U), {"Fraktaler3", 0U}}) {
    auto counts = own.channel<std::uint32_t>("N");
    auto fractions = own.channel<float>("NF");
    for (std::uint32_t& count : counts) count -= count == UINT32_MAX ? 0 : shortfall;
    Imf::Header header(exr_size.width, exr_size.height);
    header.insert(keyword, shortfall == 1 ? own.header().typedAttribute<Imf::StringAttribute>(keyword)
                                          : Imf::StringAttribute(read_file(folder / "a.f3.toml")));
    header.insert("Iterations", Imf::IntAttribute(500));
    header.insert("IterationsBias", Imf::IntAttribute(1024));
    header.channels().insert("N", Imf::Channel(Imf::UINT));
    header.channels().insert("NF", Imf::Channel(Imf::FLOAT));
    Imf::FrameBuffer buffer;
    buffer.insert("N", Imf::Slice::Make(Imf::UINT, counts.data(), header.dataWindow()));
    buffer.insert("NF", Imf::Slice::Make(Imf::FLOAT, fractions.data(), header.dataWindow()));
    {
      Imf::OutputFile file((folder / "theirs.exr").string().c_str(), header);
      file.setFrameBuffer(buffer);
      file.writePixels(exr_size.height);
    }
    EXPECT_GT(smooth_share_alike(expected, picture(Words{folder / "theirs.exr", "--look", "smooth"} + look)), 0.99)
        << keyword;
    EXPECT_EQ(run({"render", folder / "theirs.exr", "--relief", "--stats"}), 2);
    EXPECT_TRUE(mentions(errors, "DEX and DEY"));
  }
}

TEST_F(RawSamples, StripsAreExponentialMapsWithTheImaginaryAxisUp) {
  constexpr Size strip_size{180, 20};
  const Words zoom{"--centre=0+1i", "--zoom", "1e30", "--iterations", "900"};
  const Words strips =
      Words{"video", "--backend", "cpu", "--kind", "strips", "--size", "180x20", "-o", folder / "strips"} + zoom;
  const Strips all(info(zoom), strip_size, {});
  EXPECT_EQ(all.count(), 100 + 6);
  for (const int strip : {3, 99}) {
    ASSERT_EQ(run(strips + Words{"--frames", fmt::format("{}:{}", strip, strip + 1)}), 0) << errors;
    ExrFile file(folder / fmt::format("strips/{:05}.exr", strip));
    const auto counts = file.channel<std::uint32_t>("N");
    const auto right = file.channel<float>("DEX");
    const auto up = file.channel<float>("DEY");
    const Scene scene = all.around(strip);
    int checked = 0;
    for (int i = 0; i < strip_size.width * strip_size.height; i += 37) {
      const int row = i / strip_size.width;
      const double radius = 0.5 * std::exp2(-1.0 * row / strip_size.height);
      const auto offset = std::polar(radius, radians(-360.0 * (i % strip_size.width) / strip_size.width));
      const auto count_at = [&](std::complex<double> at) { return true_count(scene, {1, 1}, at.real(), -at.imag()); };
      const std::complex<double> way = std::complex<double>(right[i], up[i]) * (2 * radius / std::hypot(180, 20));
      if (std::abs(way) < 0.01 * radius) continue;
      ++checked;
      EXPECT_EQ(counts[i], count_at(offset) + 1024);
      // Its length is such that a step of it takes about one off the count, and no more than three.
      const std::int64_t fall = count_at(offset) - count_at(offset + 0.7 * way);
      EXPECT_TRUE(fall >= 0 && fall <= 2) << fall;
    }
    EXPECT_GT(checked, 50);
  }
  ASSERT_EQ(run(strips + Words{"--frames", "3:4"}), 0);
  EXPECT_TRUE(mentions(errors, "1 strips were there"));
  EXPECT_EQ(run(strips + Words{"--frames", "3:4", "--palette", "ember"}), 2);
  EXPECT_EQ(run(strips + Words{"--fps", "3"}), 2);
}

TEST_F(RawSamples, MotionBlurStreaksAlongTheZoomAndLeavesItsMiddleSharp) {
  const auto frame = [&](const char* shutter) {
    EXPECT_EQ(run({"video",     "--backend", "cpu",      "--centre=0+1i", "--start-zoom", "100",
                   "--zoom",    "400",       "--size",   "96x64",         "--seconds",    "1",
                   "--fps",     "9",         "--easing", "linear",        "--frames",     "4:5",
                   "--shutter", shutter,     "-o",       folder / shutter}),
              0)
        << errors;
    return read_png(folder / shutter / "frame-000004.png");
  };
  const Image sharp = frame("0");
  const Image blurred = frame("1");
  const auto grain = [](const Image& image, int left, int right) {
    int sum = 0;
    for (int y = 0; y < image.size.height; ++y) {
      for (int x = left; x < right; ++x) sum += squared(image.at(x, y).green - image.at(x + 1, y).green);
    }
    return sum;
  };
  EXPECT_LT(grain(blurred, 60, 95) + grain(blurred, 0, 35), 0.5 * (grain(sharp, 60, 95) + grain(sharp, 0, 35)));
  EXPECT_NEAR(blurred.at(48, 32).green, sharp.at(48, 32).green, 6);
}

}  // namespace
}  // namespace escapade::testing
