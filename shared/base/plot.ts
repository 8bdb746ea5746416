// Load this with a dynamic import: it is most of a megabyte, and a bundle of its own.
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';

export { Plot };

/** One chart as a standalone SVG. It must have no title, caption or legend, which are HTML. */
export function chartSvg(options: Plot.PlotOptions): string {
  const { document } = parseHTML('<html></html>');
  const svg = Plot.plot({ className: 'chart', style: { fontSize: '12px' }, ...options, document });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return svg.outerHTML;
}
