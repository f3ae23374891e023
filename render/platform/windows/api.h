// The Windows API, and what every use of it needs.
#pragma once

#include <windows.h>
// It needs windows.h first.
#include <shellapi.h>

#include <filesystem>
#include <memory>
#include <string>

namespace escapade {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};

/// Null if it could not be opened.
using Handle = std::unique_ptr<void, HandleCloser>;

inline Handle own(HANDLE handle) { return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle); }

// A path converts between UTF-8 and UTF-16.
inline std::wstring to_utf16(const std::string& text) { return std::filesystem::path(text).native(); }
inline std::string to_utf8(const std::wstring& text) { return std::filesystem::path(text).string(); }

/// The system's words for an error, in the user's language.
inline std::string windows_message(DWORD error = GetLastError()) {
  std::wstring text(512, 0);
  text.resize(FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, error, 0, text.data(),
                             static_cast<DWORD>(text.size()), nullptr));
  return to_utf8(text.substr(0, text.find_last_not_of(L".\r\n") + 1));
}

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

}  // namespace escapade
