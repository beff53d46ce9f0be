#include "retarget/curve_solver.h"

#include <algorithm>
#include <cmath>

namespace sinew {
namespace {

// Four sums side by side, in a fixed order: quick, and the same bits everywhere.
double dot_product(const double* a, const double* b, size_t count) {
  std::array<double, 4> sums{};
  size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    for (size_t lane = 0; lane < 4; ++lane) sums[lane] += a[i + lane] * b[i + lane];
  }
  for (; i < count; ++i) sums[0] += a[i] * b[i];
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

// Influence dies away along a clip, and would end in denormal numbers, which are very slow.
double flushed(double value) { return std::abs(value) < 1e-60 ? 0 : value; }

}  // namespace

CurveSolver::CurveSolver(const Timeline& timeline, size_t curves)
    : timeline_(timeline), frames_(timeline.grid.count), curves_(curves) {
  timeline_.loops = timeline.loops && frames_ > 3;
  if (timeline_.loops) --frames_;
  const size_t count = frames_ * curves_;
  const size_t band = 2 * curves_;
  size_t size = 0;
  for (size_t row = 0; row < count; ++row) {
    // In a loop, the last two frames also touch the first two.
    first_.push_back(row < band || (timeline_.loops && row + band >= count) ? 0 : row - band);
    row_origin_.push_back(size - first_.back());
    size += row - first_.back() + 1;
  }
  equations_ = {std::vector<double>(size), std::vector<double>(count)};
}

void CurveSolver::add(Equations& equations, std::span<const Term> terms, double value, double weight) const {
  for (const Term& row : terms) {
    equations.right[row.unknown] += weight * row.factor * value;
    for (const Term& column : terms) {
      if (column.unknown <= row.unknown)
        equations.matrix[row_origin_[row.unknown] + column.unknown] += weight * row.factor * column.factor;
    }
  }
}

void CurveSolver::add_sum(Equations& equations, size_t frame, const Sum& sum, float value, float weight) const {
  std::array<Term, kMostCurves> terms;
  size_t count = 0;
  for (size_t curve = 0; curve < curves_; ++curve) {
    if (sum[curve] != 0) terms[count++] = {unknown(frame, curve), sum[curve]};
  }
  add(equations, std::span(terms).first(count), value, weight);
}

void CurveSolver::want_value(size_t frame, size_t curve, float value, float weight) {
  add(equations_, std::array{Term{unknown(frame, curve), 1}}, value, weight);
}

void CurveSolver::want_sum(size_t frame, const Sum& sum, float value, float weight) {
  add_sum(equations_, frame, sum, value, weight);
}

void CurveSolver::want_at_least(size_t frame, const Sum& sum, float least, float weight) {
  bounds_.push_back({frame, sum, least, weight});
}

void CurveSolver::want_step(size_t frame, size_t curve, float change, float time_s) {
  if (frame + 1 >= timeline_.grid.count) return;
  const double frames = time_s / std::max(timeline_.grid.step_s(), 1e-3f);
  add(equations_, std::array{Term{unknown(frame, curve), -1}, Term{unknown(frame + 1, curve), 1}}, change,
      frames * frames);
}

void CurveSolver::want_straight(size_t frame, size_t curve, float time_s) {
  if (frame + 1 >= timeline_.grid.count || (frame == 0 && !timeline_.loops)) return;
  const double frames = time_s / std::max(timeline_.grid.step_s(), 1e-3f);
  const std::array terms{Term{unknown(frame == 0 ? frames_ - 1 : frame - 1, curve), 1}, Term{unknown(frame, curve), -2},
                         Term{unknown(frame + 1, curve), 1}};
  add(equations_, terms, 0, frames * frames * frames * frames);
}

void CurveSolver::want_smooth(float time_s) {
  for (size_t frame = 0; frame < frames_; ++frame) {
    for (size_t curve = 0; curve < curves_; ++curve) want_straight(frame, curve, time_s);
  }
}

// Cholesky's method in place. The diagonal is kept as its reciprocal, and the answer replaces `right`.
void CurveSolver::factor_and_solve(Equations& equations) const {
  std::vector<double>& matrix = equations.matrix;
  std::vector<double>& x = equations.right;
  for (size_t i = 0; i < x.size(); ++i) {
    const size_t row = row_origin_[i];
    for (size_t j = first_[i]; j <= i; ++j) {
      const size_t from = std::max(first_[i], first_[j]);
      const double rest = matrix[row + j] - dot_product(&matrix[row + from], &matrix[row_origin_[j] + from], j - from);
      matrix[row + j] = j < i ? flushed(rest * matrix[row_origin_[j] + j]) : 1 / std::sqrt(std::max(rest, 1e-12));
    }
    x[i] = flushed((x[i] - dot_product(&matrix[row + first_[i]], &x[first_[i]], i - first_[i])) * matrix[row + i]);
  }
  for (size_t i = x.size(); i-- > 0;) {
    x[i] = flushed(x[i] * matrix[row_origin_[i] + i]);
    for (size_t j = first_[i]; j < i; ++j) x[j] -= matrix[row_origin_[i] + j] * x[i];
  }
}

std::vector<float> CurveSolver::solve(std::span<const float> guess, int most_rounds) const {
  std::vector<float> values(guess.begin(), guess.end());
  values.resize(timeline_.grid.count * curves_);
  std::vector<bool> counts(bounds_.size());
  Equations equations;
  for (int round = 0; round < most_rounds; ++round) {
    bool changed = round == 0;
    for (size_t i = 0; i < bounds_.size() && (round > 0 || !guess.empty()); ++i) {
      float sum = 0;
      for (size_t curve = 0; curve < curves_; ++curve)
        sum += bounds_[i].sum[curve] * values[bounds_[i].frame * curves_ + curve];
      // The last rounds only add bounds, so that none is left broken by a change of mind.
      const bool broken = sum < bounds_[i].least || (counts[i] && round + 2 >= most_rounds);
      changed = changed || broken != counts[i];
      counts[i] = broken;
    }
    if (!changed) break;
    equations = equations_;
    for (size_t i = 0; i < bounds_.size(); ++i) {
      if (counts[i]) add_sum(equations, bounds_[i].frame, bounds_[i].sum, bounds_[i].least, bounds_[i].weight);
    }
    factor_and_solve(equations);
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = static_cast<float>(equations.right[i % equations.right.size()]);
  }
  return values;
}

}  // namespace sinew
