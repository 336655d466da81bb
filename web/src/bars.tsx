/** The bar at the top of the page, and the one that downloads. */

import { copyLink, download } from "./actions";
import { FileButton, IconButton, Problem, Progress, type WithStore } from "./parts";

const SIZES = ["5x7in", "8x10in", "12x12in", "16x16in", "16x20in", "18x24in", "24x36in", "A5", "A4", "A3", "A2", "A1", "50x70cm"];
const OTHER_FILES = [
  { format: "pdf", label: "PDF", about: "A PDF for a print shop" },
  { format: "svg", label: "SVG", about: "An SVG for a drawing program" },
  { format: "gif", label: "GIF", about: "A GIF of the picture drawing itself" },
  { format: "plot", label: "Plot", about: "An SVG of strokes for a pen plotter" },
  { format: "cut", label: "Cut file", about: "An SVG of outlines for a vinyl cutter or a laser" },
];

const sizeLabel = (size: string) => size.replace(/(\d)x(\d)/, "$1 × $2").replace(/(in|cm|mm)$/, " $1").replace(/(× \d+)$/, "$1 px");

export function Header({ store }: WithStore) {
  return (
    <header>
      <h1>
        Way<span aria-hidden="true">›</span>word
      </h1>
      <p>Your words, as a picture to hang. Nothing leaves this device.</p>
      <IconButton icon="undo" label="Undo" disabled={store.past.length === 0} onClick={() => store.undo()} />
      <IconButton icon="redo" label="Redo" disabled={store.future.length === 0} onClick={() => store.redo()} />
      <FileButton store={store} setting="redo" label="Open artwork">
        Open<span class="wide"> artwork</span>
      </FileButton>
      <button onClick={() => void copyLink(store)}>Copy link</button>
    </header>
  );
}

export function Downloads({ store }: WithStore) {
  const size = store.value("size");
  const isBusy = store.downloading !== null || store.shown === null;
  return (
    <section class="downloads" aria-label="Download">
      <Problem store={store} settings={["download", "size"]} />
      {store.downloading && <Progress task={store.downloading} />}
      <select aria-label="Paper size" value={size} onChange={(event) => store.set({ size: event.currentTarget.value || null })}>
        {!SIZES.includes(size) && <option value={size}>{size ? sizeLabel(size) : "For a screen"}</option>}
        {SIZES.map((each) => (
          <option key={each} value={each}>
            {sizeLabel(each)}
          </option>
        ))}
      </select>
      <button class="main" disabled={isBusy} onClick={() => void download(store, "png")}>
        Download PNG
      </button>
      <div class="others">
        {OTHER_FILES.map(({ format, label, about }) => (
          <button key={format} title={about} disabled={isBusy} onClick={() => void download(store, format)}>
            {label}
          </button>
        ))}
      </div>
    </section>
  );
}
