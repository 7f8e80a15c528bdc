// Keeps #live up to date without moving the focus. Without scripts, the page loads itself again.
const live = document.getElementById("live");
const pause = 1000;

async function follow() {
  try {
    const answer = await fetch(location.href);
    const next = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("live");
    if (!next) return location.reload(); // the wait is over, and another page stands here
    if (next.innerHTML !== live.innerHTML) live.replaceChildren(...next.childNodes);
    live.dataset.state = next.dataset.state ?? "";
    if (next.dataset.state === "done") return;
  } catch {
    // The server may be restarting. The work is stored, and goes on.
  }
  setTimeout(follow, pause);
}

setTimeout(follow, pause);
