
// Makes the page's elements. Every string that it is given stays text.

/** @typedef {Node | string} Content */

const ROWS_AT_ONCE = 200;

/** @type {<Type extends HTMLElement = HTMLElement>(id: string) => Type} */
export const part = (id) => /** @type {never} */ (document.getElementById(id));

/**
 * Spells out the characters that hide or reorder text.
 * @param {string} text
 */
const inert = (text) => text.replace(/(?![\n\t\u200c\u200d])[\p{Cc}\p{Cf}]/gu, (it) => `\\u{${it.codePointAt(0)?.toString(16)}}`);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Content[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children.filter(Boolean).map((child) => (typeof child === "string" ? inert(child) : child)));
  return element;
}

export const code = (/** @type {string} */ text) => make("code", {}, text);
export const badge = (/** @type {string} */ text, tone = text) => make("span", { className: `badge ${tone}` }, text);

/**
 * What is between backticks becomes code.
 * @param {string} text
 */
export const prose = (text) => make("span", {}, ...text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? code(piece) : piece)));

/**
 * Shows a message where it will be seen, or with none, hides its place.
 * @param {string} id
 * @param {string} [message]
 */
export function say(id, message) {
  part(id).hidden = !message;
  part(id).replaceChildren(prose(message ?? ""));
  if (message) part(id).scrollIntoView({ block: "nearest" });
}

/**
 * A table that can be searched for all that its rows show, and that grows on request.
 * @param {string} name
 * @param {string[]} columns
 * @param {Content[][]} rows
 */
export function table(name, columns, rows) {
  const textOf = (/** @type {Content} */ cell) => (typeof cell === "string" ? cell : cell.textContent);
  const texts = rows.map((row) => row.map(textOf).join("\n").toLowerCase());
  const search = make("input", { type: "search", placeholder: "Search", ariaLabel: `Search the ${name}` });
  search.addEventListener("input", () => draw(ROWS_AT_ONCE));
  const body = make("tbody", {});
  const count = make("span", { className: "muted", role: "status" });
  const more = make("button", { type: "button", className: "more", onclick: () => draw(body.rows.length + ROWS_AT_ONCE) }, "Show more");

  /** @type {(content: Content, index: number) => HTMLElement} */
  const cellOf = (content, index) => {
    const cell = make("td", {}, content);
    cell.dataset.column = columns[index];
    return cell;
  };

  /** @param {number} limit */
  function draw(limit) {
    const words = search.value.toLowerCase().split(/\s+/);
    const matching = rows.filter((_, index) => words.every((word) => texts[index].includes(word)));
    body.replaceChildren(...matching.slice(0, limit).map((row) => make("tr", {}, ...row.map(cellOf))));
    count.textContent = `${matching.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
    more.hidden = matching.length <= limit;
  }

  draw(ROWS_AT_ONCE);
  const head = make("thead", {}, make("tr", {}, ...columns.map((column) => make("th", {}, column))));
  const grid = make("table", { className: "grid", ariaLabel: name }, head, body);
  return make("div", { className: "table" }, make("p", {}, search, count), make("div", { className: "card scrolls" }, grid), more);
}
