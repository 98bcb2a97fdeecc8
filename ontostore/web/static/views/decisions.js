import { html } from "/shared/ui.js";
import { Empty, Loaded, pageOf, Pages, plainWords, when } from "../parts/common.js";
import { act, here, link, useApi, useTitle } from "../state.js";

const SIZE = 50;

export function Decisions({ query }) {
  const page = pageOf(query);
  const log = useApi(link("/decisions", { offset: (page - 1) * SIZE, limit: SIZE }));
  useTitle("Decisions");
  return html`<div class="stack">
    <div class="row apart">
      <div><h1>Decisions</h1><p class="soft">They outlive every later load and run.</p></div>
      <label class="field">Sign my decisions as
        <input defaultValue=${localStorage.getItem("author") ?? ""} placeholder="The server’s user" maxlength="100"
          onInput=${(event) => localStorage.setItem("author", event.target.value.trim())} />
      </label>
    </div>
    <${Loaded} from=${log}>${({ decisions, total }) => total ? html`
      <ol class="card list">${decisions.map((entry) => html`<li key=${entry.number}>
        <div class="grow">
          <p class="sentence"><${entry.undone ? "s" : "span"}>${plainWords(entry.summary)}<//></p>
          <p class="soft small">${entry.number} · ${entry.by} · ${when(entry.at)}${entry.note && ` · “${entry.note}”`}</p>
        </div>
        ${entry.undone ? html`<span class="badge">undone</span>` : entry.action !== "undo" && html`
          <button aria-label="Undo decision ${entry.number}" onClick=${() => act("undo", { numbers: [entry.number] })}>Undo</button>`}
      </li>`)}</ol>
      <${Pages} page=${page} size=${SIZE} total=${total} linkTo=${(page) => here({ page })} />`
      : html`<${Empty} title="No decisions yet"><p>Start with the <a href="/review">review queue</a>.</p><//>`}<//>
  </div>`;
}
