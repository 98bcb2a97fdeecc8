// The read-only Cypher console.
import { html, request, useEffect, useRef, useState } from "/shared/ui.js";
import { counted, Empty, number, Problem } from "../parts/common.js";
import { Graph } from "../parts/graph.js";
import { go, here, useApi, useTitle } from "../state.js";

const cell = (value) => (typeof value === "string" ? value : html`<code>${JSON.stringify(value)}</code>`);

const Table = ({ columns, rows }) => html`<div class="card table" tabindex="0" role="group" aria-label="Result"><table>
  <thead><tr>${columns.map((column) => html`<th>${column}</th>`)}</tr></thead>
  <tbody>${rows.map((row) => html`<tr>${row.map((value) => html`<td>${cell(value)}</td>`)}</tr>`)}</tbody>
</table></div>`;

export function Cypher({ query }) {
  const asked = query.get("q") ?? "", view = query.get("view") ?? "table";
  const [text, setText] = useState(asked);
  const [{ result, error, busy }, setRun] = useState({});
  const latest = useRef();
  const examples = useApi("/query/examples").data ?? [];
  const change = (parameters, replace) => go(here(parameters), { replace, state: { ran: true } });

  function send(cypher) {
    const settle = (outcome) => latest.current === cypher && setRun(outcome);
    latest.current = cypher;
    setRun({ busy: true });
    request("/api/query", { cypher }).then((result) => settle({ result }), (error) => settle({ error }));
  }

  function run(cypher) {
    setText(cypher);
    if (cypher.trim()) cypher === asked ? send(cypher) : change({ q: cypher });
  }

  // A reload runs the query again, but someone else's link only fills the box.
  useEffect(() => {
    setText(asked);
    asked && history.state?.ran ? send(asked) : setRun({});
  }, [asked]);
  useTitle("Cypher");

  const onKeyDown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(event.target.value);
  return html`<div class="stack">
    <div><h1>Cypher</h1><p class="soft">Ask the graph anything. Queries can only read.</p></div>
    <div class="row" role="group" aria-label="Examples"><span class="soft small">Examples</span>
      ${examples.map((example) => html`<button title=${example.purpose} onClick=${() => run(example.cypher)}>${example.name}</button>`)}
    </div>
    <textarea class="code" aria-label="Query" rows="7" spellcheck=${false} value=${text} onKeyDown=${onKeyDown}
      placeholder="MATCH (child:Tag)-[:IS_A]->(parent:Tag) RETURN child.label, parent.label LIMIT 25"
      onInput=${(event) => setText(event.target.value)}></textarea>
    <div class="row apart">
      <button class="primary" disabled=${busy || !text.trim()} onClick=${() => run(text)}>${busy ? "Running…" : "Run"} <kbd aria-hidden="true">Ctrl Enter</kbd></button>
      ${result && html`<div class="row">
        <span class="soft small" role="status">${result.total > result.rows.length && `The first ${number(result.rows.length)} of `}${counted(result.total, "row")}</span>
        <button aria-pressed=${view === "table"} onClick=${() => change({ view: null }, true)}>Table</button>
        <button aria-pressed=${view === "graph"} onClick=${() => change({ view: "graph" }, true)}>Graph</button>
      </div>`}
    </div>
    ${error && html`<${Problem} error=${error} />`}
    ${result && (!result.total ? html`<${Empty} title="No rows">The query ran, and matched nothing.<//>`
      : view === "graph" ? html`<${Graph} drawing=${result.drawing} />` : html`<${Table} ...${result} />`)}
  </div>`;
}
