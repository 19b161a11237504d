// Plain baseline for Farkle strategy: scalar, one thread, simple fixed-point iteration.
// Usage: farkle_duel simple|standard GOAL     (no special rules; points are held in units of 50)
// Prints the mover's chance to win, a row for each of their scores; a summary goes to stderr.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <map>
#include <string>
#include <vector>
using namespace std;
using Counts = array<int, 6>;

struct Outcome {
  double chance;
  vector<pair<int, int>> keeps;
};  // (points, dice left to roll)

bool standard;
vector<Outcome> outcomes[7];
double farkle[7];

int worth(const Counts& c) {  // -1 unless every die scores
  int points = 0;
  for (int f = 0; f < 6 && points >= 0; f++) {
    if (c[f] % 3 && f != 0 && f != 4)
      points = -1;
    else
      points += c[f] / 3 * (f ? 2 * (f + 1) : 20) + c[f] % 3 * (f ? 1 : 2);
  }
  if (standard && count(c.begin(), c.end(), 1) == 6) points = max(points, 60);
  if (standard && count(c.begin(), c.end(), 2) == 3) points = max(points, 30);
  return points;
}

// Merges the rolls of n dice that offer the same best points for each number of dice kept.
void tabulate(int n) {
  int rolls = pow(6, n) + .5;
  map<Counts, int> sorted;
  map<array<int, 7>, int> classes;
  for (int r = 0; r < rolls; r++) {
    Counts c{};
    for (int d = 0, x = r; d < n; d++, x /= 6) c[x % 6]++;
    sorted[c]++;
  }
  for (auto& [c, ways] : sorted) {
    vector<int> dice;
    for (int f = 0; f < 6; f++) dice.insert(dice.end(), c[f], f);
    array<int, 7> best{};
    for (int m = 1; m < 1 << n; m++) {
      Counts kept{};
      for (int d = 0; d < n; d++) kept[dice[d]] += m >> d & 1;
      int& slot = best[__builtin_popcount(m)];
      slot = max(slot, worth(kept));
    }
    classes[best] += ways;
  }
  for (auto& [best, ways] : classes) {
    Outcome o{1.0 * ways / rolls, {}};
    for (int k = 1; k <= n; k++)
      if (best[k]) o.keeps.push_back({best[k], k == n ? 6 : n - k});
    if (o.keeps.empty())
      farkle[n] = o.chance;
    else
      outcomes[n].push_back(o);
  }
}

// The value of a fresh turn, given what banking t is worth; from `top` on, the player banks.
template <class Bank>
double turn(int top, double bust, Bank bank) {
  static vector<array<double, 7>> value;
  value.resize(top + 61);
  for (int t = top; t <= top + 60; t++) value[t].fill(bank(t));
  for (int t = top - 1; t >= 0; t--)
    for (int n = t ? 1 : 6; n <= 6; n++) {
      double roll = farkle[n] * bust;
      for (auto& o : outcomes[n]) {
        double best = 0;
        for (auto [points, left] : o.keeps) best = max(best, value[t + points][left]);
        roll += o.chance * best;
      }
      value[t][n] = t ? max(roll, bank(t)) : roll;
    }
  return value[0][6];
}

int main(int, char** argv) {
  standard = string(argv[1]) == "standard";
  int goal = atoi(argv[2]) / 50;
  for (int n = 1; n <= 6; n++) tabulate(n);
  fprintf(stderr, "farkle chance by dice");
  for (int n = 1; n <= 6; n++) fprintf(stderr, " %.6f", farkle[n]);
  fprintf(stderr, "\npoints per turn %.5f\n", turn(2000, 0, [](int t) { return 50.0 * t; }));
  vector<vector<double>> win(goal, vector<double>(goal, .5));
  auto update = [&](int i, int j) {
    double old = win[i][j];
    win[i][j] =
        turn(goal - i, 1 - win[j][i], [&](int t) { return i + t >= goal ? 1 : 1 - win[j][i + t]; });
    return fabs(win[i][j] - old);
  };
  // Scores only rise, so each pair of positions needs only itself and higher sums.
  for (int sum = 2 * goal - 2; sum >= 0; sum--)
    for (int i = max(0, sum - goal + 1); 2 * i <= sum; i++)
      while (update(i, sum - i) + update(sum - i, i) > 1e-12) {
      }
  fprintf(stderr, "first player wins %.9f\n200 behind %.9f\ncpu %.1f s\n", win[0][0], win[0][4],
          clock() / 1e6);
  for (auto& row : win) {
    for (double chance : row) printf("%.15f ", chance);
    puts("");
  }
}
