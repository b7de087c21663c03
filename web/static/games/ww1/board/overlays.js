// What is drawn over the map: the arrows of moves.
import { svg } from "../../../ui.js";

/** It is curved, and broader for a larger force. */
export function arrow(map, from, to, strength, kind) {
  const [[x, y], [u, v]] = [map.places[from].anchor, map.places[to].anchor];
  const length = Math.hypot(u - x, v - y);
  const [start, end] = [Math.min(length * 0.14, 60), length - Math.min(length * 0.26, 105)];
  const half = Math.min(7 + Math.sqrt(strength) * 3.4, 26);
  const [neck, bow] = [end - half * 2.3, -length * 0.13];
  const middle = (start + neck) / 2;
  const edge = `M${start} 0Q${middle} ${bow - half} ${neck} ${bow / 2.4 - half}l4 ${-half * 0.9}L${end} ${bow / 5}`;
  const back = `L${neck - 8} ${bow / 2.4 + half * 1.9}l3 ${-half * 0.9}Q${middle} ${bow + half} ${start} 0z`;
  const turn = (Math.atan2(v - y, u - x) * 180) / Math.PI;
  return svg(`path.ww-arrow.${kind}`, { d: edge + back, transform: `translate(${x} ${y}) rotate(${turn})` });
}
