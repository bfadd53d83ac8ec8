#include "server/game/matching.hpp"

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

namespace marienbad::game {

Pairs cheapest_matching(std::size_t count, const std::vector<Candidacy>& candidacies) {
    constexpr std::int64_t pair_weight = std::int64_t{1} << 40U;
    using Graph = lemon::SmartGraph;
    Graph graph;
    std::vector<Graph::Node> nodes(count);
    for (Graph::Node& node : nodes) {
        node = graph.addNode();
    }
    Graph::EdgeMap<std::int64_t> weights(graph);
    for (const Candidacy& each : candidacies) {
        weights[graph.addEdge(nodes.at(each.one), nodes.at(each.another))] = pair_weight - each.cost;
    }
    lemon::MaxWeightedMatching<Graph, Graph::EdgeMap<std::int64_t>> matching(graph, weights);
    matching.run();
    Pairs pairs;
    for (std::size_t one = 0; one < count; ++one) {
        if (const int mate = Graph::id(matching.mate(nodes[one])); mate > static_cast<int>(one)) {
            pairs.emplace_back(one, mate);
        }
    }
    return pairs;
}

}  // namespace marienbad::game
