// Draws cards of rows on the table's felt, in the page's own font and colors.

/**
 * @typedef {{name: string, cells: string[], strong: boolean, place?: string, aside?: string,
 *   badge?: {letters: string, color: string}}} Row
 * @typedef {{rows: Row[], heading?: string, columns?: string[]}} Card
 * @typedef {{league: string, title: string, subtitle: string, cards: Card[], champion?: string,
 *   note?: string, large?: boolean}} Picture
 */

const WIDTH = 1080;
const MARGIN = 56;
const PADDING = 32;
const COLUMN = 170;
const MAX_ROWS = 64; // a chat app shrinks a taller picture until nobody can read it
const CREAM = "#fffdf8";
const PALE = "#c9dbd0";

const style = getComputedStyle(document.body);
const token = (name) => style.getPropertyValue(`--${name}`);

/** @param {Picture} picture @returns {HTMLCanvasElement} */
export function draw(picture) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH });
  const pen = canvas.getContext("2d");
  canvas.height = paint(pen, picture); // the first pass only measures, as resizing clears it
  const felt = pen.createRadialGradient(WIDTH, 0, 0, WIDTH, 0, WIDTH);
  felt.addColorStop(0, "#22684a");
  felt.addColorStop(1, token("felt"));
  pen.fillStyle = felt;
  pen.fillRect(0, 0, WIDTH, canvas.height);
  paint(pen, picture);
  return canvas;
}

/** @returns the height that it took */
function paint(pen, { league, title, subtitle, cards, champion, note, large }) {
  write(pen, `♠\uFE0E ${league.toUpperCase()}`, MARGIN, 80, { size: 30, weight: 700, color: token("fill-0") });
  write(pen, title, MARGIN, 152, { size: 76, weight: 800, color: CREAM });
  write(pen, subtitle, MARGIN, 222, { size: 34, color: PALE });
  let y = 276;
  if (champion) {
    box(pen, MARGIN, y, WIDTH - 2 * MARGIN, 104, 28, token("fill-0"));
    const look = { size: 48, weight: 800, color: token("on-fill"), align: "center", room: 900 };
    write(pen, `Champion: ${champion}`, WIDTH / 2, y + 54, look);
    y += 124;
  }
  let room = MAX_ROWS;
  for (const card of cards) {
    if (room > 0) y = paintCard(pen, { ...card, rows: card.rows.slice(0, room) }, y, large) + 20;
    room -= card.rows.length;
  }
  const footer = [room < 0 && "The rest is on the league’s page.", note].filter(Boolean).join(" ");
  for (const line of wrap(pen, footer, 34)) write(pen, line, MARGIN, (y += 48) - 12, { size: 34, color: CREAM });
  return y + MARGIN - 12;
}

/** @param {Card} card @returns where it ends */
function paintCard(pen, { heading, columns, rows }, top, large) {
  const [height, size] = large ? [150, 56] : columns ? [88, 40] : [68, 40];
  const right = WIDTH - MARGIN - PADDING;
  let y = top + (columns ? 68 : 14);
  const bottom = y + rows.length * height + 14;
  box(pen, MARGIN, top, WIDTH - 2 * MARGIN, bottom - top, 28, token("card"));
  const cellAt = (index, cells) => right - COLUMN * (cells.length - 1 - index);
  const muted = { size: 28, weight: 600, color: token("muted") };
  write(pen, heading ?? "", MARGIN + PADDING, top + 38, { ...muted, room: 560 });
  columns?.forEach((name, index) => write(pen, name, cellAt(index, columns), top + 38, { ...muted, align: "right" }));

  for (const { place, badge, name, aside, cells, strong } of rows) {
    const middle = y + height / 2 + 2;
    const look = { size, weight: strong ? 700 : 400, color: token(strong ? "ink" : "muted") };
    let x = MARGIN + PADDING;
    if (columns) {
      box(pen, x, y, right - x, 2, 0, token("line"));
      write(pen, place, x + 20, middle, { ...muted, size: 34, align: "center" });
      x += 62;
    }
    if (badge) {
      box(pen, x, middle - 31, 60, 60, 18, badge.color);
      write(pen, badge.letters, x + 30, middle, { size: 26, weight: 800, color: token("card"), align: "center" });
      x += 80;
    }
    const room = right - x - (large ? 280 : COLUMN * cells.length);
    write(pen, name, x, aside ? middle - 13 : middle, { ...look, room });
    if (aside) write(pen, aside, x, middle + 23, { ...muted, size: 24, room });
    cells.forEach((cell, index) => {
      const shown = index ? { ...muted, size: 36, weight: 400 } : { ...look, size: large ? 112 : size };
      write(pen, cell, cellAt(index, cells), middle, { ...shown, align: "right" });
    });
    y += height;
  }
  return bottom;
}

/** One line of text, cut short if it needs more than `room`. */
function write(pen, words, x, y, { size, weight = 400, color, align = "left", room = WIDTH - 2 * MARGIN }) {
  const font = `${weight} ${size}px ${style.fontFamily}`;
  Object.assign(pen, { font, fillStyle: color, textAlign: align, textBaseline: "middle" });
  const letters = [...words];
  while (pen.measureText(words).width > room && letters.pop()) words = `${letters.join("")}…`;
  pen.fillText(words, x, y);
}

function wrap(pen, paragraph, size) {
  pen.font = `${size}px ${style.fontFamily}`;
  const lines = [];
  for (const word of paragraph.split(" ").filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= WIDTH - 2 * MARGIN) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** A rounded rectangle, drawn with arcs for the sake of Safari 15. */
function box(pen, x, y, width, height, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.moveTo(x + radius, y);
  pen.arcTo(x + width, y, x + width, y + height, radius);
  pen.arcTo(x + width, y + height, x, y + height, radius);
  pen.arcTo(x, y + height, x, y, radius);
  pen.arcTo(x, y, x + width, y, radius);
  pen.fill();
}
