// One case. Each part is drawn again only when its data changes, and the forms never are, so nothing typed is lost.

import { call } from "../api.js";
import { button, el, fill, panel, pill } from "../shared/dom.js";
import { dotted } from "../shared/format.js";
import { labelChoices, shortMessage, storiesOf, storyItem } from "./arrivals.js";
import { evidenceOf } from "./evidence.js";
import { onSubmit } from "./forms.js";
import { pick } from "./picker.js";
import { caseRow, rulingRow } from "./rows.js";
import { rulingCard, rulingForm } from "./ruling.js";
import { say, sayFailure } from "./toast.js";
import { ago, counted, demand, WORDS } from "./words.js";

/**
 * @param {object} first The case, as the API gives it.
 * @param {{team: () => {me: string, analysts: string[]}, changed: () => unknown, open: (id: number) => void,
 *   finished: (id: number) => void}} desk
 */
export function caseView(first, desk) {
  let shown = first;
  const head = part("header.stack");
  const stories = part("ul.stories");
  const evidence = part("div");
  const ruled = part("div.stack");
  const history = part("ol.history");
  const ticks = el("fieldset.ticks");
  const audience = el("span.muted.small");

  const refresh = async () => show(await call(`cases/${shown.id}`));

  /** After a failure too, which often means that someone else has changed the case. */
  async function act(path, body, method) {
    const reply = await call(path, body, method).catch(sayFailure);
    await refresh().catch((error) => error.status === 404 && desk.finished(shown.id));
    desk.changed();
    return reply;
  }

  const assign = (assignee) =>
    act(`cases/${shown.id}`, { assignee, expect_assignee: shown.assignee ?? "" }, "PATCH");
  const setStatus = (status) => act(`cases/${shown.id}`, { status, expect_status: shown.status }, "PATCH");
  const take = () =>
    act(
      `cases/${shown.id}`,
      {
        assignee: desk.team().me,
        status: "in_progress",
        expect_assignee: shown.assignee ?? "",
        expect_status: shown.status,
      },
      "PATCH",
    );

  async function close() {
    const { id, status, waiting } = shown;
    const next = desk.next();
    if (!(await setStatus("closed"))) return;
    const undoWith = () => setStatus(status).then(() => desk.open(id));
    say(`Closed case ${id}.${waiting ? " Those who asked are told in ten minutes." : ""}`, { undoWith });
    desk.finished(id, next);
  }

  const merge = () =>
    pick({
      heading: `Merge case ${shown.id} into…`,
      hint: "If the other case is ruled, those who asked here get its ruling.",
      find: async (q) =>
        (await call(`cases?${new URLSearchParams({ q, view: q ? "all" : "open", limit: 8 })}`)).cases.filter(
          ({ id }) => id !== shown.id,
        ),
      row: caseRow,
      choose: ({ id }) => act(`cases/${shown.id}/merge`, { into: id }),
    });

  async function answerWith({ id }) {
    const { waiting } = shown;
    if (await act(`cases/${shown.id}/answer`, { ruling: id })) sayRuled(waiting);
  }

  const pickRuling = () =>
    pick({
      heading: "Answer with an earlier ruling",
      hint: "Those who asked get it at once.",
      find: async (q) =>
        (await call(`rulings?${new URLSearchParams({ q, limit: 8 })}`)).rulings.filter((r) => !r.withdrawn),
      row: rulingRow,
      choose: answerWith,
    });

  const storyActions = {
    async split(same) {
      const made = await act(`cases/${shown.id}/split`, { arrivals: same.map(({ id }) => id) });
      if (made)
        say(`Split it off into case ${made.id}.`, {
          undoWith: () => act(`cases/${made.id}/merge`, { into: shown.id }),
        });
    },
    async remove(same) {
      if (!confirm(`Delete ${counted(same.length, "arrival")} for good?`)) return;
      for (const { id } of same) await act(`arrivals/${id}`, undefined, "DELETE");
    },
    async decide(arrival, label) {
      const choice = label ? `accept?label=${label}&expect=${arrival.label ?? "none"}` : "reject";
      const isDone = await act(`review/${arrival.report}/${choice}`, undefined, "POST");
      if (isDone && label === "fake" && shortMessage(arrival) && !form.hidden) {
        say("That label holds for these very words. Save it as a ruling, and it also answers rewordings.");
        form.elements.rating.value = "false";
        form.elements.why.focus();
      }
    },
  };

  const opening = first.arrivals.find(({ title, text }) => title || text);
  const form = rulingForm({
    start: { claim: opening && (opening.title ?? shortMessage(opening)) },
    draftKey: `ruling on case ${first.id}`,
    above: ticks,
    beside: [audience, button("Use an earlier ruling", pickRuling, { className: "link push" })],
    async save(ruling, ticked) {
      const { waiting } = shown;
      await call("rulings", { ...ruling, case: shown.id, label_arrivals: ticked }).catch(async (error) => {
        if (error.status === 409) await refresh();
        throw error;
      });
      sayRuled(waiting);
      form.reset();
      await refresh().catch(sayFailure);
      ruled.element.querySelector("button")?.focus();
      desk.changed();
    },
  });

  const note = el("textarea", {
    name: "text",
    rows: 2,
    required: true,
    ariaLabel: "Note",
    placeholder: "A note for the team",
    dir: "auto",
  });
  const noteForm = el("form.stack", note, el("div.row", el("button", "Add the note")));
  const addNote = async () => {
    const text = note.value;
    show(await call(`cases/${shown.id}/notes`, { text }));
    note.value = note.value.startsWith(text) ? note.value.slice(text.length) : note.value;
  };
  onSubmit(noteForm, addNote, `note on case ${first.id}`);

  function headOf({ id, title, status, status_name, assignee, stake, opened_at }) {
    const { me, analysts } = desk.team();
    const names = ["", ...new Set([...analysts, ...(assignee ? [assignee] : [])])];
    const choose = el(
      "select",
      { id: "assignee", ariaLabel: "Assignee", onchange: () => assign(choose.value) },
      names.map((name) =>
        el("option", { value: name, selected: name === (assignee ?? "") }, name || "Unassigned"),
      ),
    );
    return [
      el(
        "p.row.small.muted",
        pill(status_name),
        stake && pill(WORDS.stakes[stake], "caution"),
        dotted(`Case ${id}`, ...demand(shown), `opened ${ago(opened_at)}`),
      ),
      el("h2", { dir: "auto", tabIndex: -1 }, title),
      el(
        "div.row",
        choose,
        isOpen(shown) && (assignee !== me || status === "open") && button("Take it", take, { id: "take" }),
        status === "in_progress" && button("Put it back", () => setStatus("open"), { id: "put-back" }),
        button("Merge…", merge, { id: "merge" }),
        isOpen(shown)
          ? button("Close", close, { id: "close" })
          : button("Open again", () => setStatus("open"), { id: "reopen" }),
      ),
    ];
  }

  function rulingOf({ ruling, status }) {
    const onChange = () => refresh().then(desk.changed, sayFailure);
    const again = el(
      "p.notice.row",
      "This case is open again. Does its ruling still answer it?",
      button("Answer with this ruling", () => answerWith(ruling)),
    );
    return ruling && [rulingCard(ruling, onChange), status !== "ruled" && again];
  }

  function show(latest) {
    if (latest.id !== shown.id) say(`Case ${shown.id} is now part of case ${latest.id}.`);
    shown = latest;
    const { arrivals, history: events, ruling, waiting, arrival_count, ...summary } = latest;
    head.draw([{ ...summary, updated_at: null }, desk.team()], () => headOf(latest));
    stories.draw(arrivals, () => {
      const all = storiesOf(arrivals);
      fill(ticks, labelChoices(arrivals, new FormData(form).getAll("label")));
      const unlisted = arrival_count - arrivals.length;
      return [
        all.map((same) => storyItem(same, { ...storyActions, split: all.length > 1 && storyActions.split })),
        unlisted > 0 &&
          el("li.muted.small", `${counted(unlisted, "more arrival is", "more arrivals are")} not listed.`),
      ];
    });
    evidence.draw([ruling?.id, ruling?.version], () => arrivals.length > 0 && evidenceOf(arrivals));
    ruled.draw([ruling, latest.status], () => rulingOf(latest));
    history.draw(events, () => events.map(eventItem));
    // If a colleague rules first, what was typed here stays, to be copied into a correction.
    form.hidden = latest.status === "ruled" && !form.elements.why.value;
    audience.textContent = waiting ? `${counted(waiting, "person", "people")} will get it.` : "";
  }

  show(first);
  const element = el(
    "article.stack.case",
    head.element,
    panel("What arrived", stories.element),
    first.arrivals.length > 0 && panel("What a check says now", evidence.element),
    panel("Notes and history", history.element, noteForm),
    panel("Ruling", el("div.stack", ruled.element, form)),
  );
  const whileOpen = (action) => () => isOpen(shown) && action();
  return { element, refresh, id: () => shown.id, merge, take: whileOpen(take), close: whileOpen(close) };
}

const isOpen = ({ status }) => status === "open" || status === "in_progress";

const sayRuled = (waiting) =>
  say(`Ruled.${waiting ? ` ${counted(waiting, "person gets", "people get")} the answer.` : ""}`, {
    tone: "good",
  });

const eventItem = ({ is_note, text, by, at }) =>
  is_note
    ? el(
        "li.note",
        el("p.small", el("strong", by), el("span.muted", ` · ${ago(at)}`)),
        el("p.lines", { dir: "auto" }, text),
      )
    : el("li.muted.small", dotted(text, by, ago(at)));

/** An element that is filled again only when `data` differs, and then keeps the focus on the same control. */
function part(selector) {
  const element = el(selector, { tabIndex: -1 });
  let drawn;
  const draw = (data, children) => {
    if (drawn === (drawn = JSON.stringify(data))) return;
    const focused = element.contains(document.activeElement) && document.activeElement;
    fill(element, children());
    if (focused)
      ((focused.id && document.getElementById(focused.id)) || element).focus({ preventScroll: true });
  };
  return { element, draw };
}
