// Baseline for Działania: which of the 216 targets each of the 60,378 hands reaches
// with all six cards (fractions allowed on the way, factorials of 0..LIMIT; -1 = none).
// Values live in the field mod 2^61-1, up to sign, so a fraction or 100! fits one word.
// Usage: dzialania_census LIMIT > masks.txt   (totals go to stderr)
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <map>
#include <unordered_map>
#include <vector>
using namespace std;
typedef uint64_t u64;
typedef vector<int> Hand;
const u64 PRIME = (1ULL << 61) - 1;

static inline u64 without_sign(u64 x) { return min(x, PRIME - x); }

static inline u64 mul(u64 a, u64 b) {
  __uint128_t z = (__uint128_t)a * b;
  u64 r = (u64)(z & PRIME) + (u64)(z >> 61);
  return without_sign(r >= PRIME ? r - PRIME : r);
}

static inline u64 add(u64 a, u64 b) { return without_sign(a + b); }

static inline u64 sub(u64 a, u64 b) { return a > b ? a - b : b - a; }

static inline u64 mix(u64 x) { return x * 0x9E3779B97F4A7C15ULL; }

u64 inverse_of(u64 a) {
  u64 r = 1;
  for (u64 e = PRIME - 2; e; e >>= 1, a = mul(a, a))
    if (e & 1) r = mul(r, a);
  return r;
}

int LIMIT;
vector<u64> FACTORIALS;

// Sorted values, their inverses, and a filter of bits that turns most lookups away.
struct Set {
  vector<u64> members, inverses, bits;
  int shift;

  // Adds the factorials, drops repeats, and inverts all values with one modular power.
  void seal() {
    for (size_t i = 0; i < members.size(); i++)
      if (LIMIT >= 0 && members[i] <= (u64)LIMIT && FACTORIALS[members[i]] != members[i])
        members.push_back(FACTORIALS[members[i]]);
    sort(members.begin(), members.end());
    members.erase(unique(members.begin(), members.end()), members.end());
    members.shrink_to_fit();
    inverses.resize(members.size());
    u64 run = 1;
    for (size_t i = 0; i < members.size(); i++) {
      inverses[i] = run;
      if (members[i]) run = mul(run, members[i]);
    }
    run = inverse_of(run);
    for (size_t i = members.size(); i--;)
      if (members[i]) {
        inverses[i] = mul(inverses[i], run);
        run = mul(run, members[i]);
      } else
        inverses[i] = 0;
    int log_bits = 10;
    while ((1ULL << log_bits) < members.size() * (members.size() > 2000 ? 24 : 200)) log_bits++;
    shift = 64 - log_bits;
    bits.assign(1ULL << (log_bits - 6), 0);
    for (u64 x : members) {
      u64 bit = mix(x) >> shift;
      bits[bit >> 6] |= 1ULL << (bit & 63);
    }
  }

  inline bool maybe(u64 x) const {
    u64 bit = mix(x) >> shift;
    return bits[bit >> 6] >> (bit & 63) & 1;
  }

  inline bool has(u64 x) const {
    return maybe(x) && binary_search(members.begin(), members.end(), x);
  }
};

// The distinct two-way splits, smaller side first.
vector<pair<Hand, Hand>> splits(const Hand& hand) {
  vector<pair<Hand, Hand>> out;
  int n = hand.size();
  for (int m = 1; m < (1 << n) - 1; m++) {
    Hand a, b;
    for (int i = 0; i < n; i++) (m >> i & 1 ? a : b).push_back(hand[i]);
    if (a.size() < b.size() || (a.size() == b.size() && a <= b)) out.push_back({a, b});
  }
  sort(out.begin(), out.end(), [](auto& x, auto& y) {
    return make_pair(x.first.size(), x) < make_pair(y.first.size(), y);
  });
  out.erase(unique(out.begin(), out.end()), out.end());
  return out;
}

template <class F>
inline void combine(const Set& small, const Set& large, F f) {
  for (size_t i = 0; i < small.members.size(); i++) {
    u64 a = small.members[i], a_inverse = small.inverses[i];
    for (size_t j = 0; j < large.members.size(); j++) {
      u64 b = large.members[j];
      f(add(a, b));
      f(sub(a, b));
      f(mul(a, b));
      f(mul(a, large.inverses[j]));
      f(mul(b, a_inverse));
    }
  }  // x/0 gives 0, which x*0 gives too
}

map<Hand, Set> sets;

const Set& values(const Hand& hand) {
  auto it = sets.find(hand);
  if (it != sets.end()) return it->second;
  Set s;
  if (hand.size() == 1) s.members = {(u64)hand[0]};
  for (auto& [a, b] : splits(hand))
    combine(values(a), values(b), [&](u64 x) { s.members.push_back(x); });
  s.seal();
  return sets[hand] = move(s);
}

