#include "render/io/text/text.h"
#include "render/platform/atomic_file.h"
#include "render/platform/folders.h"
#include "tests/support/fixtures.h"

namespace escapade::testing {
namespace {

TEST(AtomicFile, ReplacesThroughALink) {
  const TempFolder folder;
  write_file(folder / "a.txt", "first");
  std::filesystem::create_symlink("a.txt", folder / "link");
  write_file(folder / "link", "third");
  EXPECT_EQ(read_file(folder / "a.txt"), "third");
  EXPECT_TRUE(mentions(message_of<std::runtime_error>([&] { write_file(folder / "a.txt/b", ""); }), "Not a directory"));
}

TEST(TypedPaths, StartAtHomeAfterATilde) {
  const char* const home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe): no other thread runs.
  if (home == nullptr) GTEST_SKIP() << "there is no home folder";
  EXPECT_EQ(typed_path("~/a b.png"), std::filesystem::path(home) / "a b.png");
  EXPECT_EQ(typed_path("~a/b"), "~a/b");
}

TEST(Folders, ThePicturesFolderHasItsTranslatedName) {
  const TempFolder folder;
  make_folder(folder / "Meine Bilder");
  make_folder(folder / ".config");
  write_file(folder / ".config/user-dirs.dirs",
             "# A note\nXDG_MUSIC_DIR=\"$HOME/Musik\"\nXDG_PICTURES_DIR=\"$HOME/Meine Bilder\"\n");
  const auto is_found = [&folder] {
    // NOLINTBEGIN(concurrency-mt-unsafe): in a process of its own.
    clearenv();
    setenv("HOME", folder.path().c_str(), 1);
    // NOLINTEND(concurrency-mt-unsafe)
    return Folders::of_user().pictures == folder / "Meine Bilder/Escapade";
  };
  EXPECT_EXIT(_exit(is_found() ? 0 : 1), ::testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace escapade::testing
