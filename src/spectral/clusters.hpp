#pragma once

#include <chrono>
#include <cstdint>
#include <span>

#include "core/run_control.hpp"
#include "coterie/spectral.hpp"
#include "spectral/eigenvectors.hpp"
#include "spectral/graph.hpp"

// Spectral clustering, for solvers that are already inside a run.

namespace coterie {

/// Time for the eigenvectors after a stop, without which the labels would be random.
inline constexpr std::chrono::milliseconds kEigenGrace(250);

/// How many eigenvectors `spectral_clusters` can use: some more than there are clusters.
[[nodiscard]] std::size_t vectors_for(std::size_t clusters);

/// Clusters by the graph's spectrum, which must have `clusters` vectors at least.
[[nodiscard]] SpectralClusters spectral_clusters(const Spectrum& spectrum, std::size_t clusters,
                                                 std::uint64_t seed, const RunControl& control);

/// Renumbers labels from 0 in order of first appearance, leaving negative ones as they are.
void number_by_appearance(std::span<int> labels);

}  // namespace coterie
