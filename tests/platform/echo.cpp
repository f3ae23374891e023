// Stands in for another program: prints each argument in brackets, and then the number of bytes that it was sent.
#include <iostream>
#include <limits>

#include "render/platform/program.h"

int main(int count, char** words) {
  for (const std::string& word : escapade::start_program(count, words)) std::cout << '[' << word << ']';
  std::cout << std::cin.ignore(std::numeric_limits<std::streamsize>::max()).gcount();
  return 3;
}
