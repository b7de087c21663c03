// Loads a game's own part of the page, with its styles.
import { el } from "./kit/dom.js";

export async function gameModule(card, file) {
  if (!card.files.includes(file)) return { ...(await import("./play/plain.js")), unload() {} };
  const { folder } = card;
  const link = el("link", { rel: "stylesheet", href: `${folder}/board.css` });
  const styled = card.files.includes("board.css") && new Promise((resolve) => {
    link.onload = link.onerror = resolve;
    document.head.append(link);
  });
  const [module] = await Promise.all([import(`./${folder}/${file}`), styled]);
  return { ...module, unload: () => link.remove() };
}

export function homeLink() {
  return el(
    "a.home",
    { href: "#/", "aria-label": "Petrograd: all games" },
    el("img", { src: "emblem.svg", alt: "" }),
    el("span", "Petrograd"),
  );
}
