// A search box that lists concepts as you type.
import { html, useEffect, useId, useState } from "/shared/ui.js";
import { link, useApi } from "../state.js";
import { number } from "./common.js";

export const MatchNote = ({ match }) => html`<span class="soft small">
  ${[match.alias && `also “${match.alias}”`, match.parents.length > 0 && `in ${match.parents.join(", ")}`].filter(Boolean).join(" · ")}
</span>`;

export function Picker({ label, hint, except, onPick, onSearch }) {
  const [text, setText] = useState("");
  const [active, setActive] = useState(0);
  const [isOpen, setOpen] = useState(false);
  const [isEntered, setEntered] = useState(false);
  const list = useId();
  const found = useApi(text.trim() && link("/search", { q: text, limit: 8 }), { keep: true });
  const options = (found.data?.matches ?? []).filter((match) => match.id !== except)
    .map((match) => ({ match, choose: () => onPick(match) }));
  if (onSearch && found.data) options.push({ choose: () => onSearch(text) });
  const shows = isOpen && Boolean(found.data);

  function choose(option) {
    setText("");
    document.activeElement.blur();
    option.choose();
  }

  // Enter waits for the matches of all that was typed.
  useEffect(() => {
    if (!isEntered || !found.fresh) return;
    setEntered(false);
    if (options[active]) choose(options[active]);
  }, [isEntered, found.fresh]);

  function onKeyDown(event) {
    const step = { ArrowDown: 1, ArrowUp: options.length - 1 }[event.key];
    if (event.isComposing) return;
    if (step !== undefined && options.length) setActive((active + step) % options.length);
    else if (event.key === "Enter") setEntered(Boolean(text.trim()));
    else if (event.key === "Escape" && text) setText("");
    else if (event.key === "Escape" && onSearch) event.target.blur();
    else return;
    event.preventDefault();
  }

  return html`<div class="picker">
    <input role="combobox" aria-label=${label} placeholder=${label} aria-expanded=${shows} aria-controls=${list}
      aria-autocomplete="list" aria-activedescendant=${shows && options[active] ? `${list}-${active}` : null}
      autocomplete="off" autocapitalize="none" spellcheck=${false} maxlength="200" value=${text} onKeyDown=${onKeyDown}
      onInput=${(event) => (setText(event.target.value), setActive(0), setOpen(true))}
      onFocus=${() => setOpen(true)} onBlur=${() => setOpen(false)} />
    ${hint && !text && html`<kbd aria-hidden="true">${hint}</kbd>`}
    <ul id=${list} role="listbox" aria-label="Matches" hidden=${!shows} onMouseDown=${(event) => event.preventDefault()}>
      ${!options[0]?.match && html`<li role="option" aria-disabled="true" class="soft">No concept matches.</li>`}
      ${options.map((option, index) => html`
        <li id="${list}-${index}" role="option" aria-selected=${index === active} onClick=${() => choose(option)}>
          ${option.match
            ? html`<span><bdi>${option.match.label}</bdi> <${MatchNote} match=${option.match} /></span>
                <span class="count">${number(option.match.items)}</span>`
            : html`<span class="soft">${found.data.total ? `All results (${number(found.data.total)})` : "Find out why"}</span>`}
        </li>`)}
    </ul>
    ${isOpen && found.error && html`<p class="problem" role="alert">${found.error.message}</p>`}
  </div>`;
}
