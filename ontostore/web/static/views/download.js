import { html } from "/shared/ui.js";
import { go, here, link, useTitle } from "../state.js";

const FORMATS = {
  owl: ["OWL", "RDF/XML for Protégé and reasoners, with the evidence for each edge."],
  skos: ["SKOS", "Turtle for Skosmos and other vocabulary tools."],
  json: ["JSON", "Every concept and edge, for scripts."],
  csv: ["Edges", "CSV with a row for each edge."],
  implied: ["Implied tags", "CSV with each item’s tags and their ancestors, to feed back into your site."],
  aliases: ["Aliases", "CSV with each spelling and its concept."],
};
const OPTIONS = { accepted_only: "Only what a person has confirmed", placed_only: "Leave out unplaced tags" };

export function Download({ query }) {
  const chosen = Object.fromEntries(Object.keys(OPTIONS).map((option) => [option, query.has(option)]));
  useTitle("Download");
  return html`<div class="stack">
    <div><h1>Download</h1><p class="soft">The current taxonomy, with every decision applied.</p></div>
    <div class="row">${Object.entries(OPTIONS).map(([option, label]) => html`<label class="row option">
      <input type="checkbox" checked=${chosen[option]} onChange=${() => go(here({ [option]: !chosen[option] }), { replace: true })} />${label}
    </label>`)}</div>
    <ul class="card list">${Object.entries(FORMATS).map(([format, [name, purpose]]) => html`<li>
      <div class="grow"><h2>${name}</h2><p class="soft">${purpose}</p></div>
      <a class="button" download aria-label="Download ${name}" href=${link(`/api/export/${format}`, chosen)}>Download</a>
    </li>`)}</ul>
    <p class="soft small">Scripts can fetch these too, through the <a href="/reference">JSON API</a>.</p>
  </div>`;
}
