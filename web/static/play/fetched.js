// A tab's contents that come from the server: fetched while it is open, one request at a time.
import { el, fill, sentence } from "../kit/dom.js";
import { request } from "../server.js";

export function fetched(match, route, draw) {
  const node = el(`div.${route}`, el("p.muted", "Working it out…"));
  let [revision, data, waiting] = [null, null, false];

  async function update() {
    if (data) fill(node, draw(data));
    if (waiting || (revision === match.now.revision && !data?.more)) return;
    [revision, waiting] = [match.now.revision, true];
    try {
      data = await request(`${match.path}/${route}`);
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
