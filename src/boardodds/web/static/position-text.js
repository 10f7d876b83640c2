// A position and a trade, as the files that the server and the command line read.

const quoted = JSON.stringify;
const list = (items) => `[${items.join(", ")}]`;
const place = (id) => (/^\d+$/.test(id) ? id : quoted(id));

export const usualName = (n) => `Seat ${n + 1}`;

/** A mapping on one line, without the keys that have nothing to say. */
function line(fields) {
  const said = Object.entries(fields).filter(([, value]) => ![false, "[]", "{}"].includes(value));
  return `  - {${said.map(([key, value]) => `${key}: ${value}`).join(", ")}}\n`;
}

/** The comments of a typed file go to the top of the one that replaces it. */
const comments = (text) => [...text.matchAll(/^(?:[^"'\n]*?\s)??(#.*)$/gm)].map(([, comment]) => `${comment}\n`).join("");

export function positionText({ about, players, held, pot, board }, before) {
  const player = ({ name, cash, place: at, tries, pardons }, n) => {
    const own = Object.entries(held).filter(([, { seat }]) => seat === n + 1);
    const houses = own.filter(([, { level }]) => level).map(([square, { level }]) => `${square}: ${level === board.hotel ? "hotel" : level}`);
    return line({
      name: name !== usualName(n) && quoted(name),
      cash,
      place: place(at),
      tries: tries > 0 && tries,
      deeds: list(own.map(([square]) => square)),
      houses: `{${houses.join(", ")}}`,
      mortgaged: list(own.filter(([, { mortgaged }]) => mortgaged).map(([square]) => square)),
      pardons: list(pardons.map((deck) => quoted(deck))),
    });
  };
  const heading = comments(before) + (about ? `about: ${quoted(about)}\n` : "");
  return `${heading}players:\n${players.map(player).join("")}${pot === null ? "" : `pot: ${pot}\n`}`;
}

export function tradeText({ players, transfers }, before) {
  const transfer = ({ from, to, cash, deeds, pardons }) =>
    line({
      from: quoted(players[from - 1].name),
      to: quoted(players[to - 1].name),
      cash: cash > 0 && cash,
      deeds: list(deeds),
      pardons: list(pardons.map((deck) => quoted(deck))),
    });
  const made = transfers.filter(({ cash, deeds, pardons }) => cash || deeds.length || pardons.length);
  return made.length ? `${comments(before)}transfers:\n${made.map(transfer).join("")}` : "";
}
