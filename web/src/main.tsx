import { render } from "preact";
import { useEffect } from "preact/hooks";
import { addFile, setWords } from "./actions";
import { loadCore } from "./engine";
import { keptWork, takeLinkedDesign } from "./keeping";
import { Downloads, Header } from "./bars";
import { More } from "./more";
import { Preview } from "./preview";
import { FIRST_DESIGN } from "./samples";
import { Steps } from "./steps";
import { Store, useStore } from "./store";
import { Variations } from "./variations";

const isTyping = (event: Event) => event.target instanceof Element && event.target.matches("textarea, input[type=text]");

/** Listens for what can be done anywhere on the page: dropping, pasting, undoing and following a link. */
function listen(store: Store, signal: AbortSignal) {
  const takeFiles = (event: Event, data: DataTransfer | null) => {
    const given = [...(data?.files ?? [])];
    if (given.length > 0) event.preventDefault();
    const setting = event.target instanceof Element ? event.target.closest<HTMLElement>("[data-takes]")?.dataset.takes : undefined;
    void given.reduce((before, file) => before.then(() => addFile(store, file, setting)), Promise.resolve());
    const text = data?.getData("text/plain");
    if (given.length === 0 && text && !isTyping(event) && store.design.mode === "text") {
      event.preventDefault();
      setWords(store, text);
    }
  };
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => takeFiles(event, event.dataTransfer), { signal });
  addEventListener("paste", (event) => takeFiles(event, event.clipboardData), { signal });
  const onKey = (event: KeyboardEvent) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping(event) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  };
  addEventListener("keydown", onKey, { signal });
  const followLink = () => {
    const linked = takeLinkedDesign();
    if (linked) store.commit(linked);
  };
  addEventListener("hashchange", followLink, { signal });
}

function App({ store }: { store: Store }) {
  useStore(store);
  useEffect(() => {
    const listening = new AbortController();
    listen(store, listening.signal);
    return () => listening.abort();
  }, [store]);
  return (
    <>
      <Header store={store} />
      <main>
        <Preview store={store} />
        <Variations store={store} />
        <div class="panel">
          <Steps store={store} />
          <More store={store} />
        </div>
        <Downloads store={store} />
      </main>
    </>
  );
}

async function start(root: HTMLElement) {
  // A browser that keeps nothing, as in some private windows, starts from the example.
  const [kept] = await Promise.all([keptWork().catch(() => undefined), loadCore()]);
  const [store, linked] = [new Store(kept ?? FIRST_DESIGN), takeLinkedDesign()];
  // A link is a step like any other, so undoing it brings back the work that was here.
  if (linked) store.commit(linked);
  else store.show(store.design);
  store.update({ catalog: await store.quick.call("catalog", {}) });
  root.replaceChildren();
  render(<App store={store} />, root);
}

const root = document.getElementById("app") ?? document.body;
start(root).catch((error) => (root.textContent = `Wayword cannot start in this browser (${String(error)}). Try a current Firefox, Chrome or Safari.`));
