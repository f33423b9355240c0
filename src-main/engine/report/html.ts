/** A piece of HTML. It can only be made here, so text from outside never becomes markup by accident. */
class Markup {
  constructor(readonly text: string) {}
}
export type Html = Markup;

export type Content = Html | string | number | false | null | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (content === false || content === null || content === undefined) return '';
  if (typeof content === 'object') return content.map(render).join('');
  // A bidirectional control character in one cell would reverse the text that follows it.
  return String(content)
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/(?![\t\n\r])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

/** Composes HTML. An interpolated string is text. Under the name `html`, the formatter would respace the pieces. */
export const markup = (pieces: TemplateStringsArray, ...parts: Content[]): Html =>
  new Markup(pieces.reduce((text, piece, index) => text + render(parts[index - 1]) + piece));

/** `figures` is how many of the last columns hold figures. */
export function table(headings: string[], figures: number, rows: Content[][]): Html {
  const kind = (place: number) => (place >= headings.length - figures ? markup` class="figure"` : '');
  return markup`<table><thead><tr>${headings.map((heading, place) => markup`<th${kind(place)}>${heading}</th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr>${row.map((cell, place) => markup`<td${kind(place)}>${cell}</td>`)}</tr>\n`)}</tbody></table>`;
}
