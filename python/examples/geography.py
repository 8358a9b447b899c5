"""A game on a networkx graph: walk along an edge to a vertex that has not been visited."""

import networkx
import zug

GRAPH = networkx.petersen_graph()


@zug.impartial
def geography(vertex, visited):
    for neighbour in GRAPH[vertex]:
        if neighbour not in visited:
            yield neighbour, visited | {neighbour}


if __name__ == "__main__":
    print(zug.fair(geography(0, frozenset({0}))))
