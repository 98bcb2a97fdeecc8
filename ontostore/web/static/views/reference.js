// The JSON API's reference, drawn from its OpenAPI document.
import { html } from "/shared/ui.js";
import { Loaded, Section } from "../parts/common.js";
import { useApi, useTitle } from "../state.js";

const nameOf = (schema) => schema.$ref.split("/").at(-1);

function typeOf(schema) {
  if (schema.$ref) return nameOf(schema);
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  return schema.enum?.join(" | ") ?? (schema.items ? `${typeOf(schema.items)}[]` : schema.type ?? "any");
}

const Fields = ({ fields }) => html`<dl class="facts small">${fields.map(([name, schema, isRequired]) => html`
  <dt><code>${name}</code></dt><dd><code class="soft">${typeOf(schema)}</code> ${isRequired && html`<span class="badge">required</span>`} ${schema.description}</dd>`)}</dl>`;

const fieldsOf = (schema) => Object.entries(schema.properties ?? {}).map(([name, field]) => [name, field, schema.required?.includes(name)]);

function Operation({ path, method, operation, schemas }) {
  const body = operation.requestBody?.content["application/json"].schema;
  const reply = operation.responses[200].content?.["application/json"].schema;
  const parameters = (operation.parameters ?? []).map((each) => [each.name, each.schema, each.required]);
  return html`<details>
    <summary><code><b>${method.toUpperCase()}</b> ${path}</code> <span class="soft">${operation.description}</span></summary>
    <${Fields} fields=${body ? fieldsOf(schemas[nameOf(body)]) : parameters} />
    <p class="small">Returns <code>${reply ? typeOf(reply) : "a file"}</code></p>
  </details>`;
}

export function Reference() {
  useTitle("JSON API");
  return html`<${Loaded} from=${useApi("/openapi.json")}>${({ paths, components: { schemas } }) => {
    const all = Object.entries(paths).flatMap(([path, methods]) => Object.entries(methods).map(([method, operation]) => ({ path, method, operation })));
    return html`<div class="stack">
      <div><h1>JSON API</h1><p class="soft">A failure is <code>{"error": "cause and fix"}</code>. Generate a client from <a href="/api/openapi.json">openapi.json</a>.</p></div>
      ${[...new Set(all.map((each) => each.operation.tags[0]))].map((group) => html`<${Section} title=${group}>
        ${all.filter((each) => each.operation.tags[0] === group).map((each) => html`<${Operation} ...${each} schemas=${schemas} />`)}
      <//>`)}
      <${Section} title="Types">${Object.entries(schemas).map(([name, schema]) => html`<details>
        <summary><code>${name}</code> <span class="soft">${schema.enum ? typeOf(schema) : schema.description}</span></summary>
        <${Fields} fields=${fieldsOf(schema)} />
      </details>`)}<//>
    </div>`;
  }}<//>`;
}
