#include "render/bignum/digits/loops.h"

#include <algorithm>
#include <atomic>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/bignum/digits/loops.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h has to come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace escapade::HWY_NAMESPACE {
namespace {

// The compiler's own vectors, since Highway has no shuffle across two whole ones.
constexpr int lanes = std::clamp<int>(HWY_LANES(double), 2, digit_block);
using Vector = double __attribute__((vector_size(sizeof(double) * lanes)));
using LaneNumbers = std::make_integer_sequence<int, lanes>;

HWY_INLINE Vector load(const double* from) {
  Vector value;
  memcpy(&value, from, sizeof value);
  return value;
}

HWY_INLINE void store(Vector value, double* to) { memcpy(to, &value, sizeof value); }

/// The nearest whole numbers, for values below 2^51.
HWY_INLINE Vector whole(Vector value) { return (value + 0x1.8p52) - 0x1.8p52; }

/// A vector's worth of the lanes of `low` and then `high`, from lane `first` on.
template <int first, int... lane>
HWY_INLINE Vector window(Vector low, Vector high, std::integer_sequence<int, lane...> /*lanes*/) {
  return __builtin_shufflevector(low, high, (first + lane)...);
}

/// Half of the lanes of `a` and of `b` in turn.
template <int half, int... lane>
HWY_INLINE Vector interleaved(Vector a, Vector b, std::integer_sequence<int, lane...> /*lanes*/) {
  return __builtin_shufflevector(a, b, (half * lanes / 2 + lane / 2 + lane % 2 * lanes)...);
}

// Carrying.

HWY_INLINE void carry_part(const double* product, const double* addend, int size, double base, double share,
                           double* result) {
  const Vector all_shares = Vector{} + share;
  // The whole part keeps all that it has.
  const Vector first_shares = window<lanes - 1>(Vector{}, all_shares, LaneNumbers{});
  Vector first_below{};
  Vector second_below{};
  for (int at = size - lanes; at >= 0; at -= lanes) {
    const Vector shares = at == 0 ? first_shares : all_shares;
    Vector digits = load(product + at) + load(addend + at);
    const Vector first = whole(digits * shares);
    digits = (digits - first * base) + window<1>(first, first_below, LaneNumbers{});
    const Vector second = whole(digits * shares);
    store((digits - second * base) + window<1>(second, second_below, LaneNumbers{}), result + at);
    first_below = first;
    second_below = second;
  }
}

void carry(const Digits& product, const Digits& addend, int size, double base, Digits& result) {
  const auto share = power_of_two<double>(-exponent_of(base));
  carry_part(product.re(), addend.re(), size, base, share, result.re());
  carry_part(product.im(), addend.im(), size, base, share, result.im());
}

// Long multiplication.

constexpr int most_short_size = lanes == 8 ? 128 : 64;

/// Adds the products of b, moved down by `shift` digits, with those digits of a that are `shift` into a vector.
template <int vectors>
HWY_INLINE void add_products(const double* a, int shift, std::array<Vector, vectors>& sums, const auto& shifted_b) {
  ESCAPADE_UNROLL
  for (int i = 0; i < vectors; ++i) {
    const Vector shifted = shifted_b(i * lanes);
    ESCAPADE_UNROLL
    for (int j = 0; i + j < vectors; ++j) sums[i + j] += shifted * a[j * lanes + shift];
  }
}

/// The top digits of `factor` a b, all summed in registers.
template <int vectors, int... shift>
HWY_INLINE void multiply(const double* a, const double* b, double factor, double* product,
                         std::integer_sequence<int, shift...> /*shifts*/) {
  std::array<Vector, vectors> sums{};
  if constexpr (vectors <= 6) {
    // Short numbers wait on each step in turn: so shift without going through memory, and keep two chains of sums.
    std::array<Vector, vectors> odd_sums{};
    (add_products<vectors>(
         a, shift, shift % 2 == 0 ? sums : odd_sums,
         [b](int at) HWY_ATTR { return window<lanes - shift>(load(b + at - lanes), load(b + at), LaneNumbers{}); }),
     ...);
    ESCAPADE_UNROLL
    for (int i = 0; i < vectors; ++i) sums[i] += odd_sums[i];
  } else {
    for (int by = 0; by < lanes; ++by)
      add_products<vectors>(a, by, sums, [&](int at) HWY_ATTR { return load(b + at - by); });
  }
  ESCAPADE_UNROLL
  for (int i = 0; i < vectors; ++i, product += lanes) store(sums[i] * factor, product);
}

template <int size>
void square_of_size(const Digits& z, Digits& work, Digits& product) {
  const double* const x = z.re();
  const double* const y = z.im();
  double* const sum = work.re();
  double* const difference = work.im();
  for (int at = 0; at < size; at += lanes) {
    store(load(x + at) + load(y + at), sum + at);
    store(load(x + at) - load(y + at), difference + at);
  }
  multiply<size / lanes>(x, y, 2, product.im(), LaneNumbers{});
  multiply<size / lanes>(sum, difference, 1, product.re(), LaneNumbers{});
}

template <int... block>
constexpr auto squares_by_size(std::integer_sequence<int, block...> /*blocks*/) {
  return std::array{square_of_size<(block + 1) * digit_block>...};
}

void square_short(const Digits& z, int size, Digits& work, Digits& product) {
  static constexpr auto squares = squares_by_size(std::make_integer_sequence<int, most_short_size / digit_block>{});
  squares[static_cast<std::size_t>(size / digit_block - 1)](z, work, product);
}

// The transform.

struct Pair {
  Vector re;
  Vector im;
};

/// A place in both parts of some digits.
template <class Number>
struct Place {
  Number* re;
  Number* im;

