import { html, render, useEffect, useLayoutEffect, useRef, useState } from "/shared/ui.js";
import { newKey, resume, send } from "./outbox.js";
import { Survey } from "./survey.js";
import { Pair, Tagging } from "./tagging.js";

// The example is far from any likely resource, so that it puts no tags into people's heads.
const PAIRS = [["beagle", "dog"], ["dog", "animal"], ["tail", "dog"]];

const Welcome = ({ study, post, busy, problem }) => html`<section class="card stack">
  <h1 tabindex="-1">Help us by tagging</h1>
  <p>You will see ${study.resources === 1 ? "one thing, and describe it" : `${study.resources} things, and describe each`} with tags: words or short phrases.
    ${!study.pairs_only && " You will try two ways of tagging, and answer ten quick questions after each."}</p>
  <p class="soft">We record your tags, your answers and how long each takes, but not your name or address.
    A cookie keeps your place, so you can stop and come back in this browser.</p>
  ${problem}
  <button class="primary" disabled=${busy} onClick=${() => post("join", { key: newKey() })}>Start</button>
</section>`;

const Introduction = ({ screen: { step, mode }, post, busy, problem }) => html`<section class="card stack">
  <h1 tabindex="-1">${mode === "pairs" ? "Tag with pairs" : "Tag with plain tags"}</h1>
  <p>${mode === "pairs"
    ? "In the first box, type a tag that describes what you see. In the second, type something more general that your tag is a kind of, or a part of."
    : "Type any tags that describe what you see, with commas between them."} Add as many as you like.</p>
  <h2>For a photo of a beagle, you might add</h2>
  <ul class="saved">${mode === "pairs" ? PAIRS.map((tags) => html`<li><${Pair} tags=${tags} /></li>`) : html`<li><b>beagle, dog, animal, tail</b></li>`}</ul>
  ${problem}
  <button class="primary" disabled=${busy} onClick=${() => post("next", { step })}>Continue</button>
</section>`;

const End = () => html`<section class="card stack">
  <h1 tabindex="-1">Thank you</h1><p>Everything is saved, and you can close this page.</p>
</section>`;

const SCREENS = { welcome: Welcome, introduction: Introduction, resource: Tagging, survey: Survey, end: End };

function Study() {
  const [study, setStudy] = useState(null);
  const [screen, setScreen] = useState(null);
  const [status, setStatus] = useState({});
  const isSending = useRef(false);
  const onWait = () => setStatus({ busy: true, message: "The server is not answering. Keep this page open, and it will try again." });
  const fail = (message) => setStatus({ message });

  // Resolves to whether the server took it.
  async function post(path, body) {
    if (isSending.current) return false;
    isSending.current = true;
    setStatus({ busy: true });
    try {
      setScreen(await send(path, body, onWait));
      setStatus({});
      return true;
    } catch (error) {
      fail(error.message);
      return false;
    } finally {
      isSending.current = false;
    }
  }

  useEffect(() => {
    resume(onWait).then(async (first) => {
      setStudy(await send("study", null, onWait));
      setScreen(first);
      setStatus({});
    }).catch((error) => fail(error.message));
  }, []);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    document.querySelector("h1")?.focus();
  }, [screen?.kind, screen?.step]);

  const problem = status.message && html`<p class="problem" role="alert">${status.message}</p>`;
  return html`<main class="stack">
    ${screen?.mode && html`<div class="stack tight">
      <span class="soft small">Step ${screen.step + 1} of ${screen.steps}</span>
      <progress aria-label="Progress" max=${screen.steps} value=${screen.step}></progress>
    </div>`}
    ${screen ? html`<${SCREENS[screen.kind]} key=${screen.step} ...${{ study, screen, post, fail, problem }} busy=${status.busy} />` : problem}
  </main>`;
}

render(html`<${Study} />`, document.getElementById("app"));
