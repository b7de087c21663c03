// A tab's contents that come from the server: fetched while it is open, one request at a time.
import { el, fill, sentence } from "../kit/dom.js";
import { onceCompiled, request } from "../server.js";

export const COMPILING = "The search is being compiled, which happens only once.";

export function fetched(match, route, draw) {
  const node = el(`div.${route}`, el("p.muted", "Working it out…"));
  let [revision, data, waiting] = [null, null, false];

  async function update() {
    if (data) fill(node, draw(data));
    if (waiting || (revision === match.now.revision && !data?.more)) return;
    [revision, waiting] = [match.now.revision, true];
    try {
      const wait = () => fill(node, el("p.muted", `This will come in a minute. ${COMPILING}`));
      data = await onceCompiled(() => request(`${match.path}/${route}`), wait, () => node.isConnected);
    } catch (error) {
      if (!error.forPlayer) throw error;
      data = null;
      fill(node, el("p.muted", sentence(error.message)));
    }
    waiting = false;
    if (node.offsetParent) update();
  }
  return { node, update };
}
