// Two faults of Debian 12's MinGW. The linker is told to take these in place of the toolchain's own.
#include <codecvt>
#include <locale>

extern "C" {

// NOLINTBEGIN(*-reserved-identifier, *-identifier-naming): the linker's names.

/// GCC 12.2 writes a path as UTF-8, but reads one as Latin-1 (its bug 95048). This is the function that it reads with.
std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(const void* /*facet*/,
                                                                                 std::mbstate_t& state,
                                                                                 const char* from, const char* from_end,
                                                                                 const char*& from_next, wchar_t* to,
                                                                                 wchar_t* to_end, wchar_t*& to_next) {
  return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end, to_next);
}

/// MinGW's rounds the product, which pairs of floats need exactly. A double holds it.
float __wrap_fmaf(float a, float b, float c) { return static_cast<float>(static_cast<double>(a) * b + c); }

// NOLINTEND(*-reserved-identifier, *-identifier-naming)
}
