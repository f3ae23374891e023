#include "tests/support/fixtures.h"
#include "tests/support/programs.h"

namespace escapade::testing {
namespace {

TEST(Process, ArgumentsStayTextAndInputArrivesWhole) {
  std::vector<std::string> words{program_path("escapade-echo")};
  std::string expected;
  for (const char* word : {"", "a b", "\"", "ends in\\", R"(\\"a\" \b)", "%PATH% & del ^x | $(y)", "é雪🐇"}) {
    words.emplace_back(word);
    expected += "[" + words.back() + "]";
  }
  Process process(words, Process::Keep::output);
  EXPECT_TRUE(process.send(std::vector<std::uint8_t>(9'000'000, 'x')));
  EXPECT_EQ(process.wait(), 3);
  EXPECT_EQ(process.kept_text(), expected + "9000000");
  EXPECT_THROW(Process({"no such program"}, Process::Keep::output), MissingProgram);
}

TEST(Program, TakesAnyUnicodePathAndGivesItsExitStatus) {
  const TempFolder folder;
  EXPECT_EQ(
      run_program({program_path(), "render", "--backend", "cpu", "--size", "16x9", "-o", folder / "🐇 й.png"}).status,
      0);
  EXPECT_EQ(names_in(folder.path()), std::vector<std::string>{"🐇 й.png"});
  const Outcome outcome = run_program({program_path(), "info", folder / "ничего.kfr"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(mentions(outcome.text, "ничего.kfr"));
}

}  // namespace
}  // namespace escapade::testing
