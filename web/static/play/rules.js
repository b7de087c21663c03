// The game's rules, to read and to search.
import { request } from "../api.js";
import { counted, dialog, el, ruleLink, showingRefusals } from "../ui.js";

const ID = /\b([A-Z]\d{1,2})\b/;

/** Opens the rules, at the one with this id if one is given. */
export async function showRules(gameInfo, id) {
  if (!document.querySelector("dialog.rules")) {
    const html = await showingRefusals(() => request(`catalogue/${gameInfo.name}/rules`));
    if (!html || document.querySelector("dialog.rules")) return;
    open(gameInfo, html);
  }
  const box = document.querySelector("dialog.rules");
  const row = id && box.querySelector(`tr[data-id="${CSS.escape(id)}"]`);
  if (!row) return;
  box.querySelector("input").value = "";
  box.querySelector("input").dispatchEvent(new Event("input"));
  box.querySelector(".chosen")?.classList.remove("chosen");
  row.classList.add("chosen");
  row.scrollIntoView({ block: "center" });
}

function open(gameInfo, html) {
  const page = el("div.rules-page");
  page.innerHTML = html; // our own manual, never a user's text
  page.querySelector("h1").remove();
  linkIds(page);
  const count = el("span.small.muted", { role: "status" });
  const oninput = ({ target }) => (count.textContent = search(page, target.value));
  const input = el("input", { type: "search", placeholder: "Search by word or id", "aria-label": "Search the rules", oninput });
  dialog({ title: `The rules of ${gameInfo.title}`, body: [el("div.row", input, count), page] });
  page.closest("dialog").classList.add("rules");
}

function linkIds(page) {
  const rows = [...page.querySelectorAll("tbody tr")].filter((row) => /^[A-Z]\d+$/.test(row.cells[0].textContent));
  const ids = new Set(rows.map((row) => (row.dataset.id = row.cells[0].textContent)));
  const isId = (part, n) => n % 2 && ids.has(part);
  for (const parent of page.querySelectorAll("p, td:not(:first-child)")) {
    for (const text of [...parent.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE)) {
      text.replaceWith(...text.data.split(ID).map((part, n) => (isId(part, n) ? ruleLink(part) : part)));
    }
  }
}

/** Leaves the rows and paragraphs that hold every word, under their headings. Says how many. */
function search(page, typed) {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  let [heading, found] = [null, 0];
  const keep = (node) => {
    const text = `${heading?.textContent ?? ""} ${node.textContent}`.toLowerCase();
    node.hidden = !words.every((word) => text.includes(word));
    found += !node.hidden;
    return !node.hidden;
  };
  for (const block of page.children) {
    if (block.matches("h2, h3")) (heading = block).hidden = words.length > 0;
    else if (block.matches("table")) block.hidden = ![...block.tBodies[0].rows].filter(keep).length;
    else keep(block);
    if (heading && !block.hidden) heading.hidden = false;
  }
  page.scrollTop = 0;
  return words.length ? counted(found, "match", "matches") : "";
}
