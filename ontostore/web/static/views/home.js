import { html } from "/shared/ui.js";
import { Chip, counted, Loaded, number, Section } from "../parts/common.js";
import { link, useApi, useTitle } from "../state.js";

const FIGURES = { concepts: "concepts", kinds: "kind-of edges", parts: "part-of edges", unplaced: "unplaced tags", items: "items" };

function Top({ top }) {
  const children = useApi(link("/tree", { parent: top.id, limit: 6 })).data?.rows ?? [];
  return html`<li class="stack tight">
    <div class="row apart"><${Chip} concept=${top} matched /></div>
    <p class="soft small">${children.map((child) => child.label).join(", ")}${top.below > 6 && ` and ${number(top.below - 6)} more`}</p>
  </li>`;
}

export function Home() {
  const overview = useApi("/overview");
  const about = useApi("/about").data;
  const tops = useApi("/tree?limit=12").data?.rows;
  const unplaced = useApi("/tree?unplaced=true&limit=24").data;
  useTitle(about?.title);
  return html`<${Loaded} from=${overview}>${(figures) => html`<div class="stack">
    <div class="row apart">
      <div>
        <h1>${about?.title ?? "Taxonomy"}</h1>
        <p class="soft">Run ${figures.run} of ${figures.method}, from ${counted(figures.assignments, "tag assignment")}${figures.estimated ? ". Numbers of items are estimated from a sample" : ""}</p>
      </div>
      <a class="button primary" href="/review">Review the doubtful edges</a>
    </div>
    <dl class="figures">${Object.entries(FIGURES).map(([key, name]) => html`<div class="card"><dt>${name}</dt><dd>${number(figures[key])}</dd></div>`)}</dl>
    <${Section} title="Top concepts" count=${figures.tops}>
      ${tops?.length === 0 && html`<p class="soft">No tag has an edge yet. Open one and add a parent.</p>`}
      <ul class="tops">${tops?.map((top) => html`<${Top} key=${top.id} top=${top} />`)}</ul>
    <//>
    ${unplaced?.total > 0 && html`<${Section} title="Most used tags with no place yet">
      <div class="chips">${unplaced.rows.map((row) => html`<${Chip} concept=${row} />`)}</div>
    <//>`}
    <p class="soft small">Scripts can do all that this page does, through the <a href="/reference">JSON API</a>.</p>
  </div>`}<//>`;
}
