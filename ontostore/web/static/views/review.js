// The review queue. A key moves on at once, and verdicts are saved in order behind it.
import { html, useEffect, useRef, useState } from "/shared/ui.js";
import { Confidence, Empty, ItemTitle, Loaded, number, Problem, RELATIONS } from "../parts/common.js";
import { Reasons } from "../parts/edge.js";
import { complain, conceptLink, decide, idPath, link, numbersOf, useApi, useKeys, useTitle } from "../state.js";

const BATCH = 100;
const VERDICTS = {
  accept: ["a", "Accept", "accepted"], reject: ["r", "Reject", "rejected"], reverse: ["v", "Reverse", "reversed"],
  same: ["m", "Merge them", "merged"], block: ["b", "Block the first", "blocked"],
};

function Sentence({ question }) {
  const [, tag, other] = question.key.split(":").map(decodeURIComponent);
  return html`<a href=${conceptLink(question.relation === "SAME_AS" ? other : tag)}><bdi>${question.tag}</bdi></a>
    ${" "}<span class="soft">${RELATIONS[question.relation]}</span> <a href=${conceptLink(other)}><bdi>${question.other}</bdi></a>?`;
}

function Queue({ questions, waiting, reload }) {
  // Kept outside Preact's state, so that two quick keys never act on the same question.
  const session = useRef({ at: 0, answers: [], saving: Promise.resolve(), unsaved: 0, errors: new Map() }).current;
  const [, redraw] = useState();
  const answerTo = (index) => session.answers.find((answer) => answer.index === index);
  const moveTo = (index) => ((session.at = Math.max(0, Math.min(questions.length, index))), redraw({}));

  function save(work, index, onFailure) {
    session.errors.delete(index);
    session.unsaved += 1;
    session.saving = session.saving.then(work).catch((error) => {
      onFailure();
      error.message = `Not saved (${questions[index].tag}, ${questions[index].other}): ${error.message}`;
      session.hasLeft ? complain(error) : session.errors.set(index, error);
    }).finally(() => ((session.unsaved -= 1), redraw({})));
  }

  function give(verdict) {
    const answer = { index: session.at, verdict, numbers: [] }, question = questions[session.at];
    if (!question?.verdicts.includes(verdict) || answerTo(answer.index)) return;
    session.answers.push(answer);
    const send = async () => (answer.numbers = numbersOf(await decide("review", { verdicts: { [question.key]: verdict } })));
    save(send, answer.index, () => (session.answers = session.answers.filter((each) => each !== answer)));
    do session.at += 1; while (answerTo(session.at));
    redraw({});
  }

  function undo() {
    const answer = answerTo(session.at) ?? session.answers.at(-1);
    if (!answer) return;
    session.answers = session.answers.filter((each) => each !== answer);
    save(() => answer.numbers.length && decide("undo", { numbers: answer.numbers }), answer.index, () => session.answers.push(answer));
    moveTo(answer.index);
  }

  const next = () => moveTo(session.at + 1), previous = () => moveTo(session.at - 1);
  useKeys({
    ...Object.fromEntries(Object.entries(VERDICTS).map(([verdict, [key]]) => [key, () => give(verdict)])),
    s: next, j: next, ArrowRight: next, k: previous, ArrowLeft: previous, u: undo,
  });
  useEffect(() => {
    const warn = (event) => session.unsaved && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => {
      session.hasLeft = true;
      session.saving.then(() => removeEventListener("beforeunload", warn));
    };
  }, []);

  const question = questions[session.at], given = answerTo(session.at), first = Math.max(0, session.at - 3);
  return html`
    <div class="row apart small soft">
      <span>${number(session.answers.length)} answered, ${number(waiting - session.answers.length)} waiting</span>
      <span role="status">${session.unsaved ? "Saving…" : session.errors.size ? `${session.errors.size} not saved` : session.answers.length > 0 && "All saved"}</span>
    </div>
    <progress aria-label="Progress through this batch" max=${questions.length} value=${session.at}></progress>
    ${[...session.errors].slice(0, 3).map(([index, error]) => html`<${Problem} error=${error}>
      <button onClick=${() => (session.errors.delete(index), moveTo(index))}>Go to it</button>
    <//>`)}
    <div class="columns review">
      <section class="card stack question" aria-label="Question">
        ${question ? html`
          <h2 aria-live="polite"><${Sentence} question=${question} /></h2>
          <div class="row">${given ? html`<span class="badge good">${VERDICTS[given.verdict][2]}</span>` : question.verdicts.map((verdict) => html`
            <button class=${{ accept: "primary", reject: "danger" }[verdict]} onClick=${() => give(verdict)}>
              ${VERDICTS[verdict][1]} <kbd aria-hidden="true">${VERDICTS[verdict][0]}</kbd>
            </button>`)}</div>
          <div class="stack tight"><h3>Evidence <${Confidence} value=${question.confidence} /></h3><${Reasons} reasons=${question.reasons} /></div>
          ${question.examples.length > 0 && html`<div class="stack tight"><h3>Items tagged ${question.tag}</h3>
            <ul class="bullets soft">${question.examples.map((item) => html`
              <li><${ItemTitle} item=${item} /> ${item.both && html`<span class="badge">has both</span>`}</li>`)}</ul>
          </div>`}` : html`
          <h2>That is the end of this batch</h2>
          <div><button class="primary" disabled=${session.unsaved > 0} onClick=${reload}>Load what is still waiting</button></div>`}
        <div class="row moves">
          <button disabled=${!session.at} onClick=${previous}>Back <kbd aria-hidden="true">k</kbd></button>
          <button disabled=${!question} onClick=${next}>Skip <kbd aria-hidden="true">s</kbd></button>
          <button disabled=${!session.answers.length} onClick=${undo}>Undo <kbd aria-hidden="true">u</kbd></button>
        </div>
      </section>
      <ol class="card list queue" aria-label="Queue">${questions.slice(first, first + 11).map((each, offset) => html`
        <li key=${each.key} aria-current=${first + offset === session.at}>
          <span class="grow">${each.tag} <span class="soft">${RELATIONS[each.relation]}</span> ${each.other}</span>
          ${answerTo(first + offset) && html`<span class="badge good">${VERDICTS[answerTo(first + offset).verdict][2]}</span>`}
        </li>`)}</ol>
    </div>`;
}

export function Review({ query }) {
  const under = query.get("under"), since = query.get("since");
  const [limit, setLimit] = useState(BATCH);
  const queue = useApi(link("/review", { under, since, limit }), { live: false });
  const branch = useApi(under && `/concepts/${idPath(under)}`, { live: false }).data?.label ?? under;
  // Skipped questions come first again, so each batch is longer than the last.
  const reload = () => (setLimit(Math.min(1000, limit + BATCH)), queue.retry());
  useTitle("Review");
  return html`<div class="stack">
    <div>
      <h1>Review</h1>
      <p class="soft">The most doubtful edges and merges that reach the most items come first.
        ${(under || since) && html` Only ${under ? `the branch of ${branch}` : `what is new since run ${since}`}. <a href="/review">Show all</a>`}</p>
    </div>
    <${Loaded} from=${queue}>${(data) => data.waiting
      ? html`<${Queue} key=${queue.url} ...${data} reload=${reload} />`
      : html`<${Empty} title="Nothing is waiting">Every edge and merge here has been decided.<//>`}<//>
  </div>`;
}
