// How the program meets the system that started it.
#pragma once

#include <ctime>
#include <string>
#include <vector>

namespace escapade {

/// Call first. Prepares the standard streams, and gives the arguments in UTF-8, without the program's name.
std::vector<std::string> start_program(int count, char** words);

/// Closes a terminal that was opened only because the program was double-clicked. False if there is none such.
bool close_own_terminal();
/// For a failure after that.
void show_failure(const std::string& message);

/// Call before the window library starts.
void prepare_desktop();

/// What to try where the window is on one GPU and CUDA on another.
const char* hybrid_graphics_hint();
/// How to get ffmpeg.
const char* ffmpeg_hint();

std::tm local_time();

}  // namespace escapade
