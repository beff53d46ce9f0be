#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "sinew/asset/sampling.h"

namespace sinew {

/// The frames that a correction is solved on.
struct Timeline {
  FrameGrid grid;
  bool loops = false;  ///< The last frame is the first again.
};

/// Finds curves over a whole clip by weighted least squares, in time and memory that grow in step
/// with the number of frames. The curves of a loop close in value and slope.
///
/// Weights are relative. Those of slopes and bends are given as times: a bend time of 0.1 s lets a
/// curve follow wishes of weight 1 over about that long.
class CurveSolver {
 public:
  static constexpr size_t kMostCurves = 8;
  /// A weighted sum of the curves at one frame.
  using Sum = std::array<float, kMostCurves>;

  CurveSolver(const Timeline& timeline, size_t curves);

  void want_value(size_t frame, size_t curve, float value, float weight);
  void want_sum(size_t frame, const Sum& sum, float value, float weight);
  /// Counts only while the sum is below `least`.
  void want_at_least(size_t frame, const Sum& sum, float least, float weight);
  /// Of the change from `frame` to the next.
  void want_step(size_t frame, size_t curve, float change, float time_s);
  void want_straight(size_t frame, size_t curve, float time_s);
  /// `want_straight` for every frame and curve.
  void want_smooth(float time_s);

  /// The values frame by frame. `guess` helps to tell which bounds count; it may be empty.
  /// Every curve needs a wish for a value.
  std::vector<float> solve(std::span<const float> guess = {}, int most_rounds = 10) const;

 private:
  struct Term {
    size_t unknown = 0;
    double factor = 0;
  };
  struct Bound {
    size_t frame = 0;
    Sum sum{};
    float least = 0;
    float weight = 0;
  };
  // The normal equations. Row i is stored from column first_[i] to the diagonal.
  struct Equations {
    std::vector<double> matrix;
    std::vector<double> right;
  };

  size_t unknown(size_t frame, size_t curve) const {
    return (frame < frames_ ? frame : frame - frames_) * curves_ + curve;
  }
  void add(Equations& equations, std::span<const Term> terms, double value, double weight) const;
  void add_sum(Equations& equations, size_t frame, const Sum& sum, float value, float weight) const;
  void factor_and_solve(Equations& equations) const;

  Timeline timeline_;
  size_t frames_;  // Distinct ones.
  size_t curves_;
  std::vector<size_t> first_;
  std::vector<size_t> row_origin_;  // Where column 0 of each row would lie in `matrix`.
  Equations equations_;
  std::vector<Bound> bounds_;
};

}  // namespace sinew
