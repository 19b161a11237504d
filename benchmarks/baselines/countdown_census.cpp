// Plain baseline for Countdown: for each hand on its own, the values of every subset of its cards.
// This is the usual breadth-first method.
// Prints each hand and its reached values, from 999 down to 0; the totals go to stderr.
#include <algorithm>
#include <bitset>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <vector>
using namespace std;
using u64 = uint64_t;

// values[mask] holds all that exactly the cards in the mask can make.
bitset<1000> reach(const vector<int>& hand) {
  static vector<u64> values[64];
  bitset<1000> reached;
  for (int mask = 1; mask < 64; mask++) {
    auto& out = values[mask];
    out.clear();
    auto keep = [&](u64 x) {
      if (x < 1000) reached[x] = true;
      if (mask != 63) out.push_back(x);
    };
    if (!(mask & (mask - 1))) keep(hand[__builtin_ctz(mask)]);
    for (int left = (mask - 1) & mask; left > (mask ^ left); left = (left - 1) & mask)
      for (u64 x : values[left])
        for (u64 y : values[mask ^ left]) {
          u64 a = max(x, y), b = min(x, y);
          keep(a + b);
          keep(a * b);
          if (a > b) keep(a - b);
          if (a % b == 0) keep(a / b);
        }
    sort(out.begin(), out.end());
    out.erase(unique(out.begin(), out.end()), out.end());
  }
  return reached;
}

int main() {
  const int cards[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 25, 50, 75, 100};
  long hands = 0, solvable = 0, perfect = 0;
  vector<int> hand;
  auto walk = [&](auto& self, int next) -> void {
    if (hand.size() == 6) {
      auto reached = reach(hand);
      for (int card : hand) printf("%d ", card);
      puts(reached.to_string().c_str());
      int n = (reached >> 100).count();
      hands++;
      solvable += n;
      perfect += n == 900;
      return;
    }
    if (next == 14) return;
    for (int k = 0; k <= (next < 10 ? 2 : 1) && hand.size() + k <= 6; k++) {
      hand.insert(hand.end(), k, cards[next]);
      self(self, next + 1);
      hand.resize(hand.size() - k);
    }
  };
  walk(walk, 0);
  double cpu = clock() / 1e6;
  fprintf(stderr, "hands %ld solvable %ld perfect %ld cpu %.2f s, %.3f ms a hand\n", hands,
          solvable, perfect, cpu, 1e3 * cpu / hands);
}
