#include "rigging/weights/diffusion.h"

// Vector units sum in an order of their own, and weights must be the same on every machine.
#define EIGEN_DONT_VECTORIZE
#include <Eigen/SparseCholesky>

namespace sinew::rigging {

struct Diffusion::Factors {
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> solver;
};

Diffusion::Diffusion(std::span<const Conductor> conductors, std::span<const double> ties)
    : factors_(std::make_unique<Factors>()) {
  std::vector<double> diagonal(ties.begin(), ties.end());
  std::vector<Eigen::Triplet<double>> entries;
  entries.reserve(conductors.size() + ties.size());
  for (const auto& [a, b, strength] : conductors) {
    entries.emplace_back(static_cast<int>(std::max(a, b)), static_cast<int>(std::min(a, b)), -strength);
    diagonal[a] += strength;
    diagonal[b] += strength;
  }
  const auto count = static_cast<int>(ties.size());
  for (int point = 0; point < count; ++point) entries.emplace_back(point, point, diagonal[point]);
  Eigen::SparseMatrix<double> lower(count, count);
  lower.setFromTriplets(entries.begin(), entries.end());
  factors_->solver.compute(lower);  // Its diagonal dominates, so this cannot fail.
}

Diffusion::~Diffusion() = default;

void Diffusion::settle(std::span<double> heat) const {
  Eigen::Map<Eigen::VectorXd> values(heat.data(), static_cast<Eigen::Index>(heat.size()));
  values = Eigen::VectorXd(factors_->solver.solve(values));
}

}  // namespace sinew::rigging
