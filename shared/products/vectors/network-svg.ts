import { escapeMarkup } from '../../base/text/html.ts';
import { drawnEdges, FONT_SIZE, layOut } from './network-layout.ts';
import type { Network, NetworkNode } from './network.ts';

/** The paper's colours. A mis-split's outline is also dashed, for readers who cannot tell them apart. */
const STYLES: Record<NetworkNode['kind'], { label: string; paint: string }> = {
  node: { label: 'node word', paint: 'fill="#fdd08a" stroke="#c77700"' },
  sound: { label: 'sound collocate', paint: 'fill="#bcd9f5" stroke="#2b6cb0"' },
  missplit: { label: 'mis-split', paint: 'fill="#f8bcbc" stroke="#c53030" stroke-dasharray="4 2"' },
};
const MARGIN = 12;
const LEGEND = { step: 140, height: 36 };
/** The width of an edge whose cosine is 1. */
const WIDEST = 10;

/** XML allows no control characters, even escaped. */
const inert = (text: string) => escapeMarkup(text.replace(/[\p{Cc}\ufffe\uffff]/gu, '\ufffd'));

/** A standalone picture, as Figures 4 and 5 of paper 1. */
export function networkSvg(network: Network): string {
  const { nodes } = network;
  const edges = drawnEdges(network);
  const placed = layOut(network, edges);
  const extent = (axis: 'x' | 'y') => {
    const least = Math.min(...placed.map((node) => node[axis] - node.radius));
    const most = Math.max(...placed.map((node) => node[axis] + node.radius));
    return [Math.floor(least - MARGIN), Math.ceil(most - least + 2 * MARGIN)];
  };
  const [[left, drawnWidth], [top, drawnHeight]] = [extent('x'), extent('y')];
  const [width, height] = [Math.max(drawnWidth, 3 * LEGEND.step), drawnHeight + LEGEND.height];

  const lines = edges.map(({ source, target, cosine }) => {
    const [from, to] = [placed[source], placed[target]];
    const title = inert(`${nodes[source].word}, ${nodes[target].word}: ${cosine.toFixed(2)}`);
    return `<line x1="${from.x}" y1="${from.y}" x2="${to.x}" y2="${to.y}" stroke-width="${(WIDEST * cosine).toFixed(2)}"><title>${title}</title></line>`;
  });
  const discs = nodes.map(({ word, kind, repair }, i) => {
    const { x, y, radius } = placed[i];
    const title = inert(`${word}: ${STYLES[kind].label}${repair ? `, for ${repair}` : ''}`);
    return `<g class="${kind}"><title>${title}</title><circle cx="${x}" cy="${y}" r="${radius.toFixed(1)}" ${STYLES[kind].paint}/><text x="${x}" y="${y}" text-anchor="middle" dy=".35em">${inert(word)}</text></g>`;
  });
  const legend = Object.values(STYLES).map(({ label, paint }, i) => {
    const [x, y] = [left + 2 * MARGIN + i * LEGEND.step, top + height - LEGEND.height / 2];
    return `<circle cx="${x}" cy="${y}" r="7" ${paint}/><text x="${x + MARGIN}" y="${y}" dy=".35em">${label}</text>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${width}" height="${height}" viewBox="${left} ${top} ${width} ${height}" font-family="system-ui, sans-serif" font-size="${FONT_SIZE}" fill="#1a1a1a">`,
    `<title>Similarity among the collocates of ${inert(nodes[0].word)}</title>`,
    `<rect x="${left}" y="${top}" width="${width}" height="${height}" fill="#fff"/>`,
    '<g stroke="#777" stroke-opacity="0.55" stroke-linecap="round">',
    ...lines,
    '</g>',
    ...discs,
    ...legend,
    '</svg>\n',
  ].join('\n');
}
