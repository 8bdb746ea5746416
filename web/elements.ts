type Child = Node | string | false | undefined;

/** Makes an element. Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

/** The corpus's language, which picks the fonts and the forms of the characters. */
export const CHINESE =
  document.documentElement.dataset.script === 'simplified' ? 'zh-Hans' : 'zh-Hant';

export const byId = (id: string): HTMLElement | null => document.getElementById(id);

export function addSaveButton(figure: HTMLElement): void {
  const save = () => {
    const svg = new XMLSerializer().serializeToString(figure.querySelector('svg') as SVGElement);
    const href = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
    element('a', { href, download: `${figure.dataset.name}.svg` }).click();
  };
  figure
    .querySelector('figcaption')
    ?.append(' ', element('button', { type: 'button', onclick: save }, 'Save as SVG'));
}
