// Tagging one resource, with pairs or with flat tags.
import { html, useEffect, useRef, webLink } from "/shared/ui.js";
import { newKey } from "./outbox.js";

const LONGEST_SECONDS = 86400;

export const Pair = ({ tags }) => html`<span><b><bdi>${tags[0]}</bdi></b> <span class="soft">is a kind or part of</span> <b><bdi>${tags[1]}</bdi></b></span>`;

const Box = ({ name, label, hint, most = 80 }) => html`<label class="field">${label}
  <input name=${name} placeholder=${hint} maxlength=${most} autocomplete="off" autocapitalize="none" required />
</label>`;

export function Tagging({ screen, post, busy, fail, problem }) {
  const { step, mode, resource, submitted } = screen;
  const form = useRef();
  // Time runs from showing the form, or from the last submission, and carries on through a reload.
  const clock = `clock-${step}`;
  const restart = () => sessionStorage.setItem(clock, Date.now());
  useEffect(() => {
    if (!sessionStorage.getItem(clock)) restart();
    if (matchMedia("(pointer: fine)").matches) form.current.elements[0].focus();
  }, []);

  const typed = () => Object.fromEntries(new FormData(form.current));
  const isBlank = () => Object.values(typed()).every((text) => !text.trim());

  async function onSubmit(event) {
    event.preventDefault();
    const texts = typed(), began = Number(sessionStorage.getItem(clock) ?? Date.now());
    const seconds = Math.min(LONGEST_SECONDS, Math.max(0, (Date.now() - began) / 1000));
    // Before the reply, since the participant may type on, or reload, while it is awaited.
    restart();
    form.current.reset();
    form.current.elements[0].focus();
    const isSaved = await post("submit", { key: newKey(), step, seconds, ...texts });
    if (!form.current || !isBlank()) return;
    if (isSaved) return restart();
    sessionStorage.setItem(clock, began);
    Object.entries(texts).forEach(([name, text]) => (form.current.elements[name].value = text));
  }

  function next(event) {
    // The second half of a double click would skip the next resource unseen.
    if (event.detail > 1) return;
    if (isBlank()) post("next", { step }).then((isDone) => isDone && sessionStorage.removeItem(clock));
    else fail("You have typed something that is not added yet; add it, or clear it.");
  }

  return html`
    <section class="card stack tight">
      ${resource.has_image && html`<img src="/api/images/${step}" alt="" />`}
      <h1 tabindex="-1">${resource.title}</h1>
      ${resource.description && html`<p class="soft">${resource.description}</p>`}
      ${webLink(resource.link) && html`<p><a href=${resource.link} target="_blank" rel="noreferrer">Open it in a new tab</a></p>`}
    </section>
    <form ref=${form} class="card stack" onSubmit=${onSubmit}>
      ${mode === "pairs" ? html`<div class="boxes">
        <${Box} name="specific" label="A tag for it" /><span class="soft" aria-hidden="true">→</span>
        <${Box} name="general" label="A more general tag" />
      </div>` : html`<${Box} name="text" label="Tags for it" hint="Put commas between them" most="1000" />`}
      ${problem}
      <button class="primary" disabled=${busy}>${mode === "pairs" ? "Add pair" : "Add tags"}</button>
      <ul class="saved" aria-label="Saved" aria-live="polite">${submitted.map(({ key, tags }) => html`<li key=${key}>
        ${mode === "pairs" ? html`<${Pair} tags=${tags} />` : html`<b>${tags.join(", ")}</b>`}
        <button type="button" class="quiet" disabled=${busy} aria-label="Remove ${tags.join(", ")}" onClick=${() => post("withdraw", { key })}>Remove</button>
      </li>`)}</ul>
    </form>
    <button disabled=${busy} onClick=${next}>${submitted.length ? "Next" : "Skip this one"}</button>`;
}
