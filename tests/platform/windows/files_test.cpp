#include <fstream>

#include "render/io/text/text.h"
#include "render/platform/atomic_file.h"
#include "render/platform/folders.h"
#include "tests/support/fixtures.h"

namespace escapade::testing {
namespace {

TEST(AtomicFile, AFileThatIsOpenElsewhereIsKeptAndNamed) {
  const TempFolder folder;
  const std::filesystem::path path = write_file(folder / "a.txt", "old");
  const std::ifstream reader(path);
  EXPECT_TRUE(mentions(message_of<std::runtime_error>([&] { write_file(path, "new"); }), "a.txt"));
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(names_in(folder.path()).size(), 1);
}

TEST(AtomicFile, NamesFollowWindowsRules) {
  const TempFolder folder;
  EXPECT_EQ(file_identity(folder / "É.png"), file_identity(folder / "é.PNG"));
  EXPECT_EQ(file_identity("NUL"), "");
  EXPECT_NO_THROW(write_file("NUL", "text"));
  EXPECT_TRUE(mentions(message_of<std::runtime_error>([&] { write_file(folder / "12:30.png", ""); }), "cannot have"));
}

TEST(AtomicFile, OnlyWhatAKilledRunLeftCountsAsAbandoned) {
  const TempFolder folder;
  const AtomicFile under_way(folder / "a.png");
  EXPECT_TRUE(abandoned_files(folder.path()).empty());
  write_file(folder / ".partial-1.png", "");
  EXPECT_EQ(abandoned_files(folder.path()).size(), 1);
}

TEST(Folders, AreWhereWindowsKeepsThem) {
  EXPECT_TRUE(mentions(Folders::of_user().config.string(), "AppData"));
  EXPECT_TRUE(mentions(Folders::of_user().pictures.string(), "Pictures"));
  for (const char* text : {R"("C:\a b\c.kfr")", "/C:/a b/c.kfr"})
    EXPECT_EQ(pasted_path(text), std::filesystem::path("C:/a b/c.kfr"));
  EXPECT_FALSE(pasted_path("c: -0.8+0.156i"));
}

}  // namespace
}  // namespace escapade::testing
