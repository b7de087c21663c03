// A tab's contents that come from the server: fetched while it is open, one request at a time.
import { onceCompiled, request } from "../api.js";
import { el, fill, onRefusal, sentence } from "../ui.js";

export const COMPILING = "The search is being compiled, which happens only once.";

export function serverTab(session, route, draw) {
  const node = el(`div.${route}`, el("p.muted", "Working it out…"));
  let [revision, data, waiting] = [null, null, false];

  async function update() {
    if (data) fill(node, draw(data));
    if (waiting || (revision === session.current.revision && !data?.more)) return;
    [revision, waiting] = [session.current.revision, true];
    const wait = () => fill(node, el("p.muted", `This will come in a minute. ${COMPILING}`));
    const refused = onRefusal((why) => fill(node, el("p.muted", sentence(why))));
    data = await onceCompiled(() => request(`${session.path}/${route}`), wait, () => node.isConnected).catch(refused);
    waiting = false;
    if (node.offsetParent) update();
  }
  return { node, update };
}
