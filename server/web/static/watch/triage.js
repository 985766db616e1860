// An analyst's labels and dismissals, and undoing them one by one.

import { call } from "../api.js";
import { byId } from "../shared/dom.js";
import { ACTIONS } from "./story.js";

const MESSAGE_SHOWN_FOR = 6_000;

/** `change(work, mustSort)` runs a call, shows any failure and refreshes the page. */
export function triage(list, change, showsDismissed) {
  const done = []; // each has a description, and the call that reverses it
  const busy = new Set(); // stories' ids
  const [toast, undoButton] = [byId("toast"), byId("undo")];
  let timer;
  let queue = Promise.resolve();

  /** One after another, so that undoing meets them in the order in which they were asked for. */
  function inTurn(work, mustSort) {
    const turn = queue.then(work);
    queue = turn.catch(() => {});
    return change(() => turn, mustSort);
  }

  function say(message) {
    toast.textContent = message;
    toast.hidden = false;
    undoButton.ariaDisabled = done.length ? null : "true";
    clearTimeout(timer);
    timer = setTimeout(() => (toast.hidden = true), MESSAGE_SHOWN_FOR);
  }

  async function carryOut(story, key) {
    const { name, label } = ACTIONS[key];
    const [path, title] = [`watch/stories/${story.id}`, `“${(story.title ?? story.url).slice(0, 60)}”`];
    if (key === "c") {
      await call(`${path}/case`, {});
      return say(`Sent ${title} to the desk.`);
    }
    if (label) {
      const { label_id, story: labelled } = await call(`${path}/label`, { label });
      Object.assign(story, labelled);
      const reverse = () => call(`labels/${label_id}`, undefined, "DELETE");
      done.push({ description: `Labelled ${title} as ${name.toLowerCase()}.`, reverse });
    } else {
      const dismiss = (dismissed) => call(`${path}/dismiss`, { dismissed });
      const was = story.dismissed;
      await dismiss(!was);
      if (!was && !showsDismissed()) list.remove(story.id);
      done.push({ description: `${was ? "Brought back" : "Dismissed"} ${title}.`, reverse: () => dismiss(was) });
    }
    say(done.at(-1).description);
  }

  async function act(id, key) {
    const { story, element } = list.get(id);
    const { label } = ACTIONS[key];
    if (busy.has(id) || (label && label === story.label)) return;
    if (key !== "c") (element.nextElementSibling ?? element).focus({ preventScroll: element.matches(":hover") });
    busy.add(id);
    await inTurn(() => carryOut(story, key));
    busy.delete(id);
  }

  function undo() {
    return inTurn(async () => {
      if (!done.length) return;
      await done.at(-1).reverse();
      say(`Undone: ${done.pop().description}`);
    }, true);
  }

  undoButton.onclick = undo;
  return { act, undo };
}
