/** The picture, with its buttons and whatever has to be said about it. */

import { useEffect, useRef, useState } from "preact/hooks";
import { IconButton, Progress, type WithStore } from "./parts";
import { Viewer } from "./viewer";

const ZOOM_STEP = 1.8;
/** The factor by which each pixel of scrolling zooms. */
const WHEEL_ZOOM = 1.004;
/** How far an arrow key moves the picture, in CSS pixels. */
const KEY_PAN = 60;
const KEY_MOVES: Record<string, [number, number, number]> = {
  "+": [ZOOM_STEP, 0, 0],
  "=": [ZOOM_STEP, 0, 0],
  "-": [1 / ZOOM_STEP, 0, 0],
  "0": [0, 0, 0],
  ArrowLeft: [1, KEY_PAN, 0],
  ArrowRight: [1, -KEY_PAN, 0],
  ArrowUp: [1, 0, KEY_PAN],
  ArrowDown: [1, 0, -KEY_PAN],
};

/** Lets the wheel, one finger, two fingers and the keys move the view. */
function listen(canvas: HTMLCanvasElement, viewer: Viewer, signal: AbortSignal) {
  const pointers = new Map<number, { x: number; y: number }>();
  const placeOf = (event: MouseEvent) => ({ x: event.offsetX - canvas.clientWidth / 2, y: event.offsetY - canvas.clientHeight / 2 });
  const on = <Kind extends keyof HTMLElementEventMap>(kind: Kind, handle: (event: HTMLElementEventMap[Kind]) => void) =>
    canvas.addEventListener(kind, handle, { signal, passive: false });
  on("wheel", (event) => {
    event.preventDefault();
    viewer.move(WHEEL_ZOOM ** -event.deltaY, placeOf(event));
  });
  on("dblclick", (event) => viewer.move(ZOOM_STEP ** 2, placeOf(event)));
  on("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
  });
  on("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), placeOf(event)];
    if (!from) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, to);
    if (other) viewer.move(Math.hypot(to.x - other.x, to.y - other.y) / Math.max(1, Math.hypot(from.x - other.x, from.y - other.y)), other);
    else viewer.move(1, from, { x: to.x - from.x, y: to.y - from.y });
  });
  on("lostpointercapture", (event) => pointers.delete(event.pointerId));
  on("keydown", (event) => {
    const move = event.ctrlKey || event.metaKey ? undefined : KEY_MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    viewer.move(move[0], undefined, { x: move[1], y: move[2] });
  });
}

export function Preview({ store }: WithStore) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [viewer, setViewer] = useState<Viewer | null>(null);
  const [, setChanges] = useState(0);
  useEffect(() => {
    if (!canvas.current) return;
    const viewer = new Viewer(canvas.current, store, () => setChanges((changes) => changes + 1));
    const [listening, resizing] = [new AbortController(), new ResizeObserver(() => viewer.refresh())];
    listen(canvas.current, viewer, listening.signal);
    resizing.observe(canvas.current);
    setViewer(viewer);
    return () => {
      listening.abort();
      resizing.disconnect();
    };
  }, [store]);
  useEffect(() => viewer?.refresh(), [viewer, store.shown]);

  const { problem, shown, notice, drawing } = store;
  const hasPlace = problem?.setting === "download" || store.form.sections.some(({ controls }) => controls.some(({ name }) => name === problem?.setting));
  const words = shown?.summary.values.text?.slice(0, 200);
  return (
    <section class="preview" aria-label="Preview" aria-busy={drawing !== null}>
      <canvas ref={canvas} tabIndex={0} role="img" aria-label={words ? `A picture of the words: ${words}` : "The picture"} />
      <div class="tools">
        <IconButton icon={viewer?.isPlaying ? "stop" : "play"} label={viewer?.isPlaying ? "Stop" : "Play the drawing"} onClick={() => viewer?.togglePlay()} />
        <IconButton icon="plus" label="Zoom in" onClick={() => viewer?.move(ZOOM_STEP)} />
        <IconButton icon="minus" label="Zoom out" disabled={viewer?.zoom === 1} onClick={() => viewer?.move(1 / ZOOM_STEP)} />
        <IconButton icon="fit" label="Show the whole picture" disabled={viewer?.zoom === 1} onClick={() => viewer?.move(0)} />
      </div>
      <div class="messages">
        {drawing && <Progress task={drawing} />}
        {problem && !hasPlace && (
          <p class="problem" role="alert">
            {problem.message}
          </p>
        )}
        <div role="status">
          {[notice, ...(shown?.summary.notes ?? [])].filter(Boolean).map((note) => (
            <p key={note}>{note}</p>
          ))}
        </div>
      </div>
    </section>
  );
}
