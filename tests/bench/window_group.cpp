#include "tests/bench/groups.h"
void escapade::bench::run_window(Backend&, Report&) {}