  [[nodiscard]] HWY_INLINE Pair get(int at) const { return {load(re + at), load(im + at)}; }
  HWY_INLINE void set(int at, Pair value) const {
    store(value.re, re + at);
    store(value.im, im + at);
  }
  HWY_INLINE Place operator+(int at) const { return {re + at, im + at}; }
};

/// a + root b. A Root is a Pair or a Complex.
template <class Root>
HWY_INLINE Pair plus_product(Pair a, Root root, Pair b) {
  return {a.re + root.re * b.re - root.im * b.im, a.im + root.re * b.im + root.im * b.re};
}

/// Takes the halves of a polynomial to its remainders by x^n - root and x^n + root.
template <class Root>
HWY_INLINE void split(Pair& a, Pair& b, Root root) {
  const Pair sum = plus_product(a, root, b);
  b = {2 * a.re - sum.re, 2 * a.im - sum.im};
  a = sum;
}

/// Undoes `split`, but for a factor of 2.
template <class Root>
HWY_INLINE void merge(Pair& a, Pair& b, Root root) {
  const Pair difference{a.re - b.re, a.im - b.im};
  a = {a.re + b.re, a.im + b.im};
  b = {difference.re * root.re + difference.im * root.im, difference.im * root.re - difference.re * root.im};
}

enum class Way : std::uint8_t { down, up };

/// Takes `count` values through all levels of a tree, whose nodes `root_of` knows by their numbers from 1.
template <Way way, int count, class RootOf>
HWY_INLINE void through_tree(std::array<Pair, count>& values, const RootOf& root_of) {
  ESCAPADE_UNROLL
  for (int step = 1; step < count; step *= 2) {
    const int nodes = way == Way::down ? step : count / (2 * step);
    const int half = count / (2 * nodes);
    ESCAPADE_UNROLL
    for (int i = 0; i < count / 2; ++i) {
      const int first = i / half * 2 * half + i % half;
      if constexpr (way == Way::down) {
        split(values[first], values[first + half], root_of(nodes, i / half));
      } else {
        merge(values[first], values[first + half], root_of(nodes, i / half));
      }
    }
  }
}

HWY_INLINE void transpose(std::array<Pair, lanes>& rows) {
  ESCAPADE_UNROLL
  for (int round = 1; round < lanes; round *= 2) {
    const std::array<Pair, lanes> old = rows;
    ESCAPADE_UNROLL
    for (std::size_t i = 0; i < lanes / 2; ++i) {
      const Pair a = old[i];
      const Pair b = old[i + lanes / 2];
      rows[2 * i] = {interleaved<0>(a.re, b.re, LaneNumbers{}), interleaved<0>(a.im, b.im, LaneNumbers{})};
      rows[2 * i + 1] = {interleaved<1>(a.re, b.re, LaneNumbers{}), interleaved<1>(a.im, b.im, LaneNumbers{})};
    }
  }
}

constexpr int group_length = lanes * lanes;

/// Squares a node of `group_length` without leaving the registers.
HWY_INLINE void square_group(const Transform& transform, Place<double> place, int node, int first_group) {
  const Place<const double> lane_roots =
      Place<const double>{transform.lane_roots.re(), transform.lane_roots.im()} + (node - first_group) * group_length;
  const Complex<double>* const roots = transform.roots.data();
  const auto root_of = [&](int nodes, int i) HWY_ATTR { return roots[node * nodes + i]; };
  const auto lane_root_of = [&](int nodes, int i) HWY_ATTR { return lane_roots.get((nodes + i) * lanes); };
  std::array<Pair, lanes> rows{};
  ESCAPADE_UNROLL
  for (int i = 0; i < lanes; ++i) rows[i] = place.get(i * lanes);
  through_tree<Way::down, lanes>(rows, root_of);
  transpose(rows);
  through_tree<Way::down, lanes>(rows, lane_root_of);
  ESCAPADE_UNROLL
  for (Pair& row : rows) row = {row.re * row.re - row.im * row.im, (row.re + row.re) * row.im};
  through_tree<Way::up, lanes>(rows, lane_root_of);
  transpose(rows);
  through_tree<Way::up, lanes>(rows, root_of);
  ESCAPADE_UNROLL
  for (int i = 0; i < lanes; ++i) place.set(i * lanes, rows[i]);
}

/// Takes the nodes of `length` under a factor to their `count` descendants each, or back.
template <Way way, int count>
HWY_INLINE void pass(const Transform& transform, Place<double> place, int factor, int length) {
  const int nodes = transform.factor_length / length;
  const int stride = length / count;
  for (int node = factor * nodes; node < (factor + 1) * nodes; ++node, place = place + length) {
    std::array<Complex<double>, count> roots{};
    ESCAPADE_UNROLL
    for (int i = 1; i < count; ++i) roots[i] = transform.roots[i == 1 ? node : 2 * node + i - 2];
    for (int at = 0; at < stride; at += lanes) {
      std::array<Pair, count> values{};
      ESCAPADE_UNROLL
      for (int i = 0; i < count; ++i) values[i] = place.get(at + i * stride);
      through_tree<way, count>(values, [&](int first, int i) HWY_ATTR { return roots[first + i]; });
      ESCAPADE_UNROLL
      for (int i = 0; i < count; ++i) place.set(at + i * stride, values[i]);
    }
  }
}

void square_factor(const Transform& transform, Place<double> place, int factor) {
  int length = transform.factor_length;
  for (; length >= 4 * group_length; length /= 4) pass<Way::down, 4>(transform, place, factor, length);
  if (length > group_length) pass<Way::down, 2>(transform, place, factor, length);
  const int groups = transform.factor_length / group_length;
  for (int i = 0; i < groups; ++i)
    square_group(transform, place + i * group_length, factor * groups + i, transform.factors * groups);
  if (length > group_length) pass<Way::up, 2>(transform, place, factor, length);
  for (length *= 4; length <= transform.factor_length; length *= 4) pass<Way::up, 4>(transform, place, factor, length);
}

/// A square by a transform, in three stages. Each has as many parts as there are factors, which need not go in order.
template <int factors>
struct LongSquare {
  /// The digits fill only half of the length.
  static constexpr int chunks = (factors + 1) / 2;

