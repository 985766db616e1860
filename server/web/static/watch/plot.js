// A story's running total of posts and reposts, as a small plot.

const [WIDTH, HEIGHT] = [100, 40];

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** `spread` is a list of [time, total]. The line runs on to now, so that a story that has stalled looks flat. */
export function spreadPlot(spread, description) {
  const points = spread.map(([time, total]) => [Date.parse(time), total]);
  const start = points[0][0];
  const end = Math.max(Date.now(), points.at(-1)[0], start + 1);
  const top = Math.max(...points.map(([, total]) => total), 1);
  const line = [[start, 0], ...points, [end, points.at(-1)[1]]]
    .map(([time, total]) => `${((time - start) / (end - start)) * WIDTH},${HEIGHT * (1 - total / top)}`)
    .join(" ");
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": description },
    svg("polygon", { points: `${line} ${WIDTH},${HEIGHT}` }),
    svg("polyline", { points: line }),
  );
}
