import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import type { Network, NetworkEdge } from './network.ts';

export interface PlacedNode {
  x: number;
  y: number;
  radius: number;
}

export const FONT_SIZE = 14;
/** Only a word's closest edges pull on it in the layout. */
const EDGES_PER_NODE = 4;
const TICKS = 150;

/** Each node's strongest edges, the weakest first. All of them together would be a blur. */
export function drawnEdges({ nodes, edges }: Network): NetworkEdge[] {
  const degrees = new Uint32Array(nodes.length);
  return edges
    .toSorted((a, b) => b.cosine - a.cosine)
    .filter(({ source, target }) => Math.min(degrees[source]++, degrees[target]++) < EDGES_PER_NODE)
    .reverse();
}

function radiusOf(word: string): number {
  const ems = [...word].reduce((width, character) => width + (character < '\u2e80' ? 0.6 : 1), 0);
  return Math.max(16, 6 + (FONT_SIZE * ems) / 2);
}

/** Places similar words close together. d3's forces start from fixed places, so this repeats. */
export function layOut({ nodes }: Network, edges: NetworkEdge[]): PlacedNode[] {
  const placed = nodes.map(({ word }) => ({ x: NaN, y: NaN, radius: radiusOf(word) }));
  const strongest = Math.max(...edges.map(({ cosine }) => cosine));
  const links = forceLink<PlacedNode, NetworkEdge>(edges.map((edge) => ({ ...edge })))
    .distance(({ cosine }) => 150 - (90 * cosine) / strongest)
    .strength(({ cosine }) => (0.6 * cosine) / strongest);
  forceSimulation(placed)
    .stop()
    .alphaDecay(0.04)
    .force('links', links)
    .force('charge', forceManyBody().strength(-260))
    .force('collide', forceCollide<PlacedNode>(({ radius }) => radius + 6).iterations(2))
    .force('x', forceX().strength(0.06))
    .force('y', forceY().strength(0.1))
    .tick(TICKS);
  return placed.map(({ x, y, radius }) => ({ x: Math.round(x), y: Math.round(y), radius }));
}