int main(int, char** argv) {
  LIMIT = atoi(argv[1]);
  FACTORIALS = {1};
  for (int i = 1; i <= LIMIT; i++) FACTORIALS.push_back(mul(FACTORIALS.back(), i));
  vector<pair<int, int>> deck = {{1, 1},  {2, 1},  {5, 5},  {6, 5},  {7, 5},  {8, 5},
                                 {9, 5},  {10, 4}, {15, 4}, {20, 4}, {25, 4}, {50, 4},
                                 {55, 4}, {60, 4}, {70, 4}, {90, 4}, {100, 1}};
  vector<u64> targets, target_inverses;
  for (int a = 1; a < 7; a++)
    for (int b = 1; b < 7; b++)
      for (int c = 1; c < 7; c++) {
        targets.push_back(100 * a + 10 * b + c);
        target_inverses.push_back(inverse_of(targets.back()));
      }
  // The values that five cards would have to make for the sixth to finish a target.
  Set wanted;
  unordered_map<u64, int> index;
  map<int, vector<vector<u64>>> needs;
  for (auto [c, n] : deck) {
    const Set& s = values({c});
    needs[c].resize(216);
    for (int t = 0; t < 216; t++)
      for (size_t i = 0; i < s.members.size(); i++) {
        u64 a = s.members[i];
        for (u64 x : {add(targets[t], a), sub(targets[t], a), mul(targets[t], a),
                      mul(targets[t], s.inverses[i]), mul(a, target_inverses[t])}) {
          needs[c][t].push_back(x);
          wanted.members.push_back(x);
        }
      }
  }
  for (int k = 0; k <= LIMIT; k++) wanted.members.push_back(k);
  wanted.seal();
  for (size_t i = 0; i < wanted.members.size(); i++) index[wanted.members[i]] = i;
  for (auto& [c, by_target] : needs)
    for (auto& xs : by_target)
      for (auto& x : xs) x = index[x];
  // Which of the wanted values each hand of five cards makes.
  map<Hand, vector<bool>> fives;
  auto five = [&](const Hand& hand) -> const vector<bool>& {
    auto it = fives.find(hand);
    if (it != fives.end()) return it->second;
    vector<bool> got(wanted.members.size());
    for (auto& [a, b] : splits(hand))
      combine(values(a), values(b), [&](u64 x) {
        if (wanted.maybe(x)) {
          auto f = index.find(x);
          if (f != index.end()) got[f->second] = true;
        }
      });
    for (int k = 0; k <= LIMIT; k++)
      if (got[index[k]]) got[index[FACTORIALS[k]]] = true;
    return fives[hand] = got;
  };
  auto choose = [](int n, int k) {
    long r = 1;
    for (int i = 0; i < k; i++) r = r * (n - i) / (i + 1);
    return r;
  };
  long hands = 0, solvable = 0, perfect = 0, draws = 0, weighted = 0;
  Hand hand;
  // Lists the hands; each works back from every target, split by split.
  auto walk = [&](auto& self, size_t kind, long ways) -> void {
    if (hand.size() == 6) {
      bool solved[216] = {};
      for (auto& [a, b] : splits(hand)) {
        if (a.size() == 1) {
          auto& got = five(b);
          auto& by_target = needs[a[0]];
          for (int t = 0; t < 216; t++)
            for (u64 i : by_target[t])
              if (got[i]) {
                solved[t] = true;
                break;
              }
          continue;
        }
        const Set &small = values(a), &large = values(b);
        for (int t = 0; t < 216; t++)
          for (size_t i = 0; i < small.members.size() && !solved[t]; i++) {
            u64 x = small.members[i];
            solved[t] = large.has(add(targets[t], x)) || large.has(sub(targets[t], x)) ||
                        (x && (large.has(mul(targets[t], x)) ||
                               large.has(mul(targets[t], small.inverses[i])) ||
                               large.has(mul(x, target_inverses[t]))));
          }
      }
      int n = count(solved, solved + 216, true);
      hands++;
      solvable += n;
      perfect += n == 216;
      draws += ways;
      weighted += ways * n;
      for (int c : hand) printf("%d ", c);
      for (int t = 0; t < 216; t += 4)
        printf("%x", solved[t] * 8 + solved[t + 1] * 4 + solved[t + 2] * 2 + solved[t + 3]);
      puts("");
      return;
    }
    if (kind == deck.size()) return;
    for (int k = min(deck[kind].second, 6 - (int)hand.size()); k >= 0; k--) {
      hand.insert(hand.end(), k, deck[kind].first);
      self(self, kind + 1, ways * choose(deck[kind].second, k));
      hand.resize(hand.size() - k);
    }
  };
  walk(walk, 0, 1);
  fprintf(stderr,
          "limit %d hands %ld solvable %ld of %ld perfect %ld draws %ld weighted %ld P %.6f cpu "
          "%.1f s\n",
          LIMIT, hands, solvable, hands * 216, perfect, draws, weighted, weighted / 216.0 / draws,
          clock() / 1e6);
}
