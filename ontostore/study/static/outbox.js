// Sending so that nothing is lost. The server ignores a repeat, so whatever is unconfirmed is sent again.
import { request } from "/shared/ui.js";

const UNSENT = "unsent-submission";
const LONGEST_WAIT = 8000;

export const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

const mayPass = (error) => error.status === 0 || error.status === 429 || error.status >= 500;

// Resolves once the server has answered. `onWait` is told of each failure that may pass.
export async function send(path, body, onWait) {
  if (path === "submit") sessionStorage.setItem(UNSENT, JSON.stringify(body));
  for (let wait = 500; ; wait = Math.min(LONGEST_WAIT, wait * 2)) {
    try {
      const screen = await request(`/api/${path}`, body, AbortSignal.timeout(20000));
      sessionStorage.removeItem(UNSENT);
      return screen;
    } catch (error) {
      if (!mayPass(error)) {
        sessionStorage.removeItem(UNSENT);
        throw error;
      }
      onWait();
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
}

// The screen to show on arrival, once any submission that a reload interrupted has been sent.
export async function resume(onWait) {
  const unsent = JSON.parse(sessionStorage.getItem(UNSENT));
  const screen = unsent && (await send("submit", unsent, onWait).catch(() => null));
  return screen ?? send("screen", null, onWait);
}
