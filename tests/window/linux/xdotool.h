#pragma once

#include "render/io/text/text.h"
#include "tests/support/programs.h"

namespace escapade::testing {

/// Sends real X events.
inline void xdotool(std::string_view command) {
  std::vector<std::string> line{"xdotool"};
  for (const std::string_view word : words(command)) line.emplace_back(word);
  const Outcome outcome = run_program(line);
  if (outcome.status != 0) throw std::runtime_error("xdotool " + std::string(command) + ": " + outcome.text);
}

}  // namespace escapade::testing
