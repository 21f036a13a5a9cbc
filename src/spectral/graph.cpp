#include "spectral/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/parallel.hpp"
#include "coterie/error.hpp"

namespace coterie {

void merge_links(std::vector<Link>& links) {
  std::ranges::sort(links, {}, [](const Link& link) { return std::pair(link.node, link.weight); });
  std::size_t size = 0;
  for (const Link& link : links) {
    if (size > 0 && links[size - 1].node == link.node) {
      links[size - 1].weight += link.weight;
    } else {
      links[size++] = link;
    }
  }
  links.resize(size);
}

void normalise_links(std::vector<Link>& links) {
  double square = 0;
  for (const Link& link : links) square += static_cast<double>(link.weight) * link.weight;
  for (Link& link : links) link.weight = static_cast<float>(link.weight / std::sqrt(square));
}

void keep_heaviest(std::vector<Link>& links, std::size_t count) {
  const auto heavier = [](const Link& a, const Link& b) {
    return a.weight != b.weight ? a.weight > b.weight : a.node < b.node;
  };
  if (links.size() > count) {
    std::ranges::nth_element(links, links.begin() + count, heavier);
    links.resize(count);
  }
  std::ranges::sort(links, heavier);
}

Graph plus_transpose(Graph graph) {
  std::vector<std::size_t> own;
  own.reserve(graph.size());
  for (const auto& links : graph) own.push_back(links.size());
  for (std::uint32_t node = 0; node < graph.size(); ++node) {
    for (std::size_t i = 0; i < own[node]; ++i) {
      const Link link = graph[node][i];
      graph[link.node].push_back({node, link.weight});
    }
  }
  for_each_index(graph.size(), 512, [&](std::size_t node) { merge_links(graph[node]); });
  return graph;
}

Graph graph_from_edges(std::size_t nodes, std::span<const Edge> edges) {
  double heaviest = 0;
  for (const Edge& edge : edges) {
    if (std::max(edge.from, edge.to) >= nodes) {
      throw InputError(
          fmt::format("edge {}–{} has an end outside the {} nodes", edge.from, edge.to, nodes));
    }
    if (!std::isfinite(edge.weight) || edge.weight < 0) {
      throw InputError(
          fmt::format("edge {}–{} has weight {}, but must have a finite one, 0 or more", edge.from,
                      edge.to, edge.weight));
    }
    if (edge.from != edge.to) heaviest = std::max(heaviest, edge.weight);
  }
  Graph graph(nodes);
  for (const Edge& edge : edges) {
    if (edge.from == edge.to || edge.weight == 0) continue;
    // Nothing spectral depends on the unit, and this one keeps any weights in single precision.
    const auto weight = static_cast<float>(std::max(edge.weight / heaviest, 1e-30));
    graph[edge.from].push_back({edge.to, weight});
  }
  return plus_transpose(std::move(graph));
}

std::vector<double> degrees(const Graph& graph) {
  std::vector<double> sums(graph.size());
  for (std::size_t node = 0; node < graph.size(); ++node) {
    for (const Link& link : graph[node]) sums[node] += link.weight;
  }
  return sums;
}

std::vector<std::vector<std::uint32_t>> components(const Graph& graph,
                                                   std::span<const std::uint8_t> side) {
  std::vector<std::vector<std::uint32_t>> found;
  std::vector<bool> seen(graph.size());
  for (std::uint32_t start = 0; start < graph.size(); ++start) {
    if (seen[start]) continue;
    seen[start] = true;
    auto& nodes = found.emplace_back(1, start);
    for (std::size_t next = 0; next < nodes.size(); ++next) {
      for (const Link& link : graph[nodes[next]]) {
        if (seen[link.node] || (!side.empty() && side[link.node] != side[start])) continue;
        nodes.push_back(link.node);
        seen[link.node] = true;
      }
    }
  }
  std::ranges::stable_sort(found, std::greater(), [](const auto& nodes) { return nodes.size(); });
  return found;
}

std::array<Graph, 2> cut_apart(Graph graph, std::span<const std::uint8_t> side) {
  std::array<Graph, 2> halves;
  std::vector<std::uint32_t> place(graph.size());
  for (std::size_t node = 0; node < graph.size(); ++node) {
    std::erase_if(graph[node], [&](const Link& link) { return side[link.node] != side[node]; });
    place[node] = halves.at(side[node]).size();
    halves.at(side[node]).push_back(std::move(graph[node]));
  }
  for (Graph& half : halves) {
    for (auto& links : half) {
      for (Link& link : links) link.node = place[link.node];
    }
  }
  return halves;
}

}  // namespace coterie
