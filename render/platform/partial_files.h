// What the AtomicFiles of all systems have in common.
#pragma once

#include <filesystem>

namespace escapade {

/// A fresh name, with the same extension, for the data until it is whole.
std::filesystem::path hidden_name(const std::filesystem::path& path);
std::filesystem::path folder_of(const std::filesystem::path& path);
/// Such as picture-2.png.
std::filesystem::path numbered(const std::filesystem::path& path, int number);

/// Whether a program that is still running has that hidden file open. Each system has its own way to tell.
bool is_being_written(const std::filesystem::path& path);

}  // namespace escapade
