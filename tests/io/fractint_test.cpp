// Fractint's entries: their formulas, where those are found, and their colours.
#include <fmt/format.h>

#include "render/io/native/scene_file.h"
#include "render/io/peers/types.h"
#include "render/io/text/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/oracle.h"

namespace escapade::testing {
namespace {

Document entry(const std::string& items) { return open_bytes("a { " + items + " }", "a.par", {default_scene()}); }

/// The palette's entry at the middle of a small view.
int entry_at(std::string_view centre, std::string_view items) {
  const Scene scene = entry(fmt::format("{} center-mag={}/1e4 colors=#000000<254>#ff0000", items, centre)).scene;
  return render_image(*make_cpu_backend(), scene, {{1, 1}}).at(0, 0).red;
}

std::string marked_formula(std::string_view name, int mark) {
  return fmt::format("{} (XAXIS) {{ ; by nobody\r\n z = pixel: z = z*z*z + {}, z = z + w, w = z, |z| < 9 }}\r\n", name,
                     mark);
}

TEST(Fractint, EveryTypeOpensDrawsAndComesBackFromAScene) {
  const std::unique_ptr<Backend> backend = make_cpu_backend();
  for (const FormulaType& type : formula_types()) {
    if (type.peer != Peer::fractint) continue;
    const std::string names = replaced(type.names, "||", "&");
    for (const std::string_view name : split(names, '|')) {
      const Scene scene = entry("type=" + replaced(name, "&", "||")).scene;
      EXPECT_EQ(read_scene(write_scene(scene)).scene, scene) << name;
      const std::vector<std::int64_t> counts = render_counts(*backend, scene, {64, 48}).values;
      EXPECT_NE(std::ranges::min(counts), std::ranges::max(counts)) << name;
    }
  }
}

TEST(Fractint, AFormulaIsFoundInTheFileThenBesideItThenOnThePath) {
  const TempFolder folder;
  const TempFolder library;
  const std::string asking = "a { reset type=formula formulafile=C:\\FRACTINT\\MINE.FRM formulaname=Ripple }\n";
  const auto text = [&] {
    return open_file(folder / "a.par", {.base = default_scene(), .formula_path = {library.path()}})
        .scene.formula.spec()
        .text;
  };
  write_file(folder / "a.par", asking);
  for (const std::string& part : {std::string("Ripple"), folder.path().string(), library.path().string()})
    EXPECT_TRUE(mentions(message_of(text), part));
  std::filesystem::create_directory(library / "more");
  write_file(library / "more/other.frm", marked_formula("first", 1) + marked_formula("RIPPLE", 2));
  EXPECT_TRUE(mentions(text(), "+ 2"));
  write_file(folder / "Mine.frm", marked_formula("ripple", 3));
  EXPECT_TRUE(mentions(text(), "+ 3"));
  write_file(folder / "a.par", asking + marked_formula("frm:ripple", 4));
  EXPECT_TRUE(mentions(text(), "+ 4"));
}

TEST(Fractint, AFileOfFormulasIsAListToChooseFrom) {
  const std::string text = "comment { not one }\n" + marked_formula("one", 1) + marked_formula("two", 2);
  EXPECT_THROW(open_bytes(text, "a.frm", {default_scene()}), ChoiceNeeded);
  EXPECT_TRUE(mentions(open_bytes(text, "a.frm", {default_scene(), {4, 3}, "TWO"}).scene.formula.spec().text, "+ 2"));
}

TEST(Fractint, MailDoesAnEntryNoHarm) {
  const auto opened = [](const char* text) { return open_bytes(text, "a.par", {default_scene()}).scene; };
  const Scene clean = opened("a { reset=1960 type=spider\n maxiter=99 }\n");
  EXPECT_EQ(opened("> a { reset=1960 type=spider\n>  maxiter=99 }\n"), clean);
  EXPECT_EQ(opened("a { reset=3D1960 type=3Dspi=\nder\n maxiter=3D99 }\n"), clean);
}

/// At c = 1 + 0.5i Fractint's z is 1.75 + 1.5i after one step, and -0.3 never escapes.
TEST(Fractint, EachModePicksItsEntryOfThePalette) {
  const std::vector<std::pair<std::string, int>> outside{{"outside=iter", 1},
                                                         {"outside=real", 9},
                                                         {"outside=summ", 4},
                                                         {"outside=77", 77},
                                                         {"decomp=16", 2},
                                                         {"reset=1960 outside=atan", 40},
                                                         {"outside=atan", 57},
                                                         {"bailout=100", 3},
                                                         {"bailout=100 outside=real", 1},
                                                         {"reset=1950 bailout=100 outside=real", 0}};
  for (const auto& [items, expected] : outside) EXPECT_EQ(entry_at("1/0.5", items + " type=mandel"), expected) << items;
  const std::vector<std::pair<std::string, int>> inside{
      {"", 1}, {"inside=200", 200}, {"inside=maxiter", 150}, {"inside=bof60", 15}, {"inside=zmag", 5}};
  for (const auto& [items, expected] : inside) EXPECT_EQ(entry_at("-0.3/0", items + " type=mandel"), expected) << items;
}

TEST(Fractint, ABasinTakesTheEntryOfItsAttractor) {
  EXPECT_EQ(entry_at("1.3/0.1", "type=newtbasin params=4"), 1);
  EXPECT_EQ(entry_at("0.1/1.3", "type=newtbasin params=4"), 2);
  EXPECT_EQ(entry_at("0.1/-1.3", "type=newtbasin params=4"), 4);
  EXPECT_EQ(entry_at("-1/0.01", "type=newtbasin params=4/1"), 11);
  EXPECT_EQ(entry_at("1.3/0.1", "type=complexbasin"), 2);
  EXPECT_EQ(entry_at("-0.6/-1", "type=complexbasin"), 1);
  EXPECT_EQ(entry_at("3/3", "type=frothybasin"), 0);
}

TEST(Fractint, WhatIsNotKeptIsNamed) {
  const Document outlined = entry("type=mandel distest=1/71 fillcolor=3");
  EXPECT_TRUE(outlined.scene.look.has_lines);
  EXPECT_TRUE(outlined.warnings.empty());
  EXPECT_TRUE(mentions(entry("type=mandel outside=tdis").warnings.at(0), "outside=tdis"));
  EXPECT_TRUE(mentions(entry("type=mandel colors=@lost.map").warnings.at(0), "lost.map"));
  EXPECT_TRUE(mentions(message_of([] { entry("type=spider function=sin/sine"); }), "\"sine\""));
  for (const std::string type : {"ifs", "lsystem", "lorenz"})
    EXPECT_TRUE(mentions(message_of([&] { entry("type=" + type); }), type));
}

}  // namespace
}  // namespace escapade::testing
