/** Small parts that several sections of the page use. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { addFile } from "./actions";
import type { Store, Task } from "./store";

export interface WithStore {
  store: Store;
}

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  play: "M8 5v14l11-7z",
  stop: "M7 7h10v10H7z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  shuffle: "M3 7h3c6 0 6 10 12 10h3m-3-3 3 3-3 3M3 17h3c6 0 6-10 12-10h3m-3-3 3 3-3 3",
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: keyof typeof ICONS; label: string; disabled?: boolean; onClick: () => void }) {
  return (
    <button class="round" aria-label={props.label} title={props.label} disabled={props.disabled} onClick={props.onClick}>
      <Icon name={props.icon} />
    </button>
  );
}

/** A file input that looks like a button. */
export function FileButton({ store, setting, label, children }: WithStore & { setting: string; label?: string; children: ComponentChildren }) {
  const choose = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) void addFile(store, file, setting).then(() => (input.value = ""));
  };
  return (
    <label class="button" data-takes={setting}>
      {children}
      <input type="file" class="unseen" aria-label={label} onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}

/** The present problem, if it is about one of these settings. */
export function Problem({ store, settings }: WithStore & { settings: string[] }) {
  const { problem } = store;
  return problem && settings.includes(problem.setting ?? "") ? (
    <p class="problem" role="alert">
      {problem.message}
    </p>
  ) : null;
}

export function Progress({ task }: { task: Task }) {
  return (
    <div class="task">
      <span>{task.label}</span>
      {task.share === undefined ? <progress key="unknown" aria-label={task.label} /> : <progress aria-label={task.label} value={task.share} />}
      <button onClick={task.cancel}>Cancel</button>
    </div>
  );
}

export function Pixels({ image }: { image: ImageData }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext("2d")?.putImageData(image, 0, 0), [image]);
  return <canvas ref={canvas} width={image.width} height={image.height} />;
}

export const capitalized = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);
