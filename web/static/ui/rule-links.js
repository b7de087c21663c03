// A rule's id, wherever it stands, opens the rule. The game's screen listens for the click.
import { el } from "./dom.js";

export const ruleLink = (id) => el("a.rule-link", { href: "#", "data-rule": id }, id);

/** A text, with a link for each "rule X1" in it. */
export const withRuleLinks = (text) => text.split(/(?<=\b[Rr]ule )([A-Z]\d{1,2})\b/).map((part, n) => (n % 2 ? ruleLink(part) : part));
