#include "render/platform/file_chooser.h"

#include <future>
#include <thread>
#include <utility>

#include "render/platform/windows/api.h"
// These need windows.h first.
#include <commdlg.h>
#include <shlobj.h>

namespace escapade {
namespace {

/// Empty if the user cancels.
std::filesystem::path ask(FileChooser::Kind kind, HWND owner) {
  CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
  std::wstring name(32768, 0);
  if (kind == FileChooser::Kind::file) {
    OPENFILENAMEW dialog{.lStructSize = sizeof dialog,
                         .hwndOwner = owner,
                         .lpstrFile = name.data(),
                         .nMaxFile = static_cast<DWORD>(name.size()),
                         .lpstrTitle = L"Open in Escapade",
                         .Flags = OFN_EXPLORER | OFN_FILEMUSTEXIST | OFN_HIDEREADONLY | OFN_NOCHANGEDIR};
    if (GetOpenFileNameW(&dialog) == 0) name[0] = 0;
  } else {
    BROWSEINFOW dialog{
        .hwndOwner = owner, .lpszTitle = L"Where Escapade saves", .ulFlags = BIF_RETURNONLYFSDIRS | BIF_USENEWUI};
    if (ITEMIDLIST* const chosen = SHBrowseForFolderW(&dialog)) {
      SHGetPathFromIDListW(chosen, name.data());
      CoTaskMemFree(chosen);
    }
  }
  CoUninitialize();
  return name.c_str();
}

}  // namespace

struct FileChooser::Dialog {
  std::future<std::filesystem::path> choice;
};

bool FileChooser::open() {
  if (dialog_) return true;
  std::packaged_task<std::filesystem::path(Kind, HWND)> task(ask);
  dialog_ = std::make_shared<Dialog>(Dialog{task.get_future()});
  // A dialog that is still open must not keep the program from ending.
  std::thread(std::move(task), kind_, GetActiveWindow()).detach();
  return true;
}

std::optional<std::filesystem::path> FileChooser::poll() {
  if (!dialog_ || dialog_->choice.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
  const std::filesystem::path path = std::exchange(dialog_, nullptr)->choice.get();
  return path.empty() ? std::nullopt : std::optional(path);
}

}  // namespace escapade
