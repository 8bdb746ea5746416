import { grouped } from '../shared/base/text/wording.ts';
import { CHINESE, element } from './elements.ts';

const PAGE = 12;

export interface Column<Row> {
  name: string;
  value(row: Row): string | number;
  decimals?: number;
  /** Prose, which may wrap. */
  wide?: boolean;
}

export interface TableOptions<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  /** What opens below a row when it is chosen. */
  details: (row: Row) => Node;
}

/** A table that sorts by any column, filters by its text, and shows a page of rows at a time. */
export function dataTable<Row>({ label, columns, rows, details }: TableOptions<Row>): HTMLElement {
  if (rows.length === 0) return element('p', { className: 'aside' }, 'There are none.');
  const isNumber = columns.map((column) => typeof column.value(rows[0]) === 'number');
  const classOf = (i: number) => (isNumber[i] ? 'number' : columns[i].wide ? 'wide' : 'word');
  let sorted = rows;
  let shown = PAGE;

  const rowOf = (row: Row) => {
    const texts = columns.map((column) => {
      const value = column.value(row);
      return typeof value === 'string'
        ? value
        : column.decimals
          ? value.toFixed(column.decimals)
          : grouped(value);
    });
    const opener = element(
      'button',
      { type: 'button', className: 'opener', ariaExpanded: 'false' },
      texts[0],
    );
    const cells = texts.map((text, i) =>
      element(
        'td',
        { className: classOf(i), lang: isNumber[i] ? 'en' : CHINESE },
        i === 0 ? opener : text,
      ),
    );
    const made = element('tr', { className: 'row' }, ...cells);
    made.onclick = () => {
      const open = opener.ariaExpanded === 'true';
      opener.ariaExpanded = String(!open);
      if (open) made.nextElementSibling?.remove();
      else
        made.after(
          element(
            'tr',
            { className: 'details' },
            element('td', { colSpan: columns.length }, details(row)),
          ),
        );
    };
    return made;
  };

  const body = element('tbody');
  const filter = element('input', {
    type: 'search',
    placeholder: 'Filter',
    ariaLabel: `Filter ${label}`,
    lang: CHINESE,
  });
  const status = element('span', { className: 'aside', role: 'status' });
  const more = element('button', { type: 'button' }, 'Show more');
  const draw = () => {
    const wanted = filter.value.replace(/\s/g, '').toLowerCase();
    const textOf = (row: Row) =>
      columns.map((column, i) => (isNumber[i] || column.wide ? '|' : column.value(row))).join('');
    const matching = wanted
      ? sorted.filter((row) => textOf(row).replace(/\s/g, '').toLowerCase().includes(wanted))
      : sorted;
    body.replaceChildren(...matching.slice(0, shown).map(rowOf));
    status.textContent = `${grouped(Math.min(shown, matching.length))} of ${grouped(matching.length)}`;
    more.disabled = shown >= matching.length;
  };
  filter.oninput = draw;
  more.onclick = () => ((shown *= 3), draw());

  const headings = columns.map((column, i) => {
    const heading = element('th', { scope: 'col', className: classOf(i) });
    const sort = () => {
      const descending = heading.ariaSort ? heading.ariaSort === 'ascending' : isNumber[i];
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = descending ? 'descending' : 'ascending';
      const compare = (a: Row, b: Row) =>
        Number(column.value(a) > column.value(b)) - Number(column.value(a) < column.value(b));
      sorted = [...rows].sort((a, b) => (descending ? compare(b, a) : compare(a, b)));
      draw();
    };
    heading.append(element('button', { type: 'button', onclick: sort }, column.name));
    return heading;
  });

  draw();
  const table = element(
    'table',
    { ariaLabel: label },
    element('thead', {}, element('tr', {}, ...headings)),
    body,
  );
  return element(
    'div',
    {},
    element('div', { className: 'tools' }, filter, status, more),
    element('div', { className: 'scroll' }, table),
  );
}
