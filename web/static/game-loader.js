// Loads a game's own part of the page, with its styles.
import { el } from "./ui.js";

export async function gameModule(gameInfo, file) {
  if (!gameInfo.files.includes(file)) return { ...(await import("./play/text-board.js")), unload() {} };
  const { folder } = gameInfo;
  const link = el("link", { rel: "stylesheet", href: `${folder}/style.css` });
  const styled = gameInfo.files.includes("style.css") && new Promise((resolve) => {
    link.onload = link.onerror = resolve;
    document.head.append(link);
  });
  const [module] = await Promise.all([import(`./${folder}/${file}`), styled]);
  return { ...module, unload: () => link.remove() };
}