  Place<const double> z;
  int size;
  const Transform& transform;
  Place<double> work;
  Place<double> product;

  [[nodiscard]] HWY_INLINE int start_of(int part) const {
    return transform.factor_length / digit_block * part / factors * digit_block;
  }

  [[nodiscard]] HWY_INLINE std::array<Complex<double>, factors> turns() const {
    std::array<Complex<double>, factors> own{};
    std::ranges::copy(transform.turns, own.begin());
    return own;
  }
};

template <int factors>
void split_into_factors(const LongSquare<factors> square, int part) {
  constexpr int chunks = LongSquare<factors>::chunks;
  const int length = square.transform.factor_length;
  const auto turns = square.turns();
  for (int at = square.start_of(part), end = square.start_of(part + 1); at < end; at += lanes) {
    std::array<Pair, chunks> digits{};
    ESCAPADE_UNROLL
    for (int i = 0; i < chunks; ++i) digits[i] = at + i * length < square.size ? square.z.get(at + i * length) : Pair{};
    ESCAPADE_UNROLL
    for (int factor = 0; factor < factors; ++factor) {
      Pair sum = digits[0];
      ESCAPADE_UNROLL
      for (int i = 1; i < chunks; ++i) {
        const int power = factor * i % factors;
        sum = power == 0 ? Pair{sum.re + digits[i].re, sum.im + digits[i].im}
                         : plus_product(sum, turns[power], digits[i]);
      }
      square.work.set(at + factor * length, sum);
    }
  }
}

/// Gives the square of the farthest that a digit was from a whole number.
template <int factors>
double join_factors(const LongSquare<factors> square, int part) {
  const int length = square.transform.factor_length;
  const auto turns = square.turns();
  const double share = 1.0 / (factors * length);
  Vector worst{};
  for (int at = square.start_of(part), end = square.start_of(part + 1); at < end; at += lanes) {
    ESCAPADE_UNROLL
    for (int i = 0; i < LongSquare<factors>::chunks; ++i) {
      if (at + i * length >= square.size) break;
      Pair sum = square.work.get(at);
      ESCAPADE_UNROLL
      for (int factor = 1; factor < factors; ++factor) {
        const int power = factor * (factors - i) % factors;
        const Pair term = square.work.get(at + factor * length);
        sum = power == 0 ? Pair{sum.re + term.re, sum.im + term.im} : plus_product(sum, turns[power], term);
      }
      const Pair digits{whole(sum.re * share), whole(sum.im * share)};
      const Pair error{sum.re * share - digits.re, sum.im * share - digits.im};
      const Vector error_norm = error.re * error.re + error.im * error.im;
      worst = error_norm > worst ? error_norm : worst;
      square.product.set(at + i * length, digits);
    }
  }
  double result = 0;
  for (int lane = 0; lane < lanes; ++lane) result = std::max(result, worst[lane]);
  return result;
}

template <class Work>
HWY_INLINE void for_each_part(int parts, ThreadPool* helpers, const Work& work) {
  if (helpers == nullptr) {
    for (int part = 0; part < parts; ++part) work(part);
    return;
  }
  std::atomic<int> next = 0;
  helpers->run([&]() HWY_ATTR {
    for (int part = next++; part < parts; part = next++) work(part);
  });
}

template <int factors>
double square_in_factors(Place<const double> z, int size, const Transform& transform, Place<double> work,
                         Place<double> product, ThreadPool* helpers) {
  const LongSquare<factors> square{z, size, transform, work, product};
  std::array<double, factors> errors{};
  for_each_part(factors, helpers, [&](int part) HWY_ATTR { split_into_factors(square, part); });
  for_each_part(factors, helpers, [&](int factor) HWY_ATTR {
    square_factor(transform, work + factor * transform.factor_length, factors + factor);
  });
  for_each_part(factors, helpers, [&](int part) HWY_ATTR { errors[part] = join_factors(square, part); });
  return std::sqrt(std::ranges::max(errors));
}

double square_long(const Digits& z, int size, const Transform& transform, Digits& work, Digits& product,
                   ThreadPool* helpers) {
  static constexpr std::array squares{square_in_factors<4>, square_in_factors<5>, square_in_factors<6>,
                                      square_in_factors<7>};
  return squares[static_cast<std::size_t>(transform.factors - 4)](
      {z.re(), z.im()}, size, transform, {work.re(), work.im()}, {product.re(), product.im()}, helpers);
}

}  // namespace

DigitLoops loops_for_target() { return {lanes, most_short_size, square_short, square_long, carry}; }

}  // namespace escapade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escapade {

HWY_EXPORT(loops_for_target);

DigitLoops digit_loops() { return HWY_DYNAMIC_DISPATCH(loops_for_target)(); }

}  // namespace escapade
#endif
