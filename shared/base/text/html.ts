import { grouped } from './wording.ts';

/** Markup. Any other value put into a template is text, and is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Markup = Html | string | number | false | undefined | Markup[];

export const escapeMarkup = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function render(content: Markup): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(render).join('');
  return content === false || content === undefined ? '' : escapeMarkup(String(content));
}

export const html = (template: TemplateStringsArray, ...values: Markup[]): Html =>
  new Html(template.map((markup, i) => markup + render(values[i])).join(''));

export function table(headings: string[], rows: (string | number)[][]): Html {
  const kind = (cell: string | number | undefined) =>
    typeof cell === 'number' ? 'number' : 'text';
  const shown = (cell: string | number) =>
    typeof cell === 'string' ? cell : Number.isInteger(cell) ? grouped(cell) : cell.toFixed(3);
  const head = headings.map(
    (heading, i) => html`<th scope="col" class="${kind(rows[0]?.[i])}">${heading}</th>`,
  );
  const body = rows.map(
    (row) =>
      html`<tr>
        ${row.map((cell) => html`<td class="${kind(cell)}">${shown(cell)}</td>`)}
      </tr>`,
  );
  return html`<div class="scroll">
    <table>
      <thead>
        <tr>
          ${head}
        </tr>
      </thead>
      <tbody>
        ${body}
      </tbody>
    </table>
  </div>`;
}

/** JSON that cannot end the script element that holds it. */
export const inertJson = (value: unknown): string =>
  JSON.stringify(value).replaceAll('<', '\\u003c');
