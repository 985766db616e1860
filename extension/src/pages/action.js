import { messageOf } from "../common/errors.js";
import { button, fill } from "../ui/dom.js";

/** A button that is busy while its work runs, and then says in `status` how it went.
 * @param {string} label @param {() => Promise<Node | string | void>} work @param {Element} status */
export function action(label, work, status) {
  const control = button(label, async () => {
    if (control.ariaDisabled) return;
    control.ariaDisabled = "true";
    fill(status, (await work().catch(messageOf)) ?? "");
    control.ariaDisabled = null;
  });
  return control;
}
