// The runs, and the difference between two of them.
import { html, useState } from "/shared/ui.js";
import { Empty, Loaded, number, Section, when } from "../parts/common.js";
import { go, link, useApi, useTitle } from "../state.js";

const FEW = 15;
const name = (label) => html`<a href=${link("/search", { q: label })}>${label}</a>`;
const word = (text) => html` <span class="soft">${text}</span> `;
const edge = (each) => html`${name(each.subject_label)}${word(each.relation === "IS_A" ? "is a kind of" : "has")}${name(each.object_label)}`;
const became = (text) => (each) => html`${each.old}${word(text)}${name(each.new)}`;
const CHANGES = {
  edges_added: ["Edges added", edge],
  edges_removed: ["Edges removed", edge],
  moved: ["Moved", (each) => html`${name(each.label)}${word("from")}${each.old_parents.join(", ")}${word("to")}${each.new_parents.join(", ")}`],
  merged: ["Merged", became("into")],
  split: ["Split", became("gave")],
  renamed: ["Renamed", became("to")],
  added: ["Concepts added", name],
  removed: ["Concepts removed", name],
};

function Changes({ title, entries, show }) {
  const [most, setMost] = useState(FEW);
  return html`<${Section} title=${title} count=${entries.length}>
    <ul class="list">${entries.slice(0, most).map((entry) => html`<li><span>${show(entry)}</span></li>`)}</ul>
    ${entries.length > most && html`<button class="quiet" onClick=${() => setMost(most + 500)}>Show more</button>`}
  <//>`;
}

function Difference({ runs, query }) {
  const current = String(runs.find((run) => run.current).id);
  const versions = runs.flatMap((run) => [[String(run.id), `Run ${run.id}`], ...run.releases.map((each) => [each, each])]);
  if (versions.length < 2) return html`<${Empty} title="Nothing to compare yet">After the next <code>ontostore extract</code>, this shows what changed.<//>`;
  const ends = { old: query.get("old") ?? versions.findLast(([id]) => id !== current)[0], new: query.get("new") ?? current };
  const choice = (end, label) => html`<label class="row">${label}
    <select aria-label=${label} value=${ends[end]} onChange=${(event) => go(link("/runs", { ...ends, [end]: event.target.value }))}>
      ${versions.map(([id, text]) => html`<option value=${id}>${text}</option>`)}
    </select></label>`;
  return html`
    <div class="row apart">
      <div class="row">${choice("old", "Changes from")}${choice("new", "to")}</div>
      ${ends.new === current && html`<a class="button" href=${link("/review", { since: ends.old })}>Review what is new</a>`}
    </div>
    <${ChangeLists} ends=${ends} />`;
}

function ChangeLists({ ends }) {
  return html`<${Loaded} from=${useApi(link("/diff", ends))}>${(diff) => {
    const kinds = Object.entries(CHANGES).filter(([kind]) => diff[kind].length);
    return kinds.length
      ? html`<div class="columns">${kinds.map(([kind, [title, show]]) => html`<${Changes} key=${kind} title=${title} entries=${diff[kind]} show=${show} />`)}</div>`
      : html`<${Empty} title="No difference">Both have the same concepts and edges.<//>`;
  }}<//>`;
}

export function Runs({ query }) {
  useTitle("Runs");
  return html`<div class="stack"><h1>Runs</h1><${Loaded} from=${useApi("/runs")}>${(runs) => html`
    <div class="card table runs" tabindex="0" role="group" aria-label="Runs"><table>
      <thead><tr><th>Run</th><th>Method</th><th>Concepts</th><th>Edges</th><th>Finished</th></tr></thead>
      <tbody>${runs.toReversed().map((run) => html`<tr>
        <td>${run.id} ${run.current && html`<span class="badge good">current</span>`} ${run.releases.map((each) => html`<span class="badge">${each}</span> `)}</td>
        <td>${run.method}</td><td>${number(run.concepts)}</td><td>${number(run.edges)}</td><td>${when(run.finished)}</td>
      </tr>`)}</tbody>
    </table></div>
    <${Difference} runs=${runs} query=${query} />`}<//></div>`;
}
